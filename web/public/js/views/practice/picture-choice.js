import { t } from "../../i18n/index.js";
import { deviceStore } from "../../lib/storage.js";
import { NUMBERS, pictureUrl } from "../../pictures/catalogue.js";
import { PHOTO_TYPES, preparePhoto } from "../../pictures/photo.js";
import { picturePicker } from "../../pictures/picker.js";
import { h, setText } from "../../ui/dom.js";
import { keepPhoto, keptPhoto } from "./kept-photo.js";
import { onDeliberatePaste } from "./paste.js";

/** The photo is kept whole, and each board crops it to its own shape. */
const PHOTO_SIDE = 1600;
const TEXT_FILE = /\.(txt|csv|tsv|json)$/i;

/**
 * The picture on the practice board: a built-in one, or a photo that never leaves the tab.
 * @param {object} options
 * @param {(url: string | null) => void} options.onChange
 * @param {() => void} options.onPick Called when a change is the player's own.
 * @param {() => void} options.onProblem Called when `element` has a problem to show.
 * @param {(file: File) => void} options.onText Takes a dropped file that is meant as text.
 * @param {AbortSignal} options.signal
 */
export function pictureChoice({ onChange, onPick, onProblem, onText, signal }) {
  const id = deviceStore.text("practice.picture") ?? NUMBERS;
  let photoUrl = "";
  /** Counts choices, so that a slow photo never replaces a later choice. */
  let latest = 0;

  const input = h("input", { type: "file", accept: PHOTO_TYPES });
  const thumbnail = h("span", { class: "thumbnail own-photo", "aria-hidden": "true" });
  const extra = h("label", { class: "picture-choice" }, input, thumbnail, t("photo.yours"));
  const note = h("p", { role: "status" });
  const picker = picturePicker({
    value: NUMBERS,
    onChange(picked) {
      useBuiltIn(picked);
      onPick();
    },
    extra,
  });

  /** @param {string} [problem] */
  function say(problem) {
    note.className = problem ? "problem" : "hint";
    setText(note, problem ?? t("photo.dropOrPaste"));
  }

  /** @param {Blob | string} choice A photo, or the id of a built-in picture. */
  function show(choice) {
    const isPhoto = choice instanceof Blob;
    URL.revokeObjectURL(photoUrl);
    photoUrl = isPhoto ? URL.createObjectURL(choice) : "";
    thumbnail.replaceChildren(isPhoto ? h("img", { src: photoUrl, alt: "" }) : "+");
    picker.set(isPhoto ? "" : choice);
    say();
    onChange(isPhoto ? photoUrl : pictureUrl(choice));
  }

  /** @param {string} picked */
  function useBuiltIn(picked) {
    latest += 1;
    deviceStore.set("practice.picture", picked);
    keepPhoto(null);
    show(picked);
  }

  /** @param {File} file */
  async function usePhoto(file) {
    const turn = ++latest;
    setText(note, t("photo.preparing"));
    const photo = await preparePhoto(file, { maxSide: PHOTO_SIDE }).catch((error) => error);
    const bytes = photo instanceof Blob && new Uint8Array(await photo.arrayBuffer());
    if (turn !== latest || signal.aborted) return;
    if (bytes) {
      keepPhoto(bytes);
      show(photo);
      onPick();
    } else {
      say(photo.message);
      onProblem();
    }
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receive(event, data) {
    const file = data?.files[0];
    if (!data || !file) return;
    // Cells copied from a spreadsheet come with a picture of themselves, and are meant as a board.
    if (event.type === "paste" && data.getData("text/plain").includes("\t")) return;
    event.preventDefault();
    if (TEXT_FILE.test(file.name)) onText(file);
    else usePhoto(file);
  }

  input.addEventListener("change", () => {
    if (input.files?.length) usePhoto(input.files[0]);
    input.value = "";
  });
  /** @param {DragEvent} event */
  function allowDrop(event) {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  }
  document.addEventListener("dragover", allowDrop, { signal });
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
  onDeliberatePaste((event) => receive(event, event.clipboardData), signal);
  signal.addEventListener("abort", () => URL.revokeObjectURL(photoUrl));

  show(keptPhoto() ?? (pictureUrl(id) ? id : NUMBERS));
  const element = h("div", { class: "practice-pictures" }, picker.element, note);
  return { element, use: useBuiltIn };
}
