import { button, h } from "../ui/dom.js";

/** @import { Presence } from "./presence.js" */

/**
 * Leaving a room resigns the race, so a stray link or Back asks first.
 * @param {Presence} presence
 * @returns {import("../router.js").Guard}
 */
export function leaveGuard(presence) {
  const title = h("h2", { id: "leave-title" }, "Leave this race?");
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    h("p", {}, "Leaving counts as resigning. The clock is still running."),
    button("Keep racing", () => dialog.close(), "primary"),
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
    if (!dialog.isConnected) document.body.append(dialog);
    if (!dialog.open) dialog.showModal();
    return true;
  };
}
