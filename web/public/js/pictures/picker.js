import { t } from "../i18n/index.js";
import { h } from "../ui/dom.js";
import { NUMBERS, PICTURES, pictureUrl } from "./catalogue.js";

let groups = 0;

/**
 * A thumbnail for each picture, as a radio group.
 * @param {object} options
 * @param {string} options.value An id. One that is not on offer leaves all unchecked.
 * @param {(id: string) => void} options.onChange
 * @param {HTMLElement} [options.extra] One more choice, which looks after itself.
 */
export function picturePicker({ value, onChange, extra }) {
  const name = `picture-${++groups}`;
  const element = h("div", {
    class: "picture-picker",
    role: "radiogroup",
    "aria-label": t("picture.label"),
  });
  const radios = [{ id: NUMBERS, title: t("picture.numbers") }, ...PICTURES].map(
    ({ id, title }) => {
      const radio = h("input", { type: "radio", name, value: id });
      radio.addEventListener("change", () => onChange(id));
      // A focused radio takes the arrow keys, which after a click are meant for the board.
      radio.addEventListener("click", ({ detail }) => {
        if (detail > 0 && !radio.closest("dialog")) radio.blur();
      });
      element.append(h("label", { class: "picture-choice" }, radio, thumbnail(id), title));
      return radio;
    },
  );
  if (extra) element.append(extra);

  /** @param {string} id */
  function set(id) {
    for (const radio of radios) radio.checked = radio.value === id;
  }
  set(value);
  return { element, set };
}

/** @param {string} id */
function thumbnail(id) {
  const src = pictureUrl(id);
  if (src) return h("img", { class: "thumbnail", loading: "lazy", alt: "", src });
  const tiles = [..."123"].map((face) => h("span", {}, face));
  const attributes = { class: "thumbnail numbered", "aria-hidden": "true", translate: "no" };
  return h("span", attributes, ...tiles);
}
