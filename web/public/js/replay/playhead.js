/** @import { Moment, Timeline } from "./timeline.js" */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const FASTEST_FOLLOWED = 2;
/** A hidden tab gets no frames, and should come back about where it was. */
const LONGEST_FRAME_MS = 500;

/** Where a replay is, and how it moves on. Time is an argument. */
export class Playhead {
  playing = false;
  speed = 1;
  /** @type {number | null} The one racer on show, as an index of the timeline's `racers`. */
  focus = null;
  /** @type {number | null} */
  #lastFrame = null;
  #sought = false;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    /** @type {Moment} */
    this.moment = timeline.start;
  }

  get ended() {
    return this.moment === this.timeline.end;
  }

  /** Whether the boards change by more than the eye can follow. */
  get leaping() {
    return this.playing ? this.speed > FASTEST_FOLLOWED : this.#sought;
  }

  /** Plays or pauses. From the end it starts again. */
  toggle() {
    if (!this.playing && this.ended) this.moment = this.timeline.start;
    this.playing = !this.playing;
    this.#lastFrame = null;
  }

  /** @param {number} now */
  advance(now) {
    if (!this.playing) return;
    const passedMs = Math.min(LONGEST_FRAME_MS, now - (this.#lastFrame ?? now));
    this.#lastFrame = now;
    if (passedMs > 0) this.moment = this.timeline.at(this.moment.ms + passedMs * this.speed);
    if (this.ended) this.playing = false;
  }

  /** @param {number} ms */
  seek(ms) {
    this.#stopAt(this.timeline.at(ms));
    this.#sought = true;
  }

  /**
   * @param {number} racer
   * @param {number} count How many of that racer's moves are then made.
   */
  seekMove(racer, count) {
    this.#stopAt(this.timeline.afterMove(racer, count));
    this.#sought = true;
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.#stopAt(this.timeline.step(this.moment, direction, this.focus));
    this.#sought = false;
  }

  /** @param {1 | -1} direction */
  shiftSpeed(direction) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed;
  }

  /** @param {Moment} moment */
  #stopAt(moment) {
    this.moment = moment;
    this.playing = false;
  }
}
