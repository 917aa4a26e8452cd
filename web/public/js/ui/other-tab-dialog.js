import { t } from "../i18n/index.js";
import { button, h, setText } from "./dom.js";
import { onceButton, pause } from "./presses.js";

/** @import { Presence } from "../session/presence.js" */

/** @param {Presence} presence */
function caseOf({ refusal, destination, state: { offer } }) {
  if (refusal?.code === "replaced") return "replaced";
  if (refusal?.code === "in_race") return "unfinished";
  if (!offer?.racing) return "elsewhere";
  return destination?.type === "join" && destination.room === offer.room ? "racing" : "unfinished";
}

/**
 * A player holds one place at a time. Only the player says which tab gets it, so two never fight.
 * The main button never makes them someone else.
 * @param {Presence} presence
 */
export function otherTabDialog(presence) {
  const title = h("h2", { id: "other-tab-title" });
  const text = h("p");
  const main = onceButton("", carryOn, "primary");
  const second = onceButton(t("seat.playAsSecond"), () => {
    presence.choose({ type: "playAsSecond" });
  });
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    text,
    main,
    second,
    button(t("seat.notNow"), decline, "quiet"),
  );

  function carryOn() {
    presence.choose({ type: caseOf(presence) === "unfinished" ? "returnToRace" : "continueHere" });
  }

  function decline() {
    const { destination } = presence;
    if (destination?.type === "join") presence.go({ type: "watch", room: destination.room });
    else presence.leave();
  }

  dialog.addEventListener("cancel", decline);
  presence.on("change", () => {
    if (!presence.isElsewhere) return dialog.close();
    const situation = caseOf(presence);
    setText(title, t(`seat.tab.${situation}.title`));
    setText(text, t(`seat.tab.${situation}.text`));
    setText(main, t(situation === "unfinished" ? "seat.toRace" : "seat.continueHere"));
    if (dialog.open) return;
    // It opens under a finger that may be about to tap again.
    for (const choice of [main, second]) pause(choice);
    dialog.showModal();
  });
  return dialog;
}
