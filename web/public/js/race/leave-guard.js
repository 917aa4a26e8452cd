import { FULL_PROGRESS } from "../rules/progress.js";
import { button, h, setText } from "../ui/dom.js";

/** @import { Presence } from "../session/presence.js" */

const RESIGNS = "Leaving counts as resigning. The clock is still running.";
const UNCONFIRMED =
  "The result is not in yet. Your solve counts only if it has reached the server.";

/**
 * Leaving a room resigns the race, so a stray link or Back asks first.
 * @param {Presence} presence
 * @returns {import("../router.js").Guard}
 */
export function leaveGuard(presence) {
  const title = h("h2", { id: "leave-title" }, "Leave this race?");
  const warning = h("p");
  const stay = button("", () => dialog.close(), "primary");
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    warning,
    stay,
    button("Leave the race", leave),
  );
  let proceed = () => {};

  function leave() {
    dialog.close();
    proceed();
  }

  function isRacing() {
    const seat = presence.room?.mine;
    return !!seat?.board && !seat.outcome;
  }

  presence.on("change", () => {
    if (dialog.open && !isRacing()) dialog.close();
  });
  return (onward) => {
    if (!isRacing()) return false;
    proceed = onward;
    const isSolved = presence.room?.mine?.progress === FULL_PROGRESS;
    setText(warning, isSolved ? UNCONFIRMED : RESIGNS);
    setText(stay, isSolved ? "Wait for it" : "Keep racing");
    if (!dialog.isConnected) document.body.append(dialog);
    if (!dialog.open) dialog.showModal();
    return true;
  };
}
