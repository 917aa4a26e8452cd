import { t } from "../i18n/index.js";
import { rememberName } from "../session/identity.js";
import { h } from "./dom.js";

/** @import { Connection } from "../session/connection.js" */

const editors = new EventTarget();
let editorCount = 0;

/** Reverts and blurs every name field, and saves nothing. A race's start calls for this. */
export function abandonNameEdit() {
  editors.dispatchEvent(new Event("abandon"));
}

/**
 * Lets another part of the header give way along with the name field.
 * @param {() => void} listener
 */
export function whenAbandoned(listener) {
  editors.addEventListener("abandon", listener);
}

/**
 * The player's name, changed in place. The server alone judges a name. A guest's is saved by Enter
 * or by leaving the field. An account's is its sign-in name, and changes only after a question.
 * @param {Connection} connection
 * @param {{ signal?: AbortSignal, label?: string }} options
 */
export function nameEditor(connection, { signal, label = t("name.label") } = {}) {
  const id = `name-problem-${++editorCount}`;
  const field = h("input", {
    "aria-label": label,
    "aria-describedby": id,
    title: t("name.change"),
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    dir: "auto",
  });
  const problem = h("p", { id, class: "masthead-problem toast", role: "alert" });
  const form = h("form", { class: "name-editor" }, field, problem);
  /** @type {number | null} */
  let pendingRef = null;
  /** Whether the player has pressed Tab or a pointer since they last typed. */
  let isLeaving = false;
  let hasProblem = false;
  /** @type {AbortController | undefined} Ends the question that is open. */
  let asking;

  /** @param {string} text */
  function showProblem(text) {
    hasProblem = text !== "";
    problem.textContent = text;
  }

  function abandon() {
    asking?.abort();
    field.value = connection.player?.name ?? "";
    showProblem("");
    field.blur();
  }

  function reset() {
    form.hidden = !connection.player;
    pendingRef = null;
    abandon();
  }

  /** @param {string} name */
  function rename(name) {
    field.value = name;
    pendingRef = connection.request({ type: "rename", name });
  }

  /** @param {string} name */
  function ask(name) {
    abandon();
    asking = new AbortController();
    const question = { name, signal: asking.signal, onConfirm: () => rename(name) };
    import("./rename-dialog.js").then(
      ({ askToRename }) => askToRename(connection, question),
      () => complain(t("name.notChanged")),
    );
  }

  /** @param {string} text */
  function complain(text) {
    showProblem(text);
    field.focus();
  }

  const isChanged = () => field.value !== connection.player?.name;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!isChanged()) field.blur();
    else if (connection.registered) ask(field.value);
    else rename(field.value);
  });
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => {
    isLeaving = false;
    showProblem("");
  });
  field.addEventListener("blur", async ({ relatedTarget }) => {
    // A field that the page is taking away is still in it during the event.
    await null;
    // It stays the active element when the whole window loses the focus.
    if (document.activeElement === field || pendingRef !== null || !isChanged()) return;
    const byPlayer = (isLeaving || !relatedTarget) && field.offsetParent && !field.disabled;
    if (byPlayer && !connection.registered && !hasProblem) rename(field.value);
    else abandon();
  });
  field.addEventListener("keydown", ({ key }) => {
    isLeaving = key === "Tab";
    if (key === "Escape") abandon();
  });
  document.addEventListener("pointerdown", notePointer, { signal, capture: true });
  editors.addEventListener("abandon", abandon, { signal });
  signal?.addEventListener("abort", abandon);

  /** @param {Event} event */
  function notePointer({ target }) {
    isLeaving = target !== field;
  }

  function showStatus() {
    field.disabled = connection.status !== "online";
    if (field.disabled) reset();
  }

  function takeName() {
    if (pendingRef !== null) rememberName(connection.player?.name ?? null);
    reset();
  }

  /** @param {import("../net/protocol.js").ServerMessage} message */
  function takeRefusal(message) {
    if (message.type !== "error" || message.ref !== pendingRef) return;
    pendingRef = null;
    complain(message.message);
  }

  connection.on("status", showStatus, signal);
  connection.on("player", takeName, signal);
  connection.on("message", takeRefusal, signal);
  reset();
  showStatus();
  return form;
}
