import { button, h, setText } from "./dom.js";
import { onceButton, pause } from "./presses.js";

/** @import { Presence } from "../session/presence.js" */

const CASES = {
  unfinished: {
    title: "You are still in a race",
    text: "Its clock is running. Finish it or resign before you go anywhere else.",
    main: "Return to your race",
  },
  racing: {
    title: "Your race is open in another tab",
    text: "You can carry on here from your last move. The other tab will stop.",
    main: "Continue here",
  },
  elsewhere: {
    title: "You are playing in another tab",
    text: "Move your game to this tab, or race yourself as a separate guest.",
    main: "Continue here",
  },
  replaced: {
    title: "Another tab took over",
    text: "Your game has moved to another tab or device. You can bring it back.",
    main: "Continue here",
  },
};

/**
 * @param {Presence} presence
 * @returns {keyof CASES}
 */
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
  const second = onceButton("Play as a second player", () => {
    presence.choose({ type: "playAsSecond" });
  });
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    text,
    main,
    second,
    button("Not now", decline, "quiet"),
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
    const words = CASES[caseOf(presence)];
    setText(title, words.title);
    setText(text, words.text);
    setText(main, words.main);
    if (dialog.open) return;
    // It opens under a finger that may be about to tap again.
    for (const choice of [main, second]) pause(choice);
    dialog.showModal();
  });
  return dialog;
}
