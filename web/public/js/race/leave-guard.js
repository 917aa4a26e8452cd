import { t } from "../i18n/index.js";
import { button, h, setText } from "../ui/dom.js";
import { onceButton, pause } from "../ui/presses.js";
import { leavingCost } from "./leaving.js";

/** @import { Presence } from "../session/presence.js" */

/**
 * The question before a seat is given up from another page. It opens by itself when the player asks
 * for another place, and `askToLeave` opens it for a button.
 * @param {Presence} presence
 */
export function leaveGuard(presence) {
  const title = h("h2", { id: "leave-title" });
  const cost = h("p");
  const stay = button("", reconsider, "primary");
  const leave = onceButton("", confirm);
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    cost,
    stay,
    leave,
  );
  /** @type {(() => void) | null} What the button that asked does. */
  let onConfirm = null;

  function confirm() {
    const act = onConfirm ?? (() => presence.choose({ type: "confirm" }));
    onConfirm = null;
    act();
    draw();
  }

  function draw() {
    const { seat, isAway, state } = presence;
    const isRacing = isAway ? seat?.stage === "racing" : !!state.offer?.racing;
    if (!isAway && !state.offer) onConfirm = null;
    if (!state.wish && !onConfirm) return dialog.close();

    const about = isRacing ? "race" : "seat";
    const room = isAway ? presence.room : null;
    setText(title, t(`leaving.title.${about}`));
    setText(cost, room ? leavingCost(room, performance.now()) : t(`leaving.cost.${about}`));
    setText(stay, t(`leaving.stay.${about}`));
    setText(leave, t(`leaving.leave.${about}`));
    if (dialog.open) return;
    // It opens under a finger that may be about to tap again.
    pause(leave);
    document.body.append(dialog);
    dialog.showModal();
  }

  function reconsider() {
    onConfirm = null;
    presence.choose({ type: "reconsider" });
  }

  dialog.addEventListener("cancel", reconsider);
  presence.on("change", draw);
  return {
    /** @param {() => void} act Called if the player does want to leave. */
    askToLeave(act) {
      onConfirm = act;
      draw();
    },
  };
}
