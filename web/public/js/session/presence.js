import { Emitter } from "../lib/emitter.js";
import { tabStore } from "../lib/storage.js";
import { QUEUE_SIZES } from "../net/protocol.js";
import { nameGhost, rememberGhost } from "../race/ghost.js";
import { RoomState } from "../race/room-state.js";
import { becomeSecondPlayer } from "./identity.js";

/** @import { Connection } from "./connection.js" */
/** @import { Destination } from "./types.js" */
/** @import { Refusal, ServerMessage, Welcome, WireRoom } from "../net/protocol.js" */

/** The least wait before a place that the tab holds is asked for again of a busy server. */
const BUSY_RETRY_MS = 1000;
/** One node of a cluster may be cut off alone, so after this many tries a new socket is worth one. */
const TRIES_ON_ONE_SOCKET = 4;

/**
 * Where this tab is: nowhere, in a queue or in a room. It outlives views and sockets, so no message
 * is lost while a view loads, and each new socket goes back to the same place.
 *
 * `snapshot` fires when a whole new `room` has arrived, before its `change`.
 *
 * @extends {Emitter<{ change: void, snapshot: void }>}
 */
export class Presence extends Emitter {
  /** @type {Destination | null} Where the tab is, or is asking to be. */
  destination = null;
  /** @type {RoomState | null} */
  room = null;
  /** @type {Refusal | null} Why it is not there. Nothing is retried until the player chooses. */
  refusal = null;
  /** Whether the current socket has reached the destination. */
  arrived = false;
  /** Whether the tab is queueing again because its rival left before the deal. */
  requeued = false;
  /** Whether the tab watches only because it got no seat, and so takes the first that it can. */
  awaitsSeat = false;
  /** Why the tab is watching and not seated, as a sentence; or "". */
  seatRefusal = "";
  /** Whether the host has taken this player's seat away. */
  removed = false;
  /** Why the server cannot serve the tab's place just now, as a sentence; or "". The place is kept. */
  holdUp = "";

  #connection;
  #ref = 0;
  /** Of the `join` sent from the audience that awaits its answer, or 0. */
  #seatRef = 0;
  /** Of the `add_bot` that the room was made for, until the bot is seated; or 0. */
  #botRef = 0;
  #takeover = false;
  #seekingSeat = false;
  /** Until each `leave` is answered, messages are about a place that the tab has left. */
  #unansweredLeaves = 0;
  #retryTimer = 0;
  #tries = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    connection.on("online", (welcome) => this.#resume(welcome));
    connection.on("message", (message) => this.#receive(message));
    connection.on("status", () => {
      this.arrived = false;
      this.#botRef = 0;
      this.emit("change");
    });
  }

  /** Whether the room was made to race a bot that has yet to sit down. */
  get awaitsBot() {
    return this.#botRef !== 0;
  }

  /** Whether the tab was refused because the player is somewhere else. */
  get isElsewhere() {
    return ["elsewhere", "replaced", "in_race"].includes(this.refusal?.code ?? "");
  }

  /** @param {Destination} destination */
  go(destination) {
    // Only a place that this very tab held is taken over without asking.
    this.#takeover = tabStore.text("place") === placeName(destination);
    this.#reset(destination);
    this.#ask();
  }

  /** Goes back into the queue that this tab was in before a reload, if any. */
  resumeQueue() {
    const held = tabStore.text("place");
    const size = QUEUE_SIZES.find((size) => placeName({ type: "queue", size }) === held);
    if (size) this.go({ type: "queue", size });
  }

  leave() {
    if (this.destination && this.#connection.status === "online") {
      this.#connection.send({ type: "leave" });
      this.#unansweredLeaves += 1;
    }
    tabStore.set("place", null);
    this.#reset(null);
    this.emit("change");
  }

  /** Asks for a seat in the room being watched. If it is refused, the tab goes on watching. */
  takeSeat() {
    if (!this.room || this.room.mine || this.#seatRef) return;
    const room = this.room.code;
    this.#seatRef = this.#connection.request({ type: "join", room, takeover: false });
  }

  /** Asks again, which in a room brings a fresh snapshot. */
  refresh() {
    this.#ask();
  }

  /** Takes the player's place from whichever other tab holds it. */
  continueHere() {
    this.#takeover = true;
    this.#ask();
  }

  playAsSecond() {
    becomeSecondPlayer();
    this.#reset(this.destination);
    this.#connection.restart();
  }

  /**
   * Goes to the room where the player is still racing, which only a `welcome` names. If that race
   * is over by now, the tab goes on to its destination.
   */
  returnToRace() {
    this.#seekingSeat = true;
    this.#reset(this.destination);
    this.#connection.restart();
  }

  /** @param {Destination | null} destination */
  #reset(destination) {
    this.destination = destination;
    this.room = null;
    this.refusal = null;
    this.arrived = false;
    this.requeued = false;
    this.awaitsSeat = false;
    this.seatRefusal = "";
    this.removed = false;
    this.#seatRef = 0;
    this.#botRef = 0;
    this.holdUp = "";
    this.#cancelRetry();
  }

