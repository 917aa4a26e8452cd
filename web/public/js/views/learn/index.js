import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { h } from "../../ui/dom.js";
import { demo } from "./demo.js";
import { BIGGER, LESSONS, SWAPPED } from "./lessons.js";

const FIRST_PUZZLE = "practice?size=3x3&shuffle=walk:20&picture=fox&mode=single&numbers=on";

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, signal }) {
  document.title = t("preview.learnTitle");
  const intro = h("header", {}, h("h1", {}, t("learn.title")), h("p", {}, t("learn.intro")));
  const cards = [
    ...LESSONS.map((lesson, index) => card(lesson, `${index + 1}`, signal)),
    card(SWAPPED, "?", signal),
  ];
  const next = h(
    "section",
    { class: "learn-note" },
    h("h2", {}, t("learn.yourTurn")),
    h("p", {}, t("learn.pictures")),
    h("a", { class: "button primary", href: appUrl(FIRST_PUZZLE) }, t("learn.tryOne")),
  );
  const bigger = [
    h(
      "section",
      { class: "learn-note" },
      h("h2", {}, t("learn.bigger")),
      h("p", {}, t("learn.nothingNew")),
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
  const title = h("h2", {}, h("span", { "aria-hidden": "true" }, mark), t(lesson.title));
  const attributes = { class: "card lesson", "aria-label": t(lesson.title) };
  return h("section", attributes, title, h("p", {}, t(lesson.text)), board, controls);
}
