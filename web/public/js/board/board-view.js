import { isSolved, locate, solvedBoard } from "../rules/board.js";
import { h } from "../ui/dom.js";

/** @import { Board, Size } from "../rules/board.js" */

/**
 * Draws boards, and knows nothing of input or races. Each tile is one lasting element placed by a
 * transform, so the state changes at once and a CSS transition follows it.
 */
export class BoardView {
  #cells = h("div", { class: "board-cells" });
  /** @type {HTMLElement[]} Tile 1 comes first. */
  #tiles = [];
  /** @type {Board} Where the elements stand, also while they are blank. */
  #placed = { width: 0, height: 0, tiles: [], gap: 0 };

  /** @param {string} label */
  constructor(label) {
    this.element = h("div", { class: "board", role: "img", "aria-label": label }, this.#cells);
  }

  /** @param {Board} board */
  show(board) {
    if (board === this.#placed) return;
    this.#place(board);
    this.element.dataset.state = isSolved(board) ? "solved" : "playing";
  }

  /**
   * Shows faceless tiles, which give nothing away before a deal.
   * @param {Size} size
   */
  showBlank(size) {
    if (this.element.dataset.state === "blank" && this.#fits(size)) return;
    this.#place(solvedBoard(size));
    this.element.dataset.state = "blank";
  }

  /**
   * The cell under a point of the viewport, whatever is still sliding through it.
   * @param {number} clientX
   * @param {number} clientY
   */
  cellAt(clientX, clientY) {
    const { width, height } = this.#placed;
    const box = this.#cells.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * width);
    const y = Math.floor(((clientY - box.top) / box.height) * height);
    return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : null;
  }

  /** @param {Size} size */
  #fits({ width, height }) {
    return width === this.#placed.width && height === this.#placed.height;
  }

  /** @param {Board} board */
  #place(board) {
    // A deal must be readable on its first frame. New elements have nowhere to slide from.
    const fresh = !this.#fits(board) || this.element.dataset.state === "blank";
    if (fresh) this.#build(board);
    board.tiles.forEach((tile, cell) => {
      if (tile === 0 || (!fresh && this.#placed.tiles[cell] === tile)) return;
      const { x, y } = locate(board, cell);
      const element = this.#tiles[tile - 1];
      element.style.transform = `translate(${x * 100}%, ${y * 100}%)`;
      element.classList.toggle("at-home", tile === cell + 1);
    });
    this.#placed = board;
  }

  /** @param {Size} size */
  #build(size) {
    this.element.style.setProperty("--columns", `${size.width}`);
    this.element.style.setProperty("--rows", `${size.height}`);
    this.#tiles = Array.from({ length: size.width * size.height - 1 }, (_, home) => {
      const tile = h("div", { class: "tile" }, h("span", { class: "tile-face" }, `${home + 1}`));
      const { x, y } = locate(size, home);
      tile.style.setProperty("--home-x", `${x}`);
      tile.style.setProperty("--home-y", `${y}`);
      return tile;
    });
    this.#cells.replaceChildren(...this.#tiles);
  }
}
