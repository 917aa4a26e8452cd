import { BoardView } from "../../../board/board-view.js";
import { attachInput } from "../../../board/input/index.js";
import { t } from "../../../i18n/index.js";
import { isSpectating } from "../../../race/scene.js";
import { SeatView } from "./seat-view.js";

/**
 * The board that this page plays. It takes no move while another screen hides it.
 * @param {import("../../../race/racer.js").Racer} racer
 * @param {() => void} onMove
 * @param {AbortSignal} signal
 * @returns {import("../screen.js").Part}
 */
export function ownBoard(racer, onMove, signal) {
  const board = new BoardView(t("stage.yourBoard"));
  const seat = new SeatView(board);
  const { element } = seat;
  element.classList.add("own");

  /** @param {string} moves */
  function play(moves) {
    racer.play(moves);
    if (racer.attempt) board.show(racer.attempt.board);
    onMove();
  }

  const playable = () => (racer.isRacing || !element.closest("[hidden]") ? racer.board : null);
  attachInput(board, { board: playable, play }, signal);
  let lastRound = -1;
  return {
    element,
    draw(scene) {
      element.toggleAttribute("hidden", isSpectating(scene));
      if (scene.room.mine) seat.draw(scene, scene.room.mine, racer.attempt?.board);
      if (scene.room.round === lastRound || !element.isConnected) return;
      lastRound = scene.room.round;
      // With large text the page scrolls, and may have been left anywhere.
      requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
    },
  };
}
