import { rich, t } from "../i18n/index.js";
import { button, h } from "./dom.js";
import { nameElement } from "./player-name.js";
import { onceButton, pause } from "./presses.js";

/**
 * Warns that an account's new name is also the one to sign in with.
 * @param {import("../session/connection.js").Connection} connection
 * @param {{ name: string, signal: AbortSignal, onConfirm: () => void }} question
 */
export function askToRename({ player }, { name, signal, onConfirm }) {
  if (signal.aborted) return;
  const title = h("h2", { id: "rename-title" }, t("name.confirmTitle"));
  const warning = rich("name.confirmText", {
    name: nameElement({ name }),
    old: nameElement({ name: player?.name ?? "" }),
  });
  const change = onceButton(t("name.confirm"), () => {
    dialog.close();
    onConfirm();
  });
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    h("p", {}, ...warning),
    // It has the focus, so a second Enter changes nothing.
    button(t("name.keep"), () => dialog.close(), "primary"),
    change,
  );
  dialog.addEventListener("close", () => dialog.remove());
  signal.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  pause(change);
}
