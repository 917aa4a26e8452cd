import { locate, solvedBoard } from "../rules/board.js";
import { h, svg } from "../ui/dom.js";

/** @import { Board, Size } from "../rules/board.js" */

/**
 * Stands in for a `BoardView` whose tiles would be too small to read. It shows only which tiles are
 * home, as two shapes, where an element for each tile would cost a crowd of boards its frame rate.
 */
export class BoardSketch {
  #home = svg("path", { class: "sketch-home" });
  #away = svg("path", { class: "sketch-away" });
  #drawing = svg("svg", { class: "sketch" });
  /** @type {Board | Size | null} */
  #shown = null;

  /** @param {string} label */
  constructor(label) {
    this.#drawing.append(this.#away, this.#home);
    const cells = h("div", { class: "board-cells" }, this.#drawing);
    this.element = h("div", { class: "board", role: "img", "aria-label": label }, cells);
  }

  /** @param {Board} board */
  show(board) {
    if (board !== this.#shown) this.#draw(board, "playing");
    this.#shown = board;
  }

  /** @param {Size} size */
  showBlank(size) {
    if (size !== this.#shown) this.#draw(solvedBoard(size), "blank");
    this.#shown = size;
  }

  /**
   * @param {Board} board
   * @param {string} state
   */
  #draw(board, state) {
    let [home, away] = ["", ""];
    board.tiles.forEach((tile, cell) => {
      const { x, y } = locate(board, cell);
      const square = `M${x}.05 ${y}.05h.9v.9h-.9z`;
      if (tile === cell + 1) home += square;
      else if (tile !== 0) away += square;
    });
    this.#home.setAttribute("d", home);
    this.#away.setAttribute("d", away);
    this.#drawing.setAttribute("viewBox", `0 0 ${board.width} ${board.height}`);
    this.element.style.setProperty("--columns", `${board.width}`);
    this.element.style.setProperty("--rows", `${board.height}`);
    this.element.dataset.state = state;
  }
}
