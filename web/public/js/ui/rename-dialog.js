import { button, h } from "./dom.js";
import { onceButton, pause } from "./presses.js";

/**
 * Warns that an account's new name is also the one to sign in with.
 * @param {import("../session/connection.js").Connection} connection
 * @param {{ name: string, signal: AbortSignal, onConfirm: () => void }} question
 */
export function askToRename({ player }, { name, signal, onConfirm }) {
  if (signal.aborted) return;
  const title = h("h2", { id: "rename-title" }, "Change your sign-in name?");
  const warning = `You will sign in as “${name}” from now on, and no longer as “${player?.name}”.`;
  const change = onceButton("Change my name", () => {
    dialog.close();
    onConfirm();
  });
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    h("p", {}, warning),
    // It has the focus, so a second Enter changes nothing.
    button("Keep my name", () => dialog.close(), "primary"),
    change,
  );
  dialog.addEventListener("close", () => dialog.remove());
  signal.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  pause(change);
}
