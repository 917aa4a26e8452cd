import { t } from "./i18n/index.js";
import { Emitter } from "./lib/emitter.js";
import { appPath, appUrl } from "./lib/urls.js";
import { button } from "./ui/dom.js";
import { notice } from "./ui/notice.js";

/** @import { Connection } from "./session/connection.js" */
/** @import { Presence } from "./session/presence.js" */

/**
 * @typedef {{ connection: Connection, presence: Presence }} Services
 *
 * @typedef {object} Visit
 * @property {Router} router
 * @property {HTMLElement} root The view's to fill.
 * @property {Record<string, string | undefined>} params The named groups of the route's path.
 * @property {AbortSignal} signal Aborts when the page moves on.
 *
 * @typedef {Services & Visit} ViewContext
 *
 * @typedef {object} Route
 * @property {RegExp} path Matched against the path from the app's root.
 * @property {() => Promise<{ mount: (context: ViewContext) => void }>} view
 */

/**
 * Changes views without loading a page, so that the socket and the player's place live on.
 * @extends {Emitter<{ show: string, failure: void }>}
 */
export class Router extends Emitter {
  #routes;
  #root;
  #services;
  #visit = new AbortController();
  #latest = 0;

  /**
   * @param {Route[]} routes
   * @param {HTMLElement} root
   * @param {Services} services
   */
  constructor(routes, root, services) {
    super();
    this.#routes = routes;
    this.#root = root;
    this.#services = services;
  }

  start() {
    window.addEventListener("popstate", () => this.#show());
    document.addEventListener("click", (event) => this.#followLink(event));
    return this.#show();
  }

  /** @param {string} path */
  go(path, { replace = false } = {}) {
    const url = appUrl(path);
    history[replace || url === location.href ? "replaceState" : "pushState"](null, "", url);
    return this.#show();
  }

  async #show() {
    const turn = ++this.#latest;
    const path = appPath(location.href) ?? "";
    const route = this.#routes.find((route) => route.path.test(path));
    const view = route && (await route.view().catch(console.error));
    if (turn !== this.#latest) return;

    this.#visit.abort();
    this.#visit = new AbortController();
    document.title = t("preview.homeTitle");
    this.emit("show", path);
    if (!view) return this.#showFailure();
    const params = route.path.exec(path)?.groups ?? {};
    const { signal } = this.#visit;
    view.mount({ ...this.#services, router: this, root: this.#root, params, signal });
    // The first view leaves the focus at the top of the page, as any page that loads does.
    if (turn > 1 && document.activeElement === document.body) this.#focusView();
  }

  /** What had the focus went with the last view. A screen reader goes on from the new one's top. */
  #focusView() {
    const root = this.#root;
    root.tabIndex = -1;
    // If it stayed focusable, every click on the view's background would focus it.
    root.addEventListener("blur", () => root.removeAttribute("tabindex"), { once: true });
    root.focus({ preventScroll: true });
  }

  /** It never reloads: with no network, that would lose all that the page can still do. */
  #showFailure() {
    const retry = button(t("common.retry"), () => this.#show(), "primary");
    this.#root.replaceChildren(notice(t("page.failed"), t("page.checkConnection"), retry));
    this.emit("failure");
  }

  /** @param {MouseEvent} event */
  #followLink(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (!link?.href || link.target || link.hasAttribute("download")) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const path = appPath(link.href);
    if (path === null) return;
    event.preventDefault();
    this.go(path + link.search + link.hash);
  }
}
