import { busyInRaces, PACES } from "../../race/busy-spell.js";
import { liveScenes } from "../../race/scene.js";
import { resultScreen } from "../room/result/index.js";
import { screenSwitch } from "../room/screens.js";
import { stage } from "../room/stage/index.js";
import { lastTimes } from "./last-times.js";

/**
 * The tab's room with nothing to press, and without the lobby, which would show its code.
 * @param {import("../../router.js").ViewContext} context
 * @param {{ keepsBoards?: boolean }} [options] Whether the boards stay up after a race, beside the
 *   times, in place of the result.
 */
export function broadcastScreen(context, { keepsBoards = false } = {}) {
  const { presence, signal } = context;
  const { element, redraw, fill } = screenSwitch(liveScenes(context), signal);
  if (keepsBoards) fill({ stage: stage(signal, { extras: [lastTimes()] }) });
  else fill({ stage: stage(signal), result: resultScreen(signal) });
  presence.on("change", redraw, signal);
  signal.addEventListener("abort", () => presence.leave());
  return element;
}

/**
 * Makes the page transparent and bare until the view ends, and lets it reload only between races.
 * @param {import("../../router.js").ViewContext} context
 */
export function becomeOverlay(context) {
  const { classList } = document.documentElement;
  classList.add("stream");
  context.signal.addEventListener("abort", () => classList.remove("stream"));
  busyInRaces(context, PACES.overlay);
}
