import { t } from "../i18n/index.js";
import { Emitter } from "../lib/emitter.js";
import { becomeSecondPlayer } from "./identity.js";
import { destinationOf, isAway, roomOf, START, seatOf } from "./state.js";

/** @import { Connection } from "./connection.js" */
/** @import { Destination, Event, Purpose, State } from "./types.js" */

/** The least wait before a busy server is asked again. */
const BUSY_RETRY_MS = 1000;

/**
 * Where this tab is: nowhere, in a queue or in a room. It outlives views and sockets. The rules are
 * in `transition.js`; this holds the state and carries out the effects.
 *
 * `snapshot` fires when a whole new `room` has arrived, before its `change`.
 *
 * @extends {Emitter<{ change: void, snapshot: void }>}
 */
export class Presence extends Emitter {
  #connection;
  #state;
  #remember;
  /** @type {(typeof import("./transition.js") & typeof import("./read.js")) | undefined} */
  #rules;
  /** @type {Event[]} Those that came before the rules had loaded. */
  #backlog = [];
  /** @type {Map<Purpose, number>} */
  #refs = new Map();
  #retryTimer = 0;

  /**
   * @param {Connection} connection
   * @param {State} state
   * @param {(state: State, before: State) => void} [remember]
   */
  constructor(connection, state = START, remember) {
    super();
    this.#connection = connection;
    this.#state = state;
    this.#remember = remember;
    connection.on("status", (status) => {
      this.#dispatch(status === "online" ? null : { type: "offline" });
    });
    connection.on("online", (welcome) => this.#dispatch(this.#rules?.readWelcome(welcome)));
    connection.on("message", (message) => {
      this.#dispatch(this.#rules?.readMessage(message, this.#state, this.#refs));
    });
  }

  /** Loads the rules, which the first board does not need. It must end before the socket opens. */
  async load() {
    const [rules, reader] = await Promise.all([import("./transition.js"), import("./read.js")]);
    this.#rules = { ...rules, ...reader };
    for (const event of this.#backlog.splice(0)) this.#dispatch(event);
  }

  get state() {
    return this.#state;
  }

  get room() {
    return roomOf(this.#state.place);
  }

  /** The seat that the tab holds, or is taking back after a reload. */
  get seat() {
    return seatOf(this.#state.place);
  }

  /** Whether it holds a seat and shows another page. */
  get isAway() {
    return isAway(this.#state.place);
  }

  /** Where the tab is, or is asking to be. */
  get destination() {
    return destinationOf(this.#state.place);
  }

  /** Why it is not there. */
  get refusal() {
    const { place } = this.#state;
    return place.tag === "refused" ? place.refusal : null;
  }

  /** Whether the tab was refused because the player is somewhere else. */
  get isElsewhere() {
    return ["elsewhere", "replaced", "in_race"].includes(this.refusal?.code ?? "");
  }

  /** Whether the current socket has reached the destination. */
  get arrived() {
    return this.#state.socket === "arrived";
  }

  /** Whether the room was made to race a bot that has yet to sit down. */
  get awaitsBot() {
    const { place } = this.#state;
    return place.tag === "seated" && !!place.awaitsBot;
  }

  /** Whether the tab watches only until a seat is free, and one can still come. */
  get awaitsSeat() {
    return this.#noSeat === "waiting" && this.room?.kind === "hosted" && !this.room.locked;
  }

  /** Whether the host has taken this player's seat away. */
  get removed() {
    return this.#noSeat === "removed";
  }

  /** Why the tab is watching and not seated, as a sentence; or "". */
  get seatRefusal() {
    const { place } = this.#state;
    if (this.removed) return t("seat.removedFromRoom");
    return (place.tag === "watching" && place.seatRefusal) || "";
  }

  /** Whether the player has resigned, and the server has yet to say so. */
  get isResigning() {
    return this.#state.order?.type === "resign";
  }

  get #noSeat() {
    const { place } = this.#state;
    return "noSeat" in place ? place.noSeat : undefined;
  }

  /**
   * From another page than the room's, a seat that is worth much is given up only after a question.
   * @param {Destination} destination
   */
  go(destination) {
    this.choose({ type: "go", destination });
  }

  leave() {
    this.choose({ type: "leave" });
  }

  resign() {
    this.choose({ type: "resign" });
  }

  /** Asks for a seat in the room being watched. If it is refused, the tab goes on watching. */
  takeSeat() {
    this.choose({ type: "takeSeat" });
  }

  /** Asks again, which in a room brings a fresh snapshot. */
  refresh() {
    this.choose({ type: "refresh" });
  }

  /** @param {import("./types.js").Choice} choice */
  choose(choice) {
    if (choice.type === "playAsSecond") becomeSecondPlayer();
    if (this.#rules) this.#dispatch(choice);
    else this.#backlog.push(choice);
  }

  /** @param {Event | null | undefined} event With none, only the room or the socket has changed. */
  #dispatch(event) {
    if (event && this.#rules) {
      const before = this.#state;
      const { state, effects } = this.#rules.transition(before, event);
      this.#state = state;
      this.#remember?.(state, before);
      for (const effect of effects) this.#run(effect);
      this.#scheduleRetry();
    }
    this.emit("change");
  }

  /** @param {import("./types.js").Effect} effect */
  #run(effect) {
    if (effect.type === "snapshot") this.emit("snapshot");
    else if (effect.type !== "send") this.#connection.restart();
    else if (!effect.purpose) this.#connection.send(effect.message);
    else this.#refs.set(effect.purpose, this.#connection.request(effect.message));
  }

  #scheduleRetry() {
    const { holdUp, order, socket } = this.#state;
    const isPutOff = order?.type === "leave" && !order.sent && socket !== "offline";
    if (holdUp || isPutOff) {
      this.#retryTimer ||= setTimeout(() => this.#retry(), BUSY_RETRY_MS * (1 + Math.random()));
    } else {
      clearTimeout(this.#retryTimer);
      this.#retryTimer = 0;
    }
  }

  #retry() {
    this.#retryTimer = 0;
    this.choose({ type: "retry" });
  }
}
