import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { wakeLock } from "../../lib/wake-lock.js";
import { busyInRaces, PACES } from "../../race/busy-spell.js";
import { Racer } from "../../race/racer.js";
import { isUnderWay } from "../../race/room-state.js";
import { liveScenes } from "../../race/scene.js";
import { isKeyFor, isPageKey } from "../../ui/dom.js";
import { roomActions } from "./actions.js";
import { linkButton } from "./controls.js";
import { lobbyScreen } from "./lobby/index.js";
import { namePrompt } from "./lobby/name-prompt.js";
import { reactions } from "./reactions.js";
import { resultScreen } from "./result/index.js";
import { nextStep } from "./result/next-step.js";
import { screenSwitch } from "./screens.js";
import { hudButtons } from "./stage/buttons.js";
import { stage } from "./stage/index.js";
import { ownBoard } from "./stage/own-board.js";
import { ratedMark } from "./stage/rated-mark.js";
import { pageTitle } from "./wording.js";

/**
 * @typedef {import("../../race/scene.js").Scene} Scene
 * @typedef {{ element: HTMLElement, draw: (scene: Scene) => void }} Part
 * @typedef {Part & { hide?: () => void }} Screen `hide` is called as another takes its place.
 */

/** Someone who finishes their board after the race is still at it for this long after a move. */
const PLAYING_ON_MS = 30_000;

/**
 * The room as racers and spectators see it: its lobby, the race, and the result.
 * @param {import("../../router.js").ViewContext} context
 * @param {(actions: import("./actions.js").Actions) => Part} [footer] For the result, in place of
 *   the way to the room's next race.
 */
export function raceScreen(context, footer) {
  const { connection, presence, signal } = context;
  const racer = new Racer(connection, presence, signal);
  const currentScene = liveScenes(context, racer);
  const { element, choice, draw, redraw, fill } = screenSwitch(currentScene, signal);
  const { actions, parts } = roomActions(context, show);
  const keepAwake = wakeLock(signal);
  let playsUntil = 0;
  let title = "";
  busyInRaces(context, PACES.room);
  busyWhile(() => racer.attempt?.solved === false && performance.now() < playsUntil, signal);

  /** @param {import("./screen-choice.js").ScreenName} screen */
  function show(screen) {
    choice.ask(screen);
    draw();
    redraw();
  }

  function onMove() {
    playsUntil = performance.now() + PLAYING_ON_MS;
    choice.moved();
    redraw();
  }

  const roomLink = linkButton(t("room.room"), actions.openRoom, ({ room, phase }) => {
    return room.isHost && phase !== "countdown" && !element.querySelector(".stage[hidden]");
  });
  const corner = reactions(context, roomLink);
  const extras = [ownBoard(racer, onMove, signal), ratedMark()];
  const screens = {
    lobby: lobbyScreen(actions, namePrompt(context)),
    stage: stage(signal, { extras, buttons: hudButtons(actions) }),
    result: resultScreen(signal, [footer?.(actions) ?? nextStep(actions, namePrompt(context))]),
  };
  /** @param {Screen} screen */
  const withCorner = (screen) => ({
    ...screen,
    /** @param {Scene} scene */
    draw(scene) {
      if (corner.element.parentNode !== screen.element) screen.element.append(corner.element);
      for (const part of [screen, corner]) part.draw(scene);
      // A phone that is left on a result may sleep, unless it waits for the next race.
      const awaitsRace = isUnderWay(scene.phase) || !!scene.room.mine?.ready;
      keepAwake(screen !== screens.result || awaitsRace);
    },
  });
  fill(
    {
      lobby: withCorner(screens.lobby),
      stage: withCorner(screens.stage),
      result: withCorner(screens.result),
    },
    parts,
  );

  function update() {
    // A hidden tab gets no frames, and its title is all that shows of it.
    const scene = currentScene();
    if (!scene) keepAwake(false);
    if (scene && title !== pageTitle(scene)) {
      title = pageTitle(scene);
      document.title = title;
    }
    // The room's first picture and a new deal must not wait behind the next frame's work.
    if (scene && element.dataset.phase !== scene.phase) draw();
    redraw();
  }

  /** @param {KeyboardEvent} event */
  function onEnter(event) {
    if (event.key !== "Enter" || event.repeat || isKeyFor(event, "a, button")) return;
    if (!isPageKey(event)) return;
    // A button that was clicked still has the focus, and would be pressed as well.
    event.preventDefault();
    draw();
    if (choice.isLingering) show("result");
    const shortcut = [...element.querySelectorAll("button")].find(
      (button) => button.hasAttribute("aria-keyshortcuts") && !button.closest("[hidden]"),
    );
    shortcut?.click();
  }

  window.addEventListener("keydown", onEnter, { signal });
  // A press may change what the page wants before the server has anything to say of it.
  for (const type of ["click", "change"]) element.addEventListener(type, redraw);
  presence.on("change", update, signal);
  update();
  return element;
}
