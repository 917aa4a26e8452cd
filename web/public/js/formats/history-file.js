/** Reads any file of solves that practice can import. */
import { t } from "../i18n/index.js";
import { readCsTimerCsv, readCsTimerExport } from "./cstimer.js";
import { FileError } from "./csv.js";
import { readOwnCsv } from "./own-csv.js";

/** @import { Found } from "../practice/importing.js" */

/** About 200,000 whole solves of 4x4. */
export const MAX_FILE_MB = 150;

/**
 * All of a file or none of it, so that a mended file can simply be imported again.
 * @param {string} text
 * @param {import("./dates.js").DateOrder} [order]
 * @returns {{ found: Found[], otherPuzzles: number } | null} Null for any other kind of file.
 *   `otherPuzzles` counts csTimer's sessions of cubes and the like.
 * @throws {FileError}
 */
export function readHistoryFile(text, order) {
  const exported = readCsTimerExport(text);
  const found = exported?.found ?? readOwnCsv(text, order) ?? readCsTimerCsv(text, order);
  if (!found) return null;
  const otherPuzzles = exported?.otherPuzzles ?? 0;
  if (!found.length)
    throw new FileError(t(otherPuzzles ? "import.otherPuzzle" : "import.noSolves"));
  return { found, otherPuzzles };
}
