import { button, h, setText } from "./dom.js";

/** @import { Presence } from "../session/presence.js" */

/** By the refusal's code. */
const TITLES = new Map([
  ["elsewhere", "You are playing in another tab"],
  ["replaced", "Another tab took over"],
  ["in_race", "You are still in a race"],
]);

/**
 * A player holds one place at a time. Only the player says which tab gets it, so two never fight.
 * @param {Presence} presence
 */
export function otherTabDialog(presence) {
  const title = h("h2", { id: "other-tab-title" });
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    h("p", {}, "Race yourself in two tabs, or move your game to this one."),
    button("Play as a second player", () => presence.playAsSecond(), "primary"),
    button("Continue here", continueHere),
    button("Not now", decline, "quiet"),
  );

  function continueHere() {
    if (presence.refusal?.code === "in_race") presence.returnToRace();
    else presence.continueHere();
  }

  function decline() {
    const { destination } = presence;
    if (destination?.type === "join") presence.go({ type: "watch", room: destination.room });
    else presence.leave();
  }

  dialog.addEventListener("cancel", decline);
  presence.on("change", () => {
    const { isElsewhere, refusal } = presence;
    if (isElsewhere) setText(title, TITLES.get(refusal?.code ?? "") ?? "");
    if (isElsewhere && !dialog.open) dialog.showModal();
    if (!isElsewhere && dialog.open) dialog.close();
  });
  return dialog;
}
