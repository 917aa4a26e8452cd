import { t } from "../../../i18n/index.js";
import { pictureUrl } from "../../../pictures/catalogue.js";
import { goalView } from "../../../pictures/goal.js";
import { isSpectating } from "../../../race/scene.js";
import { h, setText } from "../../../ui/dom.js";
import { formatSize, formatTime } from "../../../ui/format.js";
import { setSentence } from "../../../ui/sentences.js";
import { elementsOf } from "../parts.js";
import { headline } from "../result/wording.js";
import { headToHead, seriesScore } from "../score.js";
import { raceStatus } from "../wording.js";
import { track } from "./track.js";

/** @import { Part, Scene } from "../screen.js" */

/**
 * The clock, what is going on, the score, the progress track, and the goal of a picture race.
 * @param {AbortSignal} signal
 * @param {Part[]} [buttons] They stand beside its heading.
 * @returns {Part}
 */
export function hud(signal, buttons = []) {
  const label = h("span");
  const audience = h("span", { class: "hud-audience" });
  const clock = h("p", { class: "clock", role: "timer", translate: "no" });
  const status = h("p", {});
  const score = h("p", { class: "hud-score" });
  const lanes = track(signal);
  const goal = goalView();
  let shownMs = 0;

  const heading = h("h1", { class: "hud-label" }, label, audience);
  const top = h("div", { class: "hud-top" }, heading, ...elementsOf(buttons));
  const lines = h("div", { class: "hud-lines" }, score, status);
  return {
    element: h("section", { class: "hud" }, top, clock, lines, lanes.element, goal.element),
    draw(scene) {
      const { room, racer, phase } = scene;
      const sitsOut = room.mine && phase !== "over" && isSpectating(scene);
      const role = sitsOut ? t("stage.sittingOut") : roundLabel(scene);
      setText(label, [formatSize(room.sizeName), role].filter(Boolean).join(" · "));
      const count = room.spectators;
      setText(audience, count ? ` · ${t("room.watching", { count })}` : "");
      shownMs = clockMs(scene) ?? shownMs;
      const isRunning = racer.isRacing && !racer.attempt?.solved;
      setText(clock, formatTime(shownMs));
      clock.classList.toggle("running-clock", isRunning);
      setSentence(status, phase === "over" ? headline(scene) : raceStatus(scene));
      status.classList.toggle("hud-won", isRunning && room.isLastIn);
      setSentence(score, seriesScore(room) || headToHead(scene));
      for (const part of [lanes, ...buttons]) part.draw(scene);
      goal.show(pictureUrl(room.settings.picture), room.size);
    },
  };
}

/**
 * The clock stops on the solving move, and the server's time then replaces the page's. After a
 * race that nobody solved it is null, and stays where it was.
 * @param {Scene} scene
 */
export function clockMs({ room, phase, now, racer }) {
  if (room.mine?.time_ms) return room.mine.time_ms;
  if (phase === "over") return room.result?.standings[0]?.time_ms ?? null;
  if (racer.isRacing && racer.attempt?.solved) return racer.attempt.timeMs;
  return phase === "racing" ? now - (room.goAt ?? now) : 0;
}

/** @param {Scene} scene */
function roundLabel({ room: { tournament, round, kind, challenge, mine }, isDaily }) {
  if (challenge) return isDaily === undefined ? "" : t(isDaily ? "daily.name" : "challenge.name");
  if (kind === "solo") return t("solo.title");
  if (!tournament) return t("stage.round", { round: Math.max(1, round) });
  // A bracket's rounds go by names, which the room does not know.
  if (!tournament.heat) return t("tournament.match");
  // A stream names the round above the stage, where it may be a qualifier.
  return mine ? t("tournament.round", { round: tournament.round }) : t("tournament.aHeat");
}
