/** The host's dialog for a room's settings, and the line that tells everyone what they are. */
import { PICTURES } from "../../pictures/catalogue.js";
import { picturePicker } from "../../pictures/picker.js";
import { anySizePicker } from "../../ui/any-size-picker.js";
import { button, h, setText } from "../../ui/dom.js";
import { formatSize } from "../../ui/format.js";
import { shuffleName, shufflePicker } from "../../ui/shuffle-picker.js";

/** @import { RoomState } from "../../race/room-state.js" */
/** @import { Scene } from "./screen.js" */

/**
 * @typedef {"size" | "picture" | "shuffle"} Key
 * @typedef {(options: { value: string, onChange: (value: string) => void }) =>
 *   { element: HTMLElement }} Picker
 */

/** @type {{ key: Key, title: string, picker: Picker }[]} Each key is a field of `configure`. */
const FIELDS = [
  { key: "picture", title: "Picture", picker: picturePicker },
  { key: "size", title: "Size", picker: anySizePicker },
  { key: "shuffle", title: "Shuffle", picker: shufflePicker },
];

/** @param {RoomState} room */
function settingsOf(room) {
  return { ...room.settings, size: room.sizeName };
}

/**
 * "3×3 · Fox · Gentle shuffle"
 * @param {RoomState} room
 */
export function describeSettings(room) {
  const { size, picture, shuffle } = settingsOf(room);
  const title = PICTURES.find(({ id }) => id === picture)?.title ?? "Numbers";
  return `${formatSize(size)} · ${title} · ${shuffleName(shuffle)} shuffle`;
}

/** @param {Scene} scene */
export function mayConfigure({ room, phase }) {
  return !!room.mine && room.host === room.you && (phase === "waiting" || phase === "over");
}

/**
 * Changes are sent together on Save, since each `configure` makes everyone unready. The dialog
 * stays open until the room shows them, so a refusal has somewhere to appear.
 * @param {import("../../net/connection.js").Connection} connection
 * @param {AbortSignal} signal
 */
export function hostSettings(connection, signal) {
  /** @type {Partial<Record<Key, string>>} */
  let changes = {};
  /** @type {number | null} Of the `configure` that awaits its answer. */
  let ref = null;

  const title = h("h2", { id: "host-settings-title" }, "Room settings");
  const fields = h("div", { class: "host-fields" });
  const problem = h("p", { class: "problem", role: "alert" });
  const cancel = button("Cancel", () => element.close());
  const save = h("button", { class: "button primary" }, "Save");
  const footer = h("footer", {}, problem, h("div", { class: "actions" }, cancel, save));
  const form = h("form", {}, title, fields, footer);
  const attributes = { class: "dialog host-settings", "aria-labelledby": title.id };
  const element = h("dialog", attributes, form);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (Object.keys(changes).length === 0) element.close();
    else if (connection.status !== "online") fail("You are offline. Save again once reconnected.");
    else ref = connection.request({ type: "configure", ...changes });
  });
  connection.on(
    "message",
    (message) => {
      if (message.type === "error" && message.ref === ref) fail(message.message);
    },
    signal,
  );

  /** @param {string} reason */
  function fail(reason) {
    ref = null;
    setText(problem, reason);
  }

  /**
   * @param {(typeof FIELDS)[number]} field
   * @param {string} value
   */
  function section({ key, title, picker }, value) {
    const onChange = (/** @type {string} */ picked) => {
      if (picked === value) delete changes[key];
      else changes[key] = picked;
      ref = null;
    };
    return h("section", {}, h("h3", {}, title), picker({ value, onChange }).element);
  }

  return {
    element,
    /** @param {RoomState} room */
    open(room) {
      changes = {};
      fail("");
      fields.replaceChildren(...FIELDS.map((field) => section(field, settingsOf(room)[field.key])));
      element.showModal();
    },
    /** @param {Scene} scene */
    draw(scene) {
      if (!element.open) return;
      const settings = settingsOf(scene.room);
      const taken = FIELDS.every(({ key }) => !(key in changes) || changes[key] === settings[key]);
      if ((ref !== null && taken) || !mayConfigure(scene)) element.close();
    },
  };
}
