import { formatNumber, t } from "../../../i18n/index.js";
import { h, setText } from "../../../ui/dom.js";
import { formatPlace, formatTime, formatTps } from "../../../ui/format.js";
import { sentences, setSentence } from "../../../ui/sentences.js";
import { progressText } from "../wording.js";
import { optimalFigure } from "./optimal-figure.js";
import { heldText, isHeld, recordText } from "./record.js";
import * as say from "./wording.js";

/** @import { Part, Scene } from "../screen.js" */

const CONFETTI_PIECES = 14;

/**
 * The race as it went for this player, or for a spectator the winner: place, time and figures.
 * @param {AbortSignal} signal
 * @returns {Part & { hide: () => void }}
 */
export function hero(signal) {
  const place = h("span", { class: "result-place" });
  const title = h("h1");
  const [time, margin, moves, tps] = [
    t("result.time"),
    t("result.margin"),
    t("result.moves"),
    t("result.tps"),
  ].map(figure);
  const best = h("p", { class: "result-best" });
  const optimal = optimalFigure(signal);
  const record = h("p", { class: "result-record", role: "status" });
  const held = h("p", { class: "result-note" });
  const late = h("p", { class: "result-note" });
  const figures = [margin, moves, optimal, tps].map((one) => one.element);
  const large = h("div", { class: "result-time" }, h("dl", {}, time.element), confetti());
  const small = h("dl", { class: "result-figures" }, ...figures);
  const element = h(
    "header",
    { class: "result-hero" },
    h("div", { class: "result-headline" }, place, title),
    large,
    best,
    small,
    record,
    held,
    late,
  );

  /**
   * @param {say.Racer} racer
   * @param {say.Racer[]} all
   * @param {boolean} isFinal Until then the margin keeps its place, since one may yet come.
   */
  function drawFigures(racer, all, isFinal) {
    const { time_ms, move_count } = racer;
    const isSolved = time_ms !== null;
    setText(time.name, isSolved ? t("result.time") : t("result.progress"));
    time.name.classList.toggle("visually-hidden", isSolved);
    const score = isSolved ? formatTime(time_ms, 3) : progressText(racer);
    setText(time.value, score);
    element.style.setProperty("--digits", `${score.length}`);
    element.classList.toggle("unsolved", !isSolved);
    const gap = say.margin(racer, all);
    setText(margin.value, gap ?? "–");
    margin.element.hidden = !gap && (isFinal || !isSolved);
    tps.element.hidden = !isSolved;
    setText(moves.value, formatNumber(move_count));
    setText(tps.value, formatTps(move_count, time_ms ?? 0));
  }

  /**
   * @param {Scene} scene
   * @param {say.Racer | undefined} own
   */
  function drawRecord(scene, own) {
    const [{ room }, result] = [scene, say.latestResult(scene)];
    const pending = room.rated ? t("result.ratingsPending") : "";
    setText(record, result ? recordText(result, own?.player.id) : pending);
    const rating = own && "rating" in own ? own.rating : null;
    record.classList.toggle("rated", !!rating);
    record.title = rating?.provisional ? t("result.provisionalHint") : "";
    optimal.element.hidden = own?.outcome !== "solved";
    optimal.follow(result?.saved && own?.outcome === "solved" ? result.race : null);
    setText(held, own && isHeld(own) ? sentences(t("result.yoursHeld"), heldText(own)) : "");
    setText(late, own ? say.latenessText(own, scene.racer.attempt) : "");
  }

  return {
    element,
    hide: () => optimal.follow(null),
    draw(scene) {
      const [all, own] = [say.standings(scene), say.ownStanding(scene)];
      const featured = own ?? all[0];
      if (!featured) return;
      // The headline is then about the series, and the time about its last race.
      const podium = say.latestResult(scene) && scene.room.podium;
      const inSeries = podium?.find(({ player }) => player.id === featured.player.id);
      const rank = own ? inSeries?.place : 1;
      const inRace = scene.room.kind === "solo" ? "" : say.placeText(featured, all);
      const badge = podium ? rank && formatPlace(rank) : inRace;
      setText(place, badge || "");
      place.hidden = !badge;
      element.classList.toggle("won", podium ? rank === 1 : say.isWinner(featured));
      setSentence(title, say.headline(scene));
      setText(best, say.bestText(featured, scene.room));
      const beaten = "best" in featured && typeof featured.best?.previous_ms === "number";
      element.classList.toggle("celebrates", beaten);
      // Without a time, only one's own progress is worth a figure, and not beside a walkover.
      const hasFigures = featured.time_ms !== null || (!!own && own.outcome !== "walkover");
      for (const part of [large, small]) part.hidden = !hasFigures;
      drawFigures(featured, all, !!say.latestResult(scene));
      drawRecord(scene, own);
    },
  };
}

/** @param {string} label */
function figure(label) {
  const [name, value] = [h("dt", {}, label), h("dd")];
  return { name, value, element: h("div", {}, name, value) };
}

/** Small tiles that burst from the time, once, when the hero has the class `celebrates`. */
function confetti() {
  const pieces = Array.from({ length: CONFETTI_PIECES }, (_, index) => {
    const piece = h("i", { "data-colour": `${index % 7}` });
    piece.style.setProperty("--turn", `${index / CONFETTI_PIECES}turn`);
    return piece;
  });
  return h("div", { class: "confetti", "aria-hidden": "true" }, ...pieces);
}
