import { RoomState } from "./room-state.js";

/** @import { ServerMessage } from "../net/protocol.js" */
/** @typedef {{ at: number, mover?: number, play: () => void }} Cue */

/** Covers a move's trip from its racer, and the network's jitter. */
const SLACK_MS = 200;

/**
 * How far a spectator stays behind: the server's tick for this audience, and some slack.
 * @param {number} spectators
 */
export function delayMs(spectators) {
  return Math.min(300, 50 + spectators / 40) + SLACK_MS;
}

/**
 * A room as it was a moment ago. Moves come in batches and are shown one by one, each at its own
 * time. Every other message waits for the moves that came before it.
 *
 * No cue is timed after its arrival, so the queue never holds more than the delay's worth of news.
 */
export class Playback {
  #room;
  /** The instant on show, on the caller's clock. It never goes back. */
  #time;
  /** @type {Cue[]} */
  #cues = [];
  /** The newest round that the server has told of, and its go. */
  #latest;

  /**
   * @param {RoomState} room Shown at once, and the playback's own from then on.
   * @param {number} now
   */
  constructor(room, now) {
    this.#room = room;
    this.#time = now;
    this.#latest = { round: room.round, goAt: room.goAt };
  }

  /**
   * The room to draw. `pending` says that it will change with no further message.
   * @param {number} now
   */
  advance(now) {
    this.#time = Math.max(this.#time, now - delayMs(this.#room.spectators));
    const early = this.#cues.findIndex((cue) => cue.at > this.#time);
    for (const cue of this.#cues.splice(0, early < 0 ? Infinity : early)) cue.play();
    const { round, goAt } = this.#latest;
    if (this.#room.round === round && this.#room.deal) this.#room.goAt = goAt;
    return { room: this.#room, now: this.#time, pending: this.#cues.length > 0 };
  }

  /**
   * @param {ServerMessage} message
   * @param {number} now
   */
  receive(message, now) {
    if (message.type === "moved") this.#cueMoves(message, now);
    else if (message.type === "room") this.#cueSnapshot(message, now);
    else {
      if (message.type === "deal") {
        this.#latest = { round: message.round, goAt: now + message.go_in_ms };
      }
      // These start a clock, which must be seen to run its whole length.
      const timed = message.type === "countdown" || message.type === "deal";
      this.#cues.push({ at: timed ? now : -Infinity, play: () => this.#room.apply(message, now) });
    }
    // A hidden tab draws nothing, and must not hoard a whole race.
    this.advance(now);
  }

  /**
   * @param {ServerMessage & { type: "room" }} snapshot
   * @param {number} now
   */
  #cueSnapshot(snapshot, now) {
    const { round, goAt } = new RoomState(snapshot, now);
    if (round !== this.#latest.round || this.#latest.goAt === null) this.#latest = { round, goAt };
    const play = () => {
      this.#room = new RoomState(snapshot, now, this.#room);
    };
    this.#cues.push({ at: snapshot.phase === "countdown" ? now : -Infinity, play });
  }

  /**
   * @param {ServerMessage & { type: "moved" }} moved
   * @param {number} now
   */
  #cueMoves(moved, now) {
    if (moved.round !== this.#latest.round) return;
    // A move cannot arrive before it was made. If it seems to, the news of go came late.
    const goAt = Math.min(this.#latest.goAt ?? now, now - (moved.at.at(-1) ?? 0));
    this.#latest.goAt = goAt;
    for (const [index, moves] of [...moved.moves].entries()) {
      const one = { ...moved, seq: moved.seq + index, moves };
      const play = () => this.#room.apply(one, now);
      this.#insert({ at: goAt + moved.at[index], mover: moved.seat, play });
    }
  }

  /**
   * A move may overtake the later moves of other seats, and nothing else.
   * @param {Cue} cue
   */
  #insert(cue) {
    const yields = (/** @type {Cue} */ { at, mover }) =>
      mover !== undefined && mover !== cue.mover && at > cue.at;
    let index = this.#cues.length;
    while (index > 0 && yields(this.#cues[index - 1])) index -= 1;
    this.#cues.splice(index, 0, cue);
  }
}
