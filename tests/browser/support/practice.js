import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";

/** Wide enough for the times to stand beside the board. */
export const WIDE = { width: 1200, height: 640 };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

export const figure = ({ page }, name) => page.locator(`.practice dt:text-is("${name}") + dd`);
export const status = ({ page }) => page.locator(".practice-status");
export const dialog = ({ page }) => page.getByRole("dialog").last();
/** The times in the history dialog, and those beside the board. Each has the newest first. */
export const listed = ({ page }) => page.locator(".solve-table tbody td:first-child");
export const beside = ({ page }) => page.locator(".time-list button");

/** Deals, and solves what is dealt. Returns the board and the moves. */
export async function solveOne(player) {
  await player.page.getByRole("button", { name: /^(Start|New board|Restart)$/ }).click();
  const [board, moves] = [await player.board(), await player.solution()];
  await player.press(moves);
  await expect(status(player)).toContainText("Solved");
  return { board, moves };
}

/** Presses a button, and gives the text of the file that it saves. */
export async function saved(player, name) {
  const download = player.page.waitForEvent("download");
  await player.button(name).click();
  return readFile(await (await download).path(), "utf8");
}

/** Presses a button, and gives what it copies. */
export async function copied(player, name) {
  const { page } = player;
  await page.bringToFront();
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await player.button(name).first().click();
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe("");
  return read();
}

export async function paste(player, text) {
  await player.button("Copy or paste").click();
  await player.page.getByLabel("Paste a board").fill(text);
  await player.button("Play this board").click();
}

/** With the history open. */
export async function importFile(player, content) {
  const chooser = player.page.waitForEvent("filechooser");
  await player.button("Import…").click();
  const file = { name: "times.csv", mimeType: "text/csv", buffer: Buffer.from(content) };
  await (await chooser).setFiles(file);
}

/** Our CSV, of 3x2 solves with no moves that took so many seconds, a day apart. */
export function csvOf(seconds, { session = "", comment = "" } = {}) {
  const rows = seconds.map((time, day) =>
    [new Date(1e12 + day * 86_400_000).toISOString(), "3x2", time, 9, session, comment].join(","),
  );
  return ["date,size,seconds,moves,session,comment", ...rows].join("\n");
}

export async function confirm(player, name) {
  await player.button(name).first().click();
  await player.button("Sure?").click();
}
