import { isBusy } from "./lib/busy.js";
import { tabStore } from "./lib/storage.js";
import { appUrl, buildOf } from "./lib/urls.js";
import { prefs } from "./prefs.js";
import { isInRace } from "./session/state.js";

/** @import { Connection } from "./session/connection.js" */
/** @import { Presence } from "./session/presence.js" */

const POLL_MS = 250;
/** How long since the last press or key, for a player to count as idle. */
const STILL_MS = 3000;
const ASK_AGAIN_MS = 5000;
/** While a cluster is being upgraded its nodes disagree, and the page must not flicker between them. */
const RELOAD_AGAIN_MS = 30_000;
const TYPED_IN = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

/**
 * Reloads the page for a new build or another language, when that interrupts nothing and the page
 * is sure to come back.
 */
export class Reloader {
  #presence;
  #build = buildOf(document);
  #language = prefs.get("language");
  /** The build that the server last named. */
  #named = this.#build;
  #isWaiting = false;
  #touchedAt = -STILL_MS;
  /** @type {Element | null} */
  #edited = null;

  /**
   * @param {Connection} connection
   * @param {Presence} presence
   */
  constructor(connection, presence) {
    this.#presence = presence;
    connection.on("online", ({ build }) => this.#learn(build));
    prefs.watch(() => this.#wait());
    const touch = () => {
      this.#touchedAt = performance.now();
    };
    for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, touch, true);
    document.addEventListener("input", ({ target }) => {
      if (target instanceof Element && target.matches(TYPED_IN)) this.#edited = target;
    });
  }

  /** Once the first view is shown, puts back what the player had before the page reloaded itself. */
  resume() {
    if (tabStore.get("inSettings")) reopenSettings();
    const top = Number(tabStore.get("scroll"));
    tabStore.set("scroll", null);
    if (top) scrollTo(0, top);
  }

  /** A file that fails to load may belong to a build that the server no longer has. */
  async checkBuild() {
    this.#learn(await servedBuild());
  }

  /** @param {string | null | undefined} build */
  #learn(build) {
    this.#named = build ?? this.#named;
    this.#wait();
  }

  get #hasNewLanguage() {
    return prefs.get("language") !== this.#language;
  }

  async #wait() {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    while (this.#hasNewLanguage || this.#named !== this.#build) {
      const isDue = this.#isDue();
      const helps = isDue && (await this.#wouldHelp());
      if (helps && this.#isDue()) {
        tabStore.set("inSettings", isInSettings() || null);
        tabStore.set("scroll", scrollY || null);
        location.reload();
      }
      // The player may have begun something while the server was being asked.
      const waitMs = isDue && !(helps && !this.#isDue()) ? ASK_AGAIN_MS : POLL_MS;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
    this.#isWaiting = false;
  }

  #isDue() {
    const { seat, room, state, destination } = this.#presence;
    if (isBusy() || state.order || isInRace(seat)) return false;
    if (room?.mine?.ready || holdsText(this.#edited)) return false;
    // Whoever has just chosen a language is waiting for it.
    if (this.#hasNewLanguage && isInSettings()) return true;
    const isActive = performance.now() - this.#touchedAt < STILL_MS;
    const isFresh = !this.#hasNewLanguage && wasReloaded() && performance.now() < RELOAD_AGAIN_MS;
    const hasDialog = document.querySelector("dialog[open]");
    return !(destination?.type === "queue" || isActive || isFresh || hasDialog);
  }

  /** With no server and no service worker, a reload would leave only the browser's error page. */
  async #wouldHelp() {
    const served = await servedBuild();
    if (this.#hasNewLanguage) return !!served || !!navigator.serviceWorker?.controller;
    return !!served && served !== this.#build;
  }
}

/** The build that a reload would bring, or null if the server cannot be reached. */
async function servedBuild() {
  try {
    const signal = AbortSignal.timeout(ASK_AGAIN_MS);
    const response = await fetch(appUrl(""), { cache: "no-store", signal });
    return buildOf(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    return null;
  }
}

/** @param {Element | null} field The one last typed in. */
function holdsText(field) {
  if (!field?.getClientRects().length) return false;
  // The header's name field always has text, which is saved when it loses the focus.
  return "value" in field && !!field.value && field.matches("main *, :focus");
}

function wasReloaded() {
  const [entry] = performance.getEntriesByType("navigation");
  return entry instanceof PerformanceNavigationTiming && entry.type === "reload";
}

const isInSettings = () => !!document.querySelector("dialog.settings[open]");

function reopenSettings() {
  tabStore.set("inSettings", null);
  import("./settings/dialog.js").then(
    ({ openSettings }) => {
      openSettings();
      document.getElementById("language")?.focus();
    },
    () => {},
  );
}
