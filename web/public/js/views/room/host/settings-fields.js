/** The fields of the host's dialog, which edit a draft of the settings. */
import { t } from "../../../i18n/index.js";
import { isPhoto, pictureUrl } from "../../../pictures/catalogue.js";
import { PHOTO_TYPES, preparePhoto } from "../../../pictures/photo.js";
import { picturePicker } from "../../../pictures/picker.js";
import { spanText } from "../../../race/terms.js";
import { anySizePicker } from "../../../ui/any-size-picker.js";
import { h, section, setText } from "../../../ui/dom.js";
import { switchField } from "../../../ui/fields.js";
import { shufflePicker } from "../../../ui/shuffle-picker.js";

/**
 * @typedef {import("../../../net/protocol.js").Settings & { size: string, capacity: number }} Terms
 * @typedef {{ terms: Terms, photo: File | null }} Draft A photo goes before `terms.picture`.
 * @typedef {{ terms: Pick<Terms, "size" | "shuffle" | "picture" | "listed" | "off_record">, photo: File | null }} BoardDraft
 *
 * @typedef {object} Hints What is said of photos and listing.
 * @property {string} photo
 * @property {string} noPhoto While it is listed.
 * @property {string} listed
 * @property {string} noListing While it has a photo.
 */

const THUMBNAIL_SIDE = 192;
const FINISH_WINDOWS_MS = [10, 30, 60, 120, 300, 600, 1800, 3600].map((s) => s * 1000);

/**
 * @param {number} first
 * @param {number} last
 */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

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
 */
export function settingsFields(draft, onceListed, signal) {
  const { terms } = draft;
  const hints = {
    photo: onceListed || terms.listed ? t("host.photoOnceListed") : t("host.photoHint"),
    noPhoto: t("host.noPhotoWhenListed"),
    listed: t("host.listedHint"),
    noListing: t("host.noListingWithPhoto"),
  };
  const fields = RULES.map(({ key, label, values, name }) =>
    numberChoice(t(label), { values, name, value: terms[key] }, (value) => {
      terms[key] = value;
    }),
  );
  const rules = [
    h("div", { class: "rule-fields" }, ...fields),
    h("p", { class: "hint" }, t("host.finishWindowHint")),
  ];
  return boardFields(draft, { hints, rules }, signal);
}

/**
 * The fields that rooms and tournaments share, around the rules of either.
 * @param {BoardDraft} draft Changed in place.
 * @param {{ hints: Hints, rules: HTMLElement[] }} own
 * @param {AbortSignal} signal
 * @returns {{ sections: HTMLElement[], settled: () => Promise<boolean> }} `settled` waits for a
 *   photo that is being read, and says whether it could be.
 */
export function boardFields(draft, { hints, rules }, signal) {
  const { terms } = draft;
  /** Counts choices, so that a slow photo never replaces a later choice. */
  let latest = 0;
  let reading = Promise.resolve(true);

  const file = h("input", { type: "file", accept: PHOTO_TYPES });
  const thumbnail = h("span", { class: "thumbnail own-photo", "aria-hidden": "true" });
  const note = h("p", { class: "hint", role: "status" });
  const { element: listedField, box: listed, hint: listedHint } = switchField(t("host.listed"));
  const { element: offRecordField, box: offRecord } = switchField(
    t("room.offRecord"),
    t("host.offRecordHint"),
  );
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
    const hasPhoto = !!draft.photo || isPhoto(terms.picture);
    listed.disabled = hasPhoto || !!terms.off_record;
    file.disabled = terms.listed;
    const hint = terms.listed ? hints.noPhoto : hints.photo;
    note.className = problem ? "problem" : "hint";
    setText(note, problem || hint);
    const obstacle = hasPhoto ? hints.noListing : t("host.noListingOffRecord");
    setText(listedHint, listed.disabled ? obstacle : hints.listed);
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
  offRecord.checked = !!terms.off_record;
  offRecord.addEventListener("change", () => {
    terms.off_record = offRecord.checked;
    terms.listed &&= !offRecord.checked;
    listed.checked = terms.listed;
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
  // A tournament cannot be off the record.
  const switches = "off_record" in terms ? [listedField, offRecordField] : [listedField];
  const sections = [
    section(t("picture.label"), picker.element, note),
    section(t("host.size"), anySizePicker(set("size")).element),
    section(t("shuffle.label"), shufflePicker(set("shuffle")).element),
    section(t("host.rules"), ...rules, ...switches),
  ];
  return { sections, settled: () => reading };
}

/**
 * A labelled choice among numbers.
 * @param {string} label
 * @param {{ values: number[], name: (value: number) => string, value: number }} choices
 * @param {(value: number) => void} onChange
 */
export function numberChoice(label, { values, name, value }, onChange) {
  // A room made by a program may have a value that is not on offer.
  const offered = [...new Set([...values, value])].sort((a, b) => a - b);
  const options = offered.map((each) => h("option", { value: `${each}` }, name(each)));
  const select = h("select", { "aria-label": label }, ...options);
  select.value = `${value}`;
  select.addEventListener("change", () => onChange(Number(select.value)));
  return h("label", { class: "field" }, label, select);
}
