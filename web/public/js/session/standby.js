/**
 * Keeps a player's wish for a quick match while they look around or race a bot, and calls them when
 * someone comes. Going back to the home page puts them in the queue again.
 */
import { t } from "../i18n/index.js";
import { Emitter } from "../lib/emitter.js";
import { tabStore } from "../lib/storage.js";
import { QUEUE_SIZES } from "../net/protocol.js";
import { callAttention } from "../ui/attention.js";
import { formatSize } from "../ui/format.js";
import { prompts } from "../ui/prompts.js";
import { hasCompany } from "./seat.js";

/** @import { Session } from "./attend.js" */

/** Whoever does not answer a call for this long has walked away, and keeps others waiting. */
const CALL_MS = 45_000;
const REMINDER_MS = 5000;
/** The home page has the queue itself, and the others are for another race or for no one. */
const ENDS_WAITING = /^$|^(r|t)\/|^tv$/;

/** @extends {Emitter<{ change: void }>} */
export class Standby extends Emitter {
  /** @type {string | null} */
  size = QUEUE_SIZES.find((size) => size === tabStore.text("standby")) ?? null;

  #session;
  /** @type {string | null} The size of the queue that the tab was in at the last change. */
  #queued = null;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    const { connection, presence } = session;
    presence.on("change", () => this.#follow());
    connection.on("online", () => this.size && this.#set(this.size));
    connection.on("message", (message) => {
      if (message.type === "standby") this.#hear(message.called && message.size === this.size);
    });
    this.#follow();
  }

  end() {
    if (this.size) this.#set(null);
  }

  #follow() {
    const { presence } = this.#session;
    const { destination, room, seat, state } = presence;
    const left = this.#queued;
    this.#queued = destination?.type === "queue" && !presence.refusal ? destination.size : null;
    const racesAlone = destination?.type === "solo" || (!!destination && "bot" in destination);
    // A call must not tempt anyone out of a race that matters.
    const isEngaged =
      !!room && !!seat && (hasCompany(room) || !!seat.tournament || !!seat.challenge);
    if (destination?.type === "queue" || isEngaged) this.end();
    else if (left && racesAlone) this.#standByInRace(left);
    else if (left && !ENDS_WAITING.test(state.page)) this.#set(left);
    else if (this.size && state.page === "" && !destination && !state.wish) {
      presence.go({ type: "queue", size: this.size });
    }
  }

  /**
   * A race has no space for the bar that says so on other pages.
   * @param {string} size
   */
  #standByInRace(size) {
    this.#set(size);
    const text = t("standby.waiting", { size: formatSize(size) });
    prompts.add({ key: "standby reminder", text, lastsMs: REMINDER_MS, showsInRace: true });
  }

  /** @param {string | null} size */
  #set(size) {
    this.size = size;
    tabStore.set("standby", size);
    this.#session.connection.send({ type: "stand_by", size: size ?? undefined });
    if (!size) for (const key of ["standby", "standby reminder"]) prompts.remove(key);
    this.emit("change");
  }

  /** @param {boolean} isCalled */
  #hear(isCalled) {
    if (!isCalled || !this.size) return prompts.remove("standby");
    const { presence, router } = this.#session;
    const text = t("standby.call", { size: formatSize(this.size) });
    prompts.add({
      key: "standby",
      text,
      lastsMs: CALL_MS,
      showsInRace: true,
      accept: {
        label: t("home.race"),
        act() {
          presence.leave();
          router.go("");
        },
      },
      decline: { label: t("standby.leave"), act: () => this.end() },
      onLapse: () => {
        this.end();
        prompts.tell(t("standby.lapsed"));
      },
    });
    if (document.hidden) callAttention(text, "count");
  }
}
