import { playSound } from "../../ui/sound.js";
import { hover } from "./hover.js";
import { keys } from "./keys.js";
import { press } from "./press.js";

/** @import { Board } from "../../rules/board.js" */
/** @import { BoardView } from "../board-view.js" */

/**
 * @typedef {object} Game What input acts on: a race, or a board played alone.
 * @property {() => Board | null} board Null while no move may be made.
 * @property {(moves: string) => void} play Ignores moves that are not legal.
 *
 * @typedef {(view: BoardView, game: Game, signal: AbortSignal) => void} InputMethod
 *   Turns gestures into moves, until the signal aborts.
 */

/** @type {InputMethod[]} */
const METHODS = [press, hover, keys];

/** @type {InputMethod} */
export function attachInput(view, game, signal) {
  /** @param {string} moves */
  function play(moves) {
    const before = game.board();
    if (!moves || !before) return;
    game.play(moves);
    if (game.board() !== before) playSound("move");
  }
  view.element.classList.add("playable");
  for (const method of METHODS) method(view, { board: () => game.board(), play }, signal);
}
