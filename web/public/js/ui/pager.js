import { t } from "../i18n/index.js";
import { button, h, setText } from "./dom.js";

/**
 * Previous and Next, for a list that is read a page at a time.
 * @param {string} label
 * @param {(step: -1 | 1) => void} turn
 */
export function pager(label, turn) {
  const previous = button(t("watch.previous"), () => turn(-1));
  const next = button(t("watch.next"), () => turn(1));
  const place = h("span");
  const element = h(
    "nav",
    { class: "pager", "aria-label": label, hidden: "" },
    previous,
    place,
    next,
  );
  return {
    element,
    /**
     * @param {number} page From 0.
     * @param {number} pages
     */
    show(page, pages) {
      element.hidden = pages < 2 && page === 0;
      [previous.disabled, next.disabled] = [page === 0, page + 1 >= pages];
      setText(place, t("watch.page", { page: page + 1, pages }));
    },
  };
}
