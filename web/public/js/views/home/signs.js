/** The parts of the home page that the server fills: signs of life, and what is the player's own. */
import { siteLinks } from "../../ui/site-links.js";
import { ownBest } from "./best.js";
import { liveNow, nextTournament } from "./live.js";
import { ownChallenges } from "./own-challenges.js";
import { rivalsPanel } from "./rivals.js";
import { todayCard } from "./today.js";
import { whoWaits } from "./waiting.js";

/**
 * @param {import("../../router.js").ViewContext} context
 * @param {() => string} size
 * @param {import("./index.js").Slots} slots
 * @returns {() => void} To be called when the size has changed.
 */
export function showSigns(context, size, slots) {
  whoWaits(context, slots.waiting);
  slots.own.append(nextTournament(context.signal), ownChallenges(context));
  slots.rivals.append(rivalsPanel(context, size));
  slots.live.append(...liveNow(context.signal), siteLinks());
  const refreshToday = todayCard(context, size, slots.today);
  const drawBest = ownBest(context, size, slots.best);
  return () => {
    refreshToday();
    drawBest();
  };
}
