import { appUrl } from "../../lib/urls.js";
import { h } from "../../ui/dom.js";
import { demo } from "./demo.js";
import { BIGGER, LESSONS, SWAPPED } from "./lessons.js";

const FIRST_PUZZLE = "practice?size=3x3&shuffle=walk:20&picture=fox&mode=single&numbers=on";

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, signal }) {
  document.title = "How to solve it · Tilerace";
  const intro = h(
    "header",
    {},
    h("h1", {}, "How to solve it"),
    h(
      "p",
      {},
      "Finish the top row, then the left column. There is just one trick to learn, and it works on every size. Watch the ringed tiles: they turn orange when they are home.",
    ),
  );
  const cards = [
    ...LESSONS.map((lesson, index) => card(lesson, `${index + 1}`, signal)),
    card(SWAPPED, "?", signal),
  ];
  const next = h(
    "section",
    { class: "learn-note" },
    h("h2", {}, "Your turn"),
    h("p", {}, "A picture is solved the same way. The numbers on it say which piece is which."),
    h("a", { class: "button primary", href: appUrl(FIRST_PUZZLE) }, "Try an easy one"),
  );
  const bigger = [
    h(
      "section",
      { class: "learn-note" },
      h("h2", {}, "Bigger boards"),
      h("p", {}, "There is nothing new to learn: just more rows, and then more columns."),
    ),
    ...BIGGER.map((lesson, index) => card(lesson, `${LESSONS.length + index + 1}`, signal)),
  ];
  root.replaceChildren(h("article", { class: "learn" }, intro, ...cards, next, ...bigger));
}

/**
 * @param {import("./lessons.js").Lesson} lesson
 * @param {string} mark
 * @param {AbortSignal} signal
 */
function card(lesson, mark, signal) {
  const { board, controls } = demo(lesson, signal);
  const title = h("h2", {}, h("span", { "aria-hidden": "true" }, mark), lesson.title);
  const attributes = { class: "card lesson", "aria-label": lesson.title };
  return h("section", attributes, title, h("p", {}, lesson.text), board, controls);
}
