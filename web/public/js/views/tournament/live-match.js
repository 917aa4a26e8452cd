import { t } from "../../i18n/index.js";
import { busyInRaces, PACES } from "../../race/busy-spell.js";
import { liveScenes } from "../../race/scene.js";
import { onSecondSocket } from "../../session/side.js";
import { isDeserted, watchForCallOff, watchInTurn } from "../../tournament/featured.js";
import { h, setText } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { setSentence } from "../../ui/sentences.js";
import { headline } from "../room/result/wording.js";
import { seriesScore } from "../room/score.js";
import { gallery } from "../room/stage/gallery.js";
import { clockMs } from "../room/stage/hud.js";
import { raceStatus } from "../room/wording.js";

/**
 * One match's boards. It watches on a socket of its own, so that the tab's is free for a seat.
 * @param {import("../../router.js").ViewContext} main
 * @param {Parameters<typeof watchInTurn>[1]} wanted
 * @returns {import("./types.js").Part & { isCalledOff: () => boolean }}
 */
export function liveMatch(main, wanted) {
  const context = onSecondSocket(main);
  const { presence, signal } = context;
  const currentScene = liveScenes(context);
  const boards = gallery(signal);
  const clock = h("b", { role: "timer", translate: "no" }, formatTime(0));
  const [status, score] = [h("p", {}, t("tv.tuning")), h("p")];
  const stage = h("div", { class: "live-match-boards", "data-role": "spectator" }, boards.element);
  const header = h("header", {}, clock, h("div", {}, score, status));
  const element = h(
    "section",
    { class: "live-match", "aria-label": t("tournament.liveMatch") },
    header,
    stage,
  );

  const isCalledOff = watchForCallOff(presence, signal);
  const redraw = frameLoop(() => {
    element.classList.toggle("called-off", isCalledOff());
    if (isCalledOff()) {
      setSentence(score, "");
      setSentence(status, t("tournament.raceCalledOff"));
    }
    // The last picture stays up when its racers go, and between two rooms.
    const scene = currentScene();
    if (!scene || isDeserted(scene.room)) return false;
    const ms = clockMs(scene);
    if (ms !== null) setText(clock, formatTime(ms));
    setSentence(score, seriesScore(scene.room));
    setSentence(status, scene.phase === "over" ? headline(scene) : raceStatus(scene));
    boards.draw(scene);
    return scene.moving;
  }, signal);
  presence.on("change", redraw, signal);
  busyInRaces(context, PACES.tv);
  return { element, isCalledOff, draw: watchInTurn(presence, wanted, signal) };
}
