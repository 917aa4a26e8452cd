import { h } from "../../ui/dom.js";
import { setSentence } from "../../ui/sentences.js";
import { standingsList } from "../room/result/standings.js";
import { headline, latestResult } from "../room/result/wording.js";
import { headToHead, seriesScore } from "../room/score.js";

/**
 * The last race's times, in the hud's place until the next countdown, whoever has left meanwhile.
 * @returns {import("../room/screen.js").Part}
 */
export function lastTimes() {
  const [title, score, list] = [h("h1"), h("p", { class: "result-score" }), standingsList()];
  const element = h("section", { class: "last-times" }, title, score, list.element);
  return {
    element,
    draw(scene) {
      const result = latestResult(scene);
      element.hidden = !result;
      if (!result) return;
      element.style.setProperty("--rows", `${result.standings.length}`);
      setSentence(title, headline(scene));
      setSentence(score, seriesScore(scene.room) || headToHead(scene));
      list.draw(scene);
    },
  };
}
