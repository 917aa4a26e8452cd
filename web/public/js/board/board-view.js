import { formatList, t } from "../i18n/index.js";
import { retryLater } from "../lib/retry.js";
import { isSolved, locate, solvedBoard } from "../rules/board.js";
import { h } from "../ui/dom.js";

/** @import { Board, Size } from "../rules/board.js" */

/** The label is rewritten this long after a move, so that it costs a fast player nothing. */
const LABEL_DELAY_MS = 300;

/**
 * Draws boards, and knows nothing of input or races. Each tile is one lasting element placed by a
 * transform, so the state changes at once and a CSS transition follows it.
 */
export class BoardView {
  #cells = h("div", { class: "board-cells", translate: "no" });
  /** @type {HTMLElement[]} Tile 1 comes first. */
  #tiles = [];
  /** @type {Board} Where the elements stand, also while they are blank. */
  #placed = { width: 0, height: 0, tiles: [], gap: 0 };
  /** @type {string | null} */
  #picture = null;
  /** Counts the requests for a picture, of which only the last is shown. */
  #pictureTurn = 0;
  #label;
  #labelDue = false;

  /** @param {string} label */
  constructor(label) {
    this.#label = label;
    this.element = h("div", { class: "board", role: "img", "aria-label": label }, this.#cells);
  }

  /**
   * @param {Board} board
   * @param {boolean} [isBlind] The tiles stand in their places, and show nothing of themselves.
   */
  show(board, isBlind = false) {
    if (board === this.#placed && isBlind === (this.element.dataset.state === "blind")) return;
    this.#place(board);
    this.element.dataset.state = isBlind ? "blind" : isSolved(board) ? "solved" : "playing";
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
   * Draws the tiles as pieces of a picture, cropped to the board's shape. They show their numbers
   * until it has loaded, and for good if it does not.
   * @param {string | null} url
   */
  setPicture(url) {
    if (url === this.#picture) return;
    this.#picture = url;
    this.#loadPicture();
  }

  /**
   * A point of the viewport, in cells from the board's first corner. It may lie outside.
   * @param {{ clientX: number, clientY: number }} event
   */
  pointAt({ clientX, clientY }) {
    const box = this.#cells.getBoundingClientRect();
    return {
      x: ((clientX - box.left) / box.width) * this.#placed.width,
      y: ((clientY - box.top) / box.height) * this.#placed.height,
    };
  }

  async #loadPicture(failures = 0) {
    const turn = ++this.#pictureTurn;
    const { dataset, style } = this.element;
    delete dataset.picture;
    if (!this.#picture || !this.#placed.width) return;
    dataset.picture = failures ? "failed" : "loading";
    const [url, size] = [this.#picture, this.#placed];
    const picture = await import("./picture.js")
      .then(({ croppedPicture }) => croppedPicture(url, size))
      .catch(() => null);
    if (turn !== this.#pictureTurn) return;
    style.setProperty("--picture", picture && `url("${picture.url}")`);
    style.setProperty("--picture-aspect", picture && `${picture.aspect}`);
    dataset.picture = picture ? "shown" : "failed";
    if (picture) return;
    retryLater(failures, () => {
      if (turn === this.#pictureTurn && this.element.isConnected) this.#loadPicture(failures + 1);
    });
  }

  #relabel() {
    if (this.#labelDue) return;
    this.#labelDue = true;
    setTimeout(() => {
      this.#labelDue = false;
      const isFaceless = ["blank", "blind"].includes(this.element.dataset.state ?? "");
      const rows = isFaceless ? [] : readRows(this.#placed);
      const label = rows.reduce((before, row) => t("board.thenRow", { before, row }), this.#label);
      this.element.setAttribute("aria-label", label);
    }, LABEL_DELAY_MS);
  }

  /** @param {Size} size */
  #fits({ width, height }) {
    return width === this.#placed.width && height === this.#placed.height;
  }

  /** @param {Board} board */
  #place(board) {
    // A deal must be readable on its first frame. New elements have nowhere to slide from.
    const resized = !this.#fits(board);
    const fresh = resized || this.element.dataset.state === "blank";
    if (fresh) this.#build(board);
    board.tiles.forEach((tile, cell) => {
      if (tile === 0 || (!fresh && this.#placed.tiles[cell] === tile)) return;
      const { x, y } = locate(board, cell);
      const element = this.#tiles[tile - 1];
      element.style.transform = `translate(${x * 100}%, ${y * 100}%)`;
      element.classList.toggle("at-home", tile === cell + 1);
    });
    this.#placed = board;
    if (resized) this.#loadPicture();
    this.#relabel();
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

/**
 * The rows as a screen reader says them.
 * @param {Board} board
 */
function readRows({ width, height, tiles }) {
  return Array.from({ length: height }, (_, y) => {
    const row = tiles.slice(y * width, (y + 1) * width);
    const names = row.map((tile) => (tile ? `${tile}` : t("board.gap")));
    return t("board.row", { row: y + 1, tiles: formatList(names) });
  });
}
