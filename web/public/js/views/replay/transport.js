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
  const scrubber = h("input", { type: "range", max: `${max}`, "aria-label": "Time" });
  scrubber.addEventListener("input", () => playhead.seek(scrubber.valueAsNumber));
  scrubber.addEventListener("pointerdown", () => playhead.playing && playhead.toggle());

  const speeds = SPEEDS.map((speed) => h("option", { value: `${speed}` }, `${speed}×`));
  const speed = h("select", { "aria-label": "Speed" }, ...speeds);
  speed.addEventListener("input", () => {
    playhead.speed = Number(speed.value);
  });

  const play = iconButton("Play", "play", () => playhead.toggle());
  play.classList.add("primary");
  const row = h(
    "div",
    {},
    iconButton("To the start", "skip back", () => playhead.seek(0)),
    iconButton("One move back", "step back", () => playhead.step(-1)),
    play,
    iconButton("One move on", "step", () => playhead.step(1)),
    iconButton("To the end", "skip", () => playhead.seek(Infinity)),
    speed,
  );
  const element = h("div", { class: "transport" }, scrubber, row);
  for (const type of ["click", "input"]) element.addEventListener(type, changed);

  let shownSpeed = 0;
  return {
    element,
    draw({ now }) {
      const label = playhead.playing ? "Pause" : "Play";
      if (play.title !== label) {
        Object.assign(play, { title: label, ariaLabel: label });
        play.dataset.icon = label.toLowerCase();
      }
      if (shownSpeed !== playhead.speed) speed.value = `${playhead.speed}`;
      shownSpeed = playhead.speed;
      scrubber.valueAsNumber = playhead.ended ? max : now;
      // A screen reader says each change, so while playing it gets whole seconds.
      const spoken = formatTime(now, playhead.playing ? 0 : 2);
      scrubber.ariaValueText = `${spoken} of ${formatTime(endMs)}`;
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
