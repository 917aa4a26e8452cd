import { formatNumber, t } from "../../i18n/index.js";
import { SPEEDS } from "../../replay/playhead.js";
import { button, h } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";

/**
 * The scrubber, the buttons and the speed.
 * @param {import("./screen.js").Controls} controls
 * @returns {{ element: HTMLElement, draw: (scene: { now: number }) => void }}
 */
export function transport({ playhead, changed }) {
  const endMs = playhead.timeline.end.ms;
  // A race in which nobody moved still has a start and an end.
  const max = Math.max(1, endMs);
  const scrubber = h("input", { type: "range", max: `${max}`, "aria-label": t("replay.time") });
  scrubber.addEventListener("input", () => playhead.seek(scrubber.valueAsNumber));
  scrubber.addEventListener("pointerdown", () => playhead.playing && playhead.toggle());

  const speeds = SPEEDS.map((speed) =>
    h("option", { value: `${speed}` }, `${formatNumber(speed)}×`),
  );
  const speed = h("select", { "aria-label": t("replay.speed") }, ...speeds);
  speed.addEventListener("input", () => {
    playhead.speed = Number(speed.value);
  });

  const play = iconButton(t("replay.play"), "play", () => playhead.toggle());
  play.classList.add("primary");
  const row = h(
    "div",
    {},
    iconButton(t("replay.toStart"), "skip back", () => playhead.seek(0)),
    iconButton(t("replay.back"), "step back", () => playhead.step(-1)),
    play,
    iconButton(t("replay.forward"), "step", () => playhead.step(1)),
    iconButton(t("replay.toEnd"), "skip", () => playhead.seek(Infinity)),
    speed,
  );
  const element = h("div", { class: "transport" }, scrubber, row);
  for (const type of ["click", "input"]) element.addEventListener(type, changed);

  let shownPlaying = false;
  let shownSpeed = 0;
  return {
    element,
    draw({ now }) {
      if (shownPlaying !== playhead.playing) {
        const label = t(playhead.playing ? "replay.pause" : "replay.play");
        Object.assign(play, { title: label, ariaLabel: label });
        play.dataset.icon = playhead.playing ? "pause" : "play";
      }
      shownPlaying = playhead.playing;
      if (shownSpeed !== playhead.speed) speed.value = `${playhead.speed}`;
      shownSpeed = playhead.speed;
      const value = playhead.ended ? max : now;
      if (scrubber.valueAsNumber !== value) scrubber.valueAsNumber = value;
      // A screen reader says each change, so while playing it gets whole seconds.
      const spoken = formatTime(now, playhead.playing ? 0 : 2);
      scrubber.ariaValueText = t("replay.timeOf", { time: spoken, total: formatTime(endMs) });
    },
  };
}

/**
 * @param {string} label
 * @param {string} icon
 * @param {() => void} onClick
 */
function iconButton(label, icon, onClick) {
  const element = Object.assign(button("", onClick), { title: label, ariaLabel: label });
  element.dataset.icon = icon;
  return element;
}