  #ask() {
    this.#cancelRetry();
    // The question may be lost in the hold-up too.
    if (this.holdUp) this.#waitOut(this.holdUp);
    if (this.destination) {
      this.refusal = null;
      const request = { ...this.destination, bot: undefined, name: undefined };
      this.#ref = this.#connection.request({ ...request, takeover: this.#takeover });
    }
    this.emit("change");
  }

  /** @param {Welcome} welcome */
  #resume({ room }) {
    this.#unansweredLeaves = 0;
    this.#tries = 0;
    const seatedMeanwhile = this.#seatRef !== 0 && room === this.room?.code;
    this.#seatRef = 0;
    const pairedMeanwhile = this.destination?.type === "queue" && this.#takeover;
    if (room && !this.refusal && (this.#seekingSeat || pairedMeanwhile || seatedMeanwhile)) {
      this.destination = { type: "join", room };
      this.#takeover = true;
    }
    this.#seekingSeat = false;
    if (!this.refusal) this.#ask();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "left" && this.#unansweredLeaves > 0) this.#unansweredLeaves -= 1;
    if (this.#unansweredLeaves > 0 || !this.destination) return;

    if (message.type === "result" && this.room) nameGhost(this.room.code, message.standings);
    if (message.type === "queued") {
      // It may come again, after the tab has asked to be somewhere else.
      if (!this.arrived && this.destination.type !== "queue") return;
      this.requeued ||= this.room !== null;
      this.room = null;
      this.#arrive({ type: "queue", size: message.size });
    } else if (message.type === "room") {
      // Until `queued` comes, a room can only be the one that the tab is leaving.
      const leaving = this.destination.type === "queue" && !this.arrived && !this.refusal;
      if (!leaving) this.#enter(message);
    } else if (message.type === "error") {
      this.#heed(message);
    } else if (message.type === "dismissed") {
      this.#dismiss(message.reason);
    } else if (this.room && !this.room.apply(message, performance.now())) {
      this.refresh();
    }
    const mayFreeSeat = message.type === "room" || message.type === "result";
    if (mayFreeSeat && this.awaitsSeat && this.room?.hasOpenSeat) this.takeSeat();
    this.emit("change");
  }

  /** @param {Refusal} error */
  #heed(error) {
    const { code, ref, message } = error;
    const holdsPlace = this.room !== null || this.#takeover;
    const aboutPlace = ref === undefined || ref === this.#ref;
    if (ref === this.#seatRef) this.#stayInAudience(error);
    else if (ref === this.#botRef) this.#giveUpBot(error);
    else if (code === "busy" && holdsPlace && aboutPlace) this.#waitOut(message);
    else if (ref === this.#ref || code === "replaced") this.#refuse(error);
  }

  /**
   * Asking again keeps the place, and its answer both ends the hold-up and says what was lost in it.
   * @param {string} reason
   */
  #waitOut(reason) {
    this.holdUp = reason;
    this.#retryTimer ||= setTimeout(() => this.#tryAgain(), BUSY_RETRY_MS * (1 + Math.random()));
  }

  /** A place in a queue would end with its socket, so only a room is sought on another. */
  #tryAgain() {
    const isSpent = ++this.#tries % TRIES_ON_ONE_SOCKET === 0;
    if (isSpent && this.room && this.#connection.status === "online") this.#connection.restart();
    this.#ask();
  }

  #cancelRetry() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
  }

  /** @param {WireRoom} snapshot */
  #enter(snapshot) {
    if (snapshot.seats.length > 1) this.#botRef = 0;
    if (snapshot.host !== null) this.#challenge(snapshot);
    nameGhost(snapshot.code, [...snapshot.seats, ...(snapshot.result?.standings ?? [])]);
    this.room = new RoomState(snapshot, performance.now(), this.room);
    this.#arrive({ type: snapshot.you === null ? "watch" : "join", room: snapshot.code });
    if (!this.removed && (this.room.mine || !this.room.hasOpenSeat)) this.seatRefusal = "";
    if (this.room.mine) {
      this.awaitsSeat = false;
      this.#seatRef = 0;
    }
    this.emit("snapshot");
  }

  /**
   * A room that was made for a bot or a ghost starts with no further press.
   * @param {WireRoom} room
   */
  #challenge({ code, round }) {
    const asked = this.destination;
    if (asked?.type === "race_ghost") rememberGhost(code, asked.name ?? "a racer");
    else if (asked?.type === "create" && asked.bot) {
      this.#botRef = this.#connection.request({ type: "add_bot", level: asked.bot });
    } else return;
    this.#connection.send({ type: "ready", ready: true, round });
  }

  /** @param {Refusal} refusal */
  #giveUpBot(refusal) {
    this.leave();
    this.refusal = refusal;
  }

  /** @param {Destination} destination */
  #arrive(destination) {
    this.destination = destination;
    this.refusal = null;
    this.arrived = true;
    this.#tries = 0;
    this.holdUp = "";
    this.#cancelRetry();
    this.#takeover = destination.type !== "watch";
    tabStore.set("place", placeName(destination));
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    tabStore.set("place", null);
    this.#takeover = false;
    if (refusal.code === "room_full" && this.destination?.type === "join") {
      this.go({ type: "watch", room: this.destination.room });
      this.awaitsSeat = true;
    } else {
      this.#reset(this.destination);
      this.refusal = refusal;
    }
  }

  /** @param {Refusal} refusal */
  #stayInAudience({ message }) {
    this.#seatRef = 0;
    this.seatRefusal = message;
  }

  /** @param {string} reason */
  #dismiss(reason) {
    if (!this.room) return;
    if (reason === "removed") {
      this.go({ type: "watch", room: this.room.code });
      this.removed = true;
      this.seatRefusal = "The host has removed you from this room.";
    } else {
      this.#refuse({ type: "error", code: "no_such_room", message: "This room has closed." });
    }
  }
}

/** @param {Destination} destination */
function placeName(destination) {
  if (destination.type === "race_ghost") return destination.type;
  return `${destination.type} ${"room" in destination ? destination.room : destination.size}`;
}
