/** What the admin's pages and panels are built of. */
import { t } from "../i18n/index.js";
import { followRoute } from "../session/follow.js";
import { button, h, redrawKeepingFocus, setText } from "../ui/dom.js";

/** @typedef {Pick<import("../router.js").ViewContext, "connection" | "signal">} Context */

const REFRESH_MS = 5000;

/** @param {(HTMLElement | "")[]} buttons */
export function buttonRow(...buttons) {
  return h("div", { class: "actions admin-actions" }, ...buttons);
}

/**
 * Keeps reading a route. Its `status` says that the first answer is on its way, or why it has not come.
 * @template Answer
 * @param {Context} context
 * @param {() => string} path
 * @param {(answer: Answer) => string | undefined | void} show May give the status, as for an empty list.
 */
export function keepReading(context, path, show) {
  const status = h("p", { class: "note", role: "status" }, t("common.loading"));
  const retry = button(t("common.retry"), () => refresh());
  const refresh = followRoute(context, {
    path,
    everyMs: () => REFRESH_MS,
    show: (/** @type {Answer} */ answer) => setText(status, show(answer) ?? ""),
    fail({ message }) {
      if (status.firstChild?.textContent !== message) status.replaceChildren(message, retry);
    },
  });
  return { status, refresh };
}

/**
 * A list whose items last while they are unchanged, so a new reading closes no question.
 * @template Item
 * @param {(item: Item) => (HTMLElement | string)[]} build
 */
export function lastingList(build) {
  const element = h("ul", { class: "admin-list" });
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  return {
    element,
    /** @param {Item[]} items */
    show(items) {
      const known = drawn;
      drawn = new Map();
      for (const item of items) {
        const key = JSON.stringify(item);
        drawn.set(key, known.get(key) ?? h("li", {}, ...build(item)));
      }
      redrawKeepingFocus(element, ...drawn.values());
    },
  };
}

/**
 * Content that is made when it is first unfolded.
 * @param {string} title
 * @param {() => HTMLElement} build
 */
export function folded(title, build, isOpen = false) {
  const element = h("details", {}, h("summary", {}, title));
  element.addEventListener("toggle", () => element.append(build()), { once: true });
  element.open = isOpen;
  return element;
}

/**
 * A panel that is there only while the tab's player is an admin.
 * @param {Context} context
 * @param {(context: Context) => (HTMLElement | "")[]} build Its signal aborts when the role goes.
 */
export function adminPanel({ connection, signal }, build) {
  const element = h("section", { class: "panel admin-panel", "aria-label": t("admin.title") });
  /** @type {AbortController | null} */
  let shown = null;

  function follow() {
    element.hidden = !connection.isAdmin;
    if (connection.isAdmin === !!shown) return;
    shown?.abort();
    shown = connection.isAdmin ? new AbortController() : null;
    const content = shown ? build({ connection, signal: shown.signal }) : [];
    element.replaceChildren(...(shown ? [h("h2", {}, t("admin.title")), ...content] : []));
  }

  signal.addEventListener("abort", () => shown?.abort());
  connection.on("player", follow, signal);
  follow();
  return element;
}
