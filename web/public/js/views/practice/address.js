/** The page's address: following what a link asks for, and keeping it true afterwards. */
import { t } from "../../i18n/index.js";
import { readLink } from "../../practice/link.js";
import { isPackedSolve, packSolve, unpackSolve } from "../../practice/replay-link.js";
import { canBeRaced } from "../../practice/solve.js";
import { prefs } from "../../prefs.js";
import { BoardError } from "../../rules/board-text.js";
import { button, h } from "../../ui/dom.js";
import { onceButton, pause } from "../../ui/presses.js";
import { planName } from "./wording.js";

/**
 * @typedef {object} Page What a link acts on.
 * @property {import("./table.js").Table} table
 * @property {(id: string) => void} usePicture
 * @property {(text: string) => void} tryText
 * @property {HTMLElement} root Takes any dialog.
 */

const PLAN = ["size", "shuffle", "mode"];
/** A proxy refuses an address that is much longer. */
const MAX_BOARDS_LENGTH = 2000;

/**
 * Sets the table as the address says. If that would end a solve under way, it asks first.
 * @param {Page} page
 */
export function followAddress({ table, usePicture, tryText, root }) {
  const query = new URLSearchParams(location.search);
  const board = query.get("board");
  const { values, problems } = readLink(query);
  const ghost = readGhost(problems);
  const { picture, numbers, ...change } = values;
  const isNewPlan = Object.entries(change).some(
    ([name, value]) => table.pastedText !== null || value !== Object(table.plan)[name],
  );
  const isNewBoard = board === null ? isNewPlan : board !== table.pastedText;
  const isNewTable = ghost ? packSolve(ghost) !== packedGhost(table) : isNewBoard;
  forget("numbers", ...Object.keys(problems));

  function follow() {
    if (isNewTable && isNewPlan) table.choose(change);
    if (picture) usePicture(picture);
    if (numbers) prefs.set("numbers", numbers === "on");
    if (isNewTable && ghost) table.openGhost(ghost);
    else if (isNewTable && board !== null) tryText(board);
    keepTrue();
    const causes = Object.values(problems);
    if (!causes.length) return;
    const instead = t("practice.link.instead", { plan: planName(table.plan) });
    ask(root, t("practice.link.unusable"), [...causes, instead], t("common.ok"));
  }

  function keepTrue() {
    const showBoard = () => {
      const [boards, fragment] = [table.pastedText ?? "", packedGhost(table)];
      const isShown = boards && !fragment && boards.length <= MAX_BOARDS_LENGTH;
      amend({ board: isShown ? boards : null }, fragment);
    };
    table.on("table", showBoard);
    table.on("choice", () => forget(...PLAN));
    if (board === null || table.pastedText) showBoard();
  }

  if (!isNewTable || table.run?.phase !== "running") return follow();
  const text = t("practice.link.losesSolve");
  const other = t("practice.link.open");
  const [title, safe] = [t("practice.link.underWay"), t("practice.link.goOn")];
  ask(root, title, [text], safe, other).then((opens) => {
    if (opens) return follow();
    forget(...PLAN, "picture", "board");
    keepTrue();
  });
}

/**
 * The solve that the address's fragment holds, if it does.
 * @param {Record<string, string>} problems Gains a sentence if the fragment is damaged.
 */
function readGhost(problems) {
  try {
    const ghost = isPackedSolve(location.hash) ? unpackSolve(location.hash) : null;
    if (!ghost || canBeRaced(ghost)) return ghost;
    throw new BoardError(t("replay.damagedLink"));
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    problems.ghost = error.message;
    return null;
  }
}

/** @param {import("./table.js").Table} table */
function packedGhost({ run }) {
  return run?.ghost ? packSolve(run.ghost) : "";
}

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {string[]} lines
 * @param {string} safe The answer that has the focus, and that Escape gives.
 * @param {string} [other]
 * @returns {Promise<boolean>} Whether the other answer was given.
 */
function ask(root, title, lines, safe, other) {
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-label": title },
    h("h2", {}, title),
    ...lines.map((line) => h("p", {}, line)),
    button(safe, () => dialog.close(), "primary"),
  );
  if (other) pause(dialog.appendChild(onceButton(other, () => dialog.close("other"))));
  root.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "other");
    });
  });
}

/** @param {string[]} names Parameters that no longer say what is on the table. */
export function forget(...names) {
  amend(Object.fromEntries(names.map((name) => [name, null])));
}

/**
 * @param {Record<string, string | null>} changes Null removes a parameter.
 * @param {string} [fragment]
 */
function amend(changes, fragment = location.hash) {
  const url = Object.assign(new URL(location.href), { hash: fragment });
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}
