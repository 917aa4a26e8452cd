import { t } from "../../i18n/index.js";
import {
  BLINDFOLD,
  FEWEST,
  MAX_MARATHON,
  MIN_MARATHON,
  marathonLength,
  RELAY,
  SINGLE,
} from "../../practice/plan.js";
import { anySizePicker } from "../../ui/any-size-picker.js";
import { countField } from "../../ui/count-field.js";
import { h, section, setText } from "../../ui/dom.js";
import { segmented } from "../../ui/segmented.js";
import { shufflePicker } from "../../ui/shuffle-picker.js";
import { sheet } from "./parts.js";
import { MODE_NAMES } from "./wording.js";

/** @import { Table } from "./table.js" */

const MARATHON = "marathon";
const FIRST_MARATHON_LENGTH = 5;
/** @type {Map<string, import("../../i18n/index.js").Key>} */
const ABOUT = new Map([
  [SINGLE, "practice.aboutSingle"],
  [RELAY, "practice.aboutRelay"],
  [BLINDFOLD, "practice.aboutBlindfold"],
  [FEWEST, "practice.aboutFewest"],
]);

/**
 * @param {Table} table
 * @param {HTMLElement} pictures
 */
export function optionsDialog(table, pictures) {
  const element = sheet(t("practice.puzzle"));
  const [header] = element.children;

  /** The fields are made afresh, so they hold what is chosen and nothing that was refused. */
  function show() {
    if (element.open) return;
    const { size, shuffle, mode } = table.chosen;
    const sizes = anySizePicker({ value: size, onChange: (size) => table.choose({ size }) });
    const shuffles = shufflePicker({
      value: shuffle,
      onChange: (shuffle) => table.choose({ shuffle }),
    });
    element.replaceChildren(
      header,
      sizes.element,
      section(t("picture.label"), pictures),
      section(t("shuffle.label"), shuffles.element),
      section(t("practice.mode"), ...modePicker(mode, (mode) => table.choose({ mode }))),
    );
    element.showModal();
  }

  return { element, show };
}

/**
 * @param {string} initial
 * @param {(mode: string) => void} onChange
 */
function modePicker(initial, onChange) {
  let boards = marathonLength(initial) ?? FIRST_MARATHON_LENGTH;
  const hint = h("p", { class: "hint" });
  const length = countField({
    label: t("practice.marathonLength"),
    min: MIN_MARATHON,
    max: MAX_MARATHON,
    onChange(count) {
      boards = count;
      pick(MARATHON);
    },
  });
  /** @type {[string, string][]} */
  const choices = [SINGLE, RELAY, MARATHON, BLINDFOLD, FEWEST].map((kind) => [
    kind,
    t(MODE_NAMES.get(kind) ?? "practice.marathon"),
  ]);
  const kinds = segmented(t("practice.mode"), choices, pick);
  kinds.element.classList.add("practice-modes");

  /** @param {string} kind */
  function show(kind) {
    kinds.set(kind);
    length.set(boards);
    length.element.hidden = kind !== MARATHON;
    hint.hidden = kind === MARATHON;
    setText(hint, t(ABOUT.get(kind) ?? "practice.aboutSingle"));
  }

  /** @param {string} kind */
  function pick(kind) {
    show(kind);
    onChange(kind === MARATHON ? `${MARATHON}:${boards}` : kind);
  }

  show(marathonLength(initial) ? MARATHON : initial);
  return [kinds.element, hint, length.element];
}
