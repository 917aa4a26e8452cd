import { t } from "../../../i18n/index.js";
import { ApiError } from "../../../net/api.js";
import { fetchAnalysis, optimalText, percent, waitText } from "../../../replay/analysis.js";
import { h } from "../../../ui/dom.js";

/**
 * The optimal length, as a figure of the result. It is an extra, so a failure shows as a dash.
 * @param {AbortSignal} signal
 */
export function optimalFigure(signal) {
  const value = h("dd", {}, "–");
  const element = h("div", {}, h("dt", {}, t("result.optimal")), value);
  /** @type {string | null} */
  let shownRace = null;
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());

  /**
   * @param {Node | string} content
   * @param {string} [title]
   */
  function show(content, title = "") {
    value.replaceChildren(content);
    element.title = title;
  }

  /** @param {number | null} tables */
  function showWait(tables) {
    show(h("small", {}, tables === null ? "…" : `${percent(tables)}…`), waitText(tables));
  }

  /**
   * @param {string} race
   * @param {AbortSignal} wanted
   */
  async function ask(race, wanted) {
    showWait(null);
    try {
      const { best } = await fetchAnalysis(race, showWait, wanted);
      const text = optimalText(best);
      show(best.optimal ? text : h("small", {}, text), t("result.optimalHint"));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!wanted.aborted) show("–");
    }
  }

  return {
    element,
    /** @param {string | null} race A saved one; null drops the question at once. */
    follow(race) {
      if (race === shownRace) return;
      shownRace = race;
      asking.abort();
      asking = new AbortController();
      if (race) ask(race, asking.signal);
      else show("–");
    },
  };
}
