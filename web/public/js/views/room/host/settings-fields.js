/** The fields of the host's dialog, which edit a draft of the settings. */
import { t } from "../../../i18n/index.js";
import { isPhoto, pictureUrl } from "../../../pictures/catalogue.js";
import { PHOTO_TYPES, preparePhoto } from "../../../pictures/photo.js";
import { picturePicker } from "../../../pictures/picker.js";
import { anySizePicker } from "../../../ui/any-size-picker.js";
import { h, section, setText } from "../../../ui/dom.js";
import { shufflePicker } from "../../../ui/shuffle-picker.js";
import { spanText } from "../wording.js";

/**
 * @typedef {import("../../../net/protocol.js").Settings & { size: string, capacity: number }} Terms
 * @typedef {{ terms: Terms, photo: File | null }} Draft A photo goes before `terms.picture`.
 */

const THUMBNAIL_SIDE = 192;
const FINISH_WINDOWS_MS = [10, 30, 60, 120, 300, 600, 1800, 3600].map((s) => s * 1000);

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/**
 * @type {{ key: "capacity" | "first_to" | "inspection_ms" | "finish_window_ms",
 *   label: import("../../../i18n/index.js").Key, values: number[], name: (value: number) => string }[]}
 */
const RULES = [
  { key: "capacity", label: "host.seats", values: range(2, 16), name: String },
  {
    key: "first_to",
    label: "host.series",
    values: range(1, 99),
    name: (wins) => (wins === 1 ? t("host.noSeries") : t("host.firstTo", { count: wins })),
  },
  {
    key: "inspection_ms",
    label: "host.inspection",
    values: range(0, 15).map((s) => s * 1000),
    name: (ms) => (ms ? spanText(ms) : t("host.noInspection")),
  },
  {
    key: "finish_window_ms",
    label: "host.finishWindow",
    values: FINISH_WINDOWS_MS,
    name: spanText,
  },
];

/**
 * @param {Draft} draft Changed in place.
 * @param {boolean} onceListed Whether the room was listed earlier, and is not now.
 * @param {AbortSignal} signal
 * @returns {{ sections: HTMLElement[], settled: () => Promise<boolean> }} `settled` waits for a
 *   photo that is being read, and says whether it could be.
 */
export function settingsFields(draft, onceListed, signal) {
  const { terms } = draft;
  const photoHint = onceListed || terms.listed ? t("host.photoOnceListed") : t("host.photoHint");
  /** Counts choices, so that a slow photo never replaces a later choice. */
  let latest = 0;
  let reading = Promise.resolve(true);

  const file = h("input", { type: "file", accept: PHOTO_TYPES });
  const thumbnail = h("span", { class: "thumbnail own-photo", "aria-hidden": "true" });
  const note = h("p", { class: "hint", role: "status" });
  const listed = h("input", { type: "checkbox", role: "switch" });
  const listedHint = h("small");
  const picker = picturePicker({
    value: terms.picture,
    extra: h("label", { class: "picture-choice" }, file, thumbnail, t("room.photo")),
    onChange(id) {
      latest += 1;
      terms.picture = id;
      draft.photo = null;
      showPhoto(null);
    },
  });

  function explain(problem = "") {
    listed.disabled = !!draft.photo || isPhoto(terms.picture);
    file.disabled = terms.listed;
    const hint = terms.listed ? t("host.noPhotoWhenListed") : photoHint;
    note.className = problem ? "problem" : "hint";
    setText(note, problem || hint);
    setText(listedHint, listed.disabled ? t("host.noListingWithPhoto") : t("host.listedHint"));
  }

  /** @param {string | null} src */
  function showPhoto(src) {
    URL.revokeObjectURL(thumbnail.querySelector("img")?.src ?? "");
    thumbnail.replaceChildren(src ? h("img", { src, alt: "" }) : "+");
    explain();
  }

  /** @param {File} picked */
  async function readPhoto(picked) {
    const turn = ++latest;
    listed.disabled = true;
    setText(note, t("host.readingPhoto"));
    const small = await preparePhoto(picked, { maxSide: THUMBNAIL_SIDE }).catch((e) => e);
    reading = Promise.resolve(true);
    if (turn !== latest || signal.aborted) return true;
    if (!(small instanceof Blob)) {
      explain(small.message);
      return false;
    }
    draft.photo = picked;
    picker.set("");
    showPhoto(URL.createObjectURL(small));
    return true;
  }

  file.addEventListener("change", () => {
    if (file.files?.length) reading = readPhoto(file.files[0]);
    file.value = "";
  });
  listed.checked = terms.listed;
  listed.addEventListener("change", () => {
    terms.listed = listed.checked;
    explain();
  });
  signal.addEventListener("abort", () => showPhoto(null));
  showPhoto(isPhoto(terms.picture) ? pictureUrl(terms.picture) : null);

  const set = (/** @type {"size" | "shuffle"} */ key) => ({
    value: terms[key],
    onChange(/** @type {string} */ value) {
      terms[key] = value;
    },
  });
  const sections = [
    section(t("host.picture"), picker.element, note),
    section(t("host.size"), anySizePicker(set("size")).element),
    section(t("host.shuffle"), shufflePicker(set("shuffle")).element),
    section(
      t("host.rules"),
      h("div", { class: "rule-fields" }, ...RULES.map((rule) => ruleField(rule, terms))),
      h("p", { class: "hint" }, t("host.finishWindowHint")),
      h("label", { class: "setting" }, h("span", {}, t("host.listed"), " ", listedHint), listed),
    ),
  ];
  return { sections, settled: () => reading };
}

/**
 * @param {(typeof RULES)[number]} rule
 * @param {Terms} terms
 */
function ruleField({ key, label, values, name }, terms) {
  // A room made by a program may have a value that is not on offer.
  const offered = [...new Set([...values, terms[key]])].sort((a, b) => a - b);
  const options = offered.map((value) => h("option", { value: `${value}` }, name(value)));
  const select = h("select", { "aria-label": t(label) }, ...options);
  select.value = `${terms[key]}`;
  select.addEventListener("change", () => {
    terms[key] = Number(select.value);
  });
  return h("label", { class: "field" }, t(label), select);
}
