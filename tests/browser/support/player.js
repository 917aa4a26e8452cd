import { expect } from "@playwright/test";
import { applyMove, locate, parseBoard } from "../../../web/public/js/rules/board.js";
import { solve } from "./solve.js";

export const SOLVED = "1 2 3/4 5 6/7 8 0";
export const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };

/** Runs in the page: each board as its tiles are placed, in the wire's notation. */
function readBoards(elements) {
  return [elements].flat().map((element) => {
    const count = (name) => Number(element.style.getPropertyValue(name));
    const rows = Array.from({ length: count("--rows") }, () => Array(count("--columns")).fill(0));
    for (const tile of element.querySelectorAll(".tile")) {
      const [x, y = 0] = tile.style.transform.match(/\d+/g);
      rows[y / 100][x / 100] = tile.textContent;
    }
    return rows.map((row) => row.join(" ")).join("/");
  });
}

/** One person at one page, who sees only what is drawn and acts only by key and pointer. */
export class Player {
  constructor(page) {
    this.page = page;
    this.ownBoard = page.locator("main .board.playable");
    this.result = page.getByRole("region", { name: "Result" });
    this.lobby = page.getByRole("region", { name: "Lobby" });
    this.nameField = page.getByLabel("Your name");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async rename(name) {
    await this.nameField.fill(name);
    await this.nameField.press("Enter");
    await expect(this.nameField).not.toBeFocused();
  }

  async invite(size = "3×3") {
    await this.button(size).click();
    await this.button("Race a friend").click();
    const link = this.page.getByLabel("Invitation link");
    await expect(link).toHaveValue(/\/r\/\w+$/);
    return link.inputValue();
  }

  async queue() {
    await this.button("3×3").click();
    await this.button("Race").click();
  }

  expectPhase(phase) {
    return expect(this.page.locator(".room")).toHaveAttribute("data-phase", phase);
  }

  expectText(text) {
    return expect(
      this.page.locator("body").getByText(text).filter({ visible: true }),
    ).not.toHaveCount(0);
  }

  expectHeadline(text) {
    return expect(this.result.getByRole("heading")).toContainText(text);
  }

  /** Whether a view says that a reload would interrupt it. */
  isBusy() {
    return this.page.evaluate(async () => (await loadModule("js/lib/busy.js")).isBusy());
  }

  /** The clock is drawn in the frame after the solving move, so this waits for it to stop. */
  stoppedClock() {
    return this.page.locator(".clock:not(.running-clock)").textContent();
  }

  figure(name) {
    return this.result.locator(`dt:text-is("${name}") + dd`);
  }

  async board() {
    return (await this.ownBoard.evaluate(readBoards))[0];
  }

  /** In one step, since a board that had been listed might be gone by the next. */
  otherBoards() {
    return this.page.locator(".gallery .board").evaluateAll(readBoards);
  }

  expectToSee(...boards) {
    return expect.poll(() => this.otherBoards()).toEqual(boards);
  }

  async solution() {
    return solve(await this.board());
  }

  async press(moves, { holdMs = 0 } = {}) {
    for (const move of moves) await this.page.keyboard.press(KEYS[move], { delay: holdMs });
  }

  /** Gives the point of the viewport that is so many cells from the middle of the first one. */
  async grid() {
    const box = await this.ownBoard.locator(".board-cells").boundingBox();
    const side = box.width / parseBoard(await this.board()).width;
    return (x, y) => ({ x: box.x + (x + 0.5) * side, y: box.y + (y + 0.5) * side });
  }

  expectBoard(board) {
    return expect.poll(() => this.board()).toBe(board);
  }

  /** Opens the settings, lets `change` work on the dialog, and closes it. */
  async configure(change) {
    await this.button("Settings").click();
    const dialog = this.page.getByRole("dialog", { name: "Settings" });
    await change(dialog);
    await this.button("Done").click();
    await expect(dialog).toHaveCount(0);
  }

  /** One click, or tap, for each run of moves in one direction. */
  async point(moves, { touch = false } = {}) {
    const at = await this.grid();
    let board = parseBoard(await this.board());
    for (const slide of moves.match(/(.)\1*/g)) {
      board = [...slide].reduce(applyMove, board);
      const cell = locate(board, board.gap);
      const { x, y } = at(cell.x, cell.y);
      await (touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    }
  }

  /** Makes legal moves that never solve the board, whatever the deal. */
  async wander(count) {
    let board = parseBoard(await this.board());
    for (let made = 0; made < count; made++) {
      // With the gap out of the last cell, no board is solved.
      const options = [..."DRUL"].map((move) => [move, applyMove(board, move)]);
      const [move, next] = options.find(([, next]) => next && next.gap < next.tiles.length - 1);
      await this.press(move);
      board = next;
    }
  }

  async resign() {
    await this.button("Resign").click();
    await this.button("Really resign?").click();
  }

  /** From the Room dialog. */
  async remove(name) {
    await this.button(`Remove ${name}`).click();
    await this.button(`Sure? Remove ${name}`).click();
  }
}
