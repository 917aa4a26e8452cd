import { t } from "../../../i18n/index.js";
import { uploadPhoto } from "../../../pictures/upload.js";
import { button, h, setText } from "../../../ui/dom.js";
import { mayConfigure, resetScoreButton } from "../controls.js";
import { isMidSeries } from "../score.js";
import { settingsFields } from "./settings-fields.js";

/** @import { Connection } from "../../../session/connection.js" */
/** @import { RoomState } from "../../../race/room-state.js" */
/** @import { Draft, Terms } from "./settings-fields.js" */

const ANSWER_TIMEOUT_MS = 10_000;

/**
 * The host's dialog for a room's settings. Changes are sent together on Save, since each
 * `configure` makes everyone unready. It stays open until they are taken, so a refusal has
 * somewhere to appear.
 * @param {Connection} connection
 * @param {import("../actions.js").Actions} actions
 * @param {AbortSignal} signal
 */
export function hostSettings(connection, actions, signal) {
  let opening = new AbortController();

  const title = h("h2", { id: "host-settings-title" }, t("host.settingsTitle"));
  const fields = h("div", { class: "sheet-body host-fields" });
  const reset = resetScoreButton(actions, "plain");
  const series = h("div", { class: "series-hold" }, h("p", {}, t("host.midSeries")), reset);
  const problem = h("p", { class: "problem", role: "alert" });
  const progress = h("progress", { "aria-label": t("host.sendingPhoto") });
  const cancel = button(t("common.cancel"), () => element.close());
  const save = h("button", { class: "button primary" }, t("common.save"));
  const buttons = h("div", { class: "actions" }, cancel, save);
  const form = h("form", {}, title, fields, h("footer", {}, series, problem, progress, buttons));
  const element = h("dialog", { class: "dialog sheet", "aria-labelledby": title.id }, form);
  element.addEventListener("close", () => element.open || opening.abort());
  signal.addEventListener("abort", () => opening.abort());
  reset.addEventListener("click", () => setText(problem, ""));

  /** @param {boolean} busy */
  function setBusy(busy) {
    fields.inert = busy;
    setText(save, busy ? t("host.saving") : t("common.save"));
    progress.hidden = true;
  }

  /**
   * @param {string} code
   * @param {Terms} before Brought up to date, since the photo may yet be refused.
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  async function send(code, before, { terms, photo }, signal) {
    const changed = Object.entries(terms).filter(([key, value]) => Object(before)[key] !== value);
    if (changed.length > 0) await configure(connection, Object.fromEntries(changed), signal);
    Object.assign(before, terms);
    if (!photo) return;
    progress.removeAttribute("value");
    progress.hidden = false;
    const onProgress = (/** @type {number} */ sent) => progress.setAttribute("value", `${sent}`);
    await uploadPhoto(photo, { path: `api/rooms/${code}`, signal, onProgress });
  }

  return {
    element,
    /** @param {RoomState} room */
    open(room) {
      opening.abort();
      opening = new AbortController();
      const { signal } = opening;
      const before = termsOf({ ...room, size: room.sizeName });
      const draft = { terms: { ...before }, photo: null };
      const { sections, settled } = settingsFields(draft, room.onceListed, signal);

      /** @param {SubmitEvent} event */
      async function submit(event) {
        event.preventDefault();
        if (fields.inert) return;
        setText(problem, "");
        setBusy(true);
        try {
          if (!(await settled())) throw new Error(t("host.badPhoto"));
          await send(room.code, before, draft, signal);
          if (!signal.aborted) element.close();
        } catch (error) {
          if (signal.aborted) return;
          setText(problem, Object(error).message);
          setBusy(false);
        }
      }
      form.addEventListener("submit", submit, { signal });
      setText(problem, "");
      setBusy(false);
      fields.replaceChildren(...sections);
      element.showModal();
    },
    /** @param {import("../screen.js").Scene} scene */
    draw(scene) {
      series.hidden = !isMidSeries(scene.room);
      if (!mayConfigure(scene)) element.close();
    },
  };
}

/**
 * @param {Pick<import("../../../net/protocol.js").WireRoom, "settings" | "size" | "capacity">} room
 * @returns {Terms}
 */
function termsOf({ settings, size, capacity }) {
  // The server leaves `off_record` out while it is false.
  return { off_record: false, ...settings, size, capacity };
}

/**
 * Settles once the room shows the changes, or rejects with a sentence.
 * @param {Connection} connection
 * @param {Partial<Terms>} changes
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function configure(connection, changes, signal) {
  const listening = new AbortController();
  /** @type {Promise<void>} */
  const answer = new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ reason) => reject(new Error(reason));
    if (signal.aborted) return fail(t("api.cancelled"));
    if (connection.status !== "online") return fail(t("host.offline"));
    const ref = connection.request({ type: "configure", ...changes });
    setTimeout(fail, ANSWER_TIMEOUT_MS, t("host.noAnswer"));
    /** @param {import("../../../net/protocol.js").ServerMessage} message */
    function hear(message) {
      if (message.type === "error" && message.ref === ref) fail(message.message);
      if (message.type !== "room") return;
      const shown = Object(termsOf(message));
      if (Object.entries(changes).every(([key, value]) => shown[key] === value)) resolve();
    }
    connection.on("message", hear, listening.signal);
  });
  return answer.finally(() => listening.abort());
}
