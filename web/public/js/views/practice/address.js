/** The page's address: following what a link asks for, and keeping it true afterwards. */
import { t } from "../../i18n/index.js";
import { readLink } from "../../practice/link.js";
import { prefs } from "../../prefs.js";
import { button, h } from "../../ui/dom.js";
import { onceButton, pause } from "../../ui/presses.js";
import { planName } from "./wording.js";

/**
 * @typedef {object} Table What a link acts on.
 * @property {import("./session.js").Session} session
 * @property {(id: string) => void} usePicture
 * @property {(text: string) => void} tryBoard
 * @property {HTMLElement} root Takes any dialog.
 */

const PLAN = ["size", "shuffle", "mode"];

/**
 * Sets the table as the address says. If that would end a solve under way, it asks first.
 * @param {Table} table
 */
export function followAddress({ session, usePicture, tryBoard, root }) {
  const query = new URLSearchParams(location.search);
  const board = query.get("board");
  const { values, problems } = readLink(query);
  const { picture, numbers, ...change } = values;
  const isNewPlan = Object.entries(change).some(
    ([name, value]) => session.pastedText !== null || value !== Object(session.plan)[name],
  );
  const isNewTable = board === null ? isNewPlan : board !== session.pastedText;
  forget("numbers", ...Object.keys(problems));

  function follow() {
    if (isNewTable && isNewPlan) session.choose(change);
    if (picture) usePicture(picture);
    if (numbers) prefs.set("numbers", numbers === "on");
    if (isNewTable && board !== null) tryBoard(board);
    keepTrue();
    const causes = Object.values(problems);
    if (!causes.length) return;
    const instead = t("practice.link.instead", { plan: planName(session.plan) });
    ask(root, t("practice.link.unusable"), [...causes, instead], t("practice.link.ok"));
  }

  function keepTrue() {
    const showBoard = () => amend({ board: session.pastedText });
    session.on("table", showBoard);
    session.on("choice", () => forget(...PLAN));
    if (board === null || session.pastedText) showBoard();
  }

  if (!isNewTable || session.run?.phase !== "running") return follow();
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

/** @param {Record<string, string | null>} changes Null removes a parameter. */
function amend(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  if (url.href !== location.href) history.replaceState(null, "", url);
}
