import { t } from "../../i18n/index.js";
import { h } from "../../ui/dom.js";
import { becomeOverlay, broadcastScreen } from "./screen.js";

/** Slower than the server's allowance for wrong codes, so that waiting never meets that limit. */
const RETRY_MS = 3500;

/**
 * A room on a transparent page, for a stream. Nobody is at its keyboard, so it never asks anything.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, params, presence, signal } = context;
  const screen = broadcastScreen(context, { keepsBoards: true });
  const waiting = h("h1", { class: "stream-waiting" }, t("tv.waiting"));
  const enter = () => presence.go({ type: "watch", room: (params.code ?? "").toUpperCase() });

  function update() {
    const content = presence.room ? screen : waiting;
    if (root.firstChild !== content) root.replaceChildren(content);
  }

  const timer = setInterval(() => {
    if (presence.refusal || !presence.destination) enter();
  }, RETRY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  becomeOverlay(context);
  presence.on("change", update, signal);
  enter();
}
