import { pictureUrl } from "../../pictures/catalogue.js";
import { goalView } from "../../pictures/goal.js";
import { button, h, setText } from "../../ui/dom.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { track } from "./track.js";
import { raceStatus } from "./wording.js";

/** @import { Actions, Part, Scene } from "./screen.js" */

const CONFIRM_WITHIN_MS = 3000;

/**
 * The clock, what is going on, the progress track, and the goal of a picture race.
 * @param {Actions} actions
 * @returns {Part}
 */
export function hud(actions) {
  const label = h("span");
  const audience = h("span", { class: "hud-audience" });
  const clock = h("p", { class: "clock", role: "timer" });
  const status = h("p", { class: "hud-status" });
  const lanes = track();
  const goal = goalView();

  // Resigning takes two presses, because the button is within reach of a racing hand.
  let confirmUntil = 0;
  const resign = button("Resign", onResign, "quiet");
  function onResign() {
    if (performance.now() < confirmUntil) actions.resign();
    else confirmUntil = performance.now() + CONFIRM_WITHIN_MS;
  }

  const heading = h("h1", { class: "hud-label" }, label, audience);
  const top = h("div", { class: "hud-top" }, heading, resign);
  return {
    element: h("section", { class: "hud" }, top, clock, status, lanes.element, goal.element),
    draw(scene) {
      const { room, racer, now } = scene;
      const role = room.mine ? `Race ${Math.max(1, room.round)}` : "Watching";
      setText(label, `${formatSize(room.sizeName)} · ${role}`);
      setText(audience, room.mine && room.spectators ? ` · ${room.spectators} watching` : "");
      setText(clock, formatTime(clockMs(scene)));
      clock.classList.toggle("running-clock", racer.isRacing && !racer.attempt?.solved);
      setText(status, raceStatus(scene));
      resign.hidden = !racer.isRacing || !!racer.attempt?.solved;
      if (resign.hidden) confirmUntil = 0;
      setText(resign, now < confirmUntil ? "Really resign?" : "Resign");
      lanes.draw(scene);
      goal.show(pictureUrl(room.settings.picture), room.size);
    },
  };
}

/**
 * The clock stops on the solving move, and the server's time then replaces the page's.
 * @param {Scene} scene
 */
function clockMs({ room, phase, now, racer }) {
  if (room.mine?.time_ms) return room.mine.time_ms;
  if (phase === "over") return room.result?.standings[0]?.time_ms ?? 0;
  if (racer.isRacing && racer.attempt?.solved) return racer.attempt.timeMs;
  return phase === "racing" ? now - (room.goAt ?? now) : 0;
}
