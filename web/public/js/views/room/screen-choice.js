/** Which of a room's three screens a page shows. It has no clock and no DOM. */
import { NUMBERS } from "../../pictures/catalogue.js";
import { builtInLevel } from "../../race/built-in-bots.js";
import { isUnderWay } from "../../race/room-state.js";
import { latestResult, ownStanding } from "./result/wording.js";

/** @import { Scene } from "./screen.js" */
/** @typedef {"lobby" | "stage" | "result"} ScreenName */

/** The board stays this long after its last move, which is time for its tiles to close ranks. */
const LINGER_MS = 600;
/** A finished picture is the prize. And a hand that ran out of time must not land on a button. */
const LONG_LINGER_MS = 1800;

export class ScreenChoice {
  /** The room and the round, since the TV goes from room to room. */
  #race = "";
  /** Whether this round's race has been on the stage. */
  #sawRace = false;
  /** @type {number | null} When the race on show ended for this page, or was last played on. */
  #endedAt = null;
  /** @type {ScreenName | null} */
  #asked = null;
  #hasMovedSinceAsking = false;
  #isLingering = false;

  /** Whether the screen will change with no further news. */
  get isLingering() {
    return this.#isLingering;
  }

  /**
   * The player's own choice, which lasts until the next race.
   * @param {ScreenName} screen
   */
  ask(screen) {
    this.#asked = screen;
    this.#hasMovedSinceAsking = false;
  }

  /** Someone who plays on after the end keeps the board while they do. */
  moved() {
    this.#endedAt = null;
    this.#hasMovedSinceAsking = true;
  }

  /**
   * @param {Scene} scene
   * @returns {ScreenName}
   */
  choose(scene) {
    const { room, phase, racer } = scene;
    const race = `${room.code} ${room.round}`;
    if (race !== this.#race) {
      [this.#race, this.#sawRace, this.#endedAt, this.#asked] = [race, false, null, null];
    }
    this.#isLingering = false;
    const own = ownStanding(scene);
    // An attempt's result is on its challenge's page, once it is stored.
    if ((isUnderWay(phase) && !own) || (room.challenge && room.result?.saved !== false)) {
      this.#sawRace = true;
      return "stage";
    }
    // Someone who has just come in is not greeted with others' result, unless they came to watch.
    const concernsPage =
      this.#sawRace || this.#asked === "result" || (!room.mine && phase === "over");
    if (!own && !(latestResult(scene) && concernsPage))
      return awaitsBots(scene) ? "stage" : "lobby";

    const hasJustSolved = this.#hasMovedSinceAsking && racer.attempt?.solved;
    if (this.#asked === "stage" && racer.attempt && !hasJustSolved) return "stage";
    if (this.#asked && this.#asked !== "stage") return this.#asked;
    const wasOnStage = this.#sawRace || this.#asked === "stage";
    if (!wasOnStage || phase === "waiting") return "result";
    this.#endedAt ??= scene.now;
    this.#isLingering = scene.now < this.#endedAt + lingerMs(scene);
    return this.#isLingering ? "stage" : "result";
  }
}

/**
 * Bots take a moment to get ready, which is no reason to show a lobby.
 * @param {Scene} scene
 */
function awaitsBots({ room: { seats, mine } }) {
  const rivals = seats.filter((seat) => seat !== mine);
  const areBots = rivals.every(({ player }) => builtInLevel(player) !== null);
  return !!mine?.ready && rivals.length > 0 && areBots;
}

/** @param {Scene} scene */
function lingerMs(scene) {
  const { room, racer } = scene;
  if (racer.attempt?.solved === false) {
    return ownStanding(scene)?.outcome === "timeout" ? LONG_LINGER_MS : 0;
  }
  return room.settings.picture === NUMBERS ? LINGER_MS : LONG_LINGER_MS;
}
