import { t } from "../../i18n/index.js";
import { MAX_MARATHON, MIN_MARATHON, marathonLength, RELAY, SINGLE } from "../../practice/plan.js";
import { anySizePicker } from "../../ui/any-size-picker.js";
import { countField } from "../../ui/count-field.js";
import { h, section, setText } from "../../ui/dom.js";
import { segmented } from "../../ui/segmented.js";
import { shufflePicker } from "../../ui/shuffle-picker.js";
import { sheet } from "./parts.js";

/** @import { Session } from "./session.js" */

const MARATHON = "marathon";
const FIRST_MARATHON_LENGTH = 5;

/**
 * @param {Session} session
 * @param {HTMLElement} pictures
 */
export function optionsDialog(session, pictures) {
  const element = sheet(t("practice.puzzle"));
  const [header] = element.children;

  /** The fields are made afresh, so they hold what is chosen and nothing that was refused. */
  function show() {
    if (element.open) return;
    const { size, shuffle, mode } = session.chosen;
    const sizes = anySizePicker({ value: size, onChange: (size) => session.choose({ size }) });
    const shuffles = shufflePicker({
      value: shuffle,
      onChange: (shuffle) => session.choose({ shuffle }),
    });
    element.replaceChildren(
      header,
      sizes.element,
      section(t("picture.label"), pictures),
      section(t("practice.shuffle"), shuffles.element),
      section(t("practice.mode"), ...modePicker(mode, (mode) => session.choose({ mode }))),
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
  const choices = [
    [SINGLE, t("practice.single")],
    [RELAY, t("practice.relay")],
    [MARATHON, t("practice.marathon")],
  ];
  const kinds = segmented(t("practice.mode"), choices, pick);

  /** @param {string} kind */
  function show(kind) {
    kinds.set(kind);
    length.set(boards);
    length.element.hidden = kind !== MARATHON;
    hint.hidden = kind === MARATHON;
    setText(hint, kind === RELAY ? t("practice.aboutRelay") : t("practice.aboutSingle"));
  }

  /** @param {string} kind */
  function pick(kind) {
    show(kind);
    onChange(kind === MARATHON ? `${MARATHON}:${boards}` : kind);
  }

  show(marathonLength(initial) ? MARATHON : initial);
  return [kinds.element, hint, length.element];
}
