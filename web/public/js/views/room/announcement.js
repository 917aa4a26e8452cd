import { bestText, headline, ownStanding } from "./result/wording.js";
import { outcomeText, secondsUntil } from "./wording.js";

/**
 * For screen readers: it changes only at the moments that matter.
 * @param {import("./screen.js").Scene} scene
 */
export function announcement(scene) {
  const { room, phase, now } = scene;
  const own = ownStanding(scene);
  if (phase === "countdown") return `${secondsUntil(room.endsAt, now)}`;
  if (phase === "inspection") return "Inspect the board";
  if (own?.outcome === "solved") {
    return `${headline(scene)} Your time: ${outcomeText(own)}. ${bestText(own, room)}`.trim();
  }
  if (own || phase === "over") return headline(scene);
  if (phase === "racing") return "Go!";
  return room.seats.length > 1 ? `${room.seats.length} racers are here` : "Waiting for a friend";
}
