import { t } from "../../i18n/index.js";
import { sentences } from "../../ui/sentences.js";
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
  if (phase === "inspection") return t("stage.inspect");
  if (own?.outcome === "solved") {
    const solved = t("result.announcement", { headline: headline(scene), time: outcomeText(own) });
    return sentences(solved, bestText(own, room));
  }
  if (own || phase === "over") return headline(scene);
  if (phase === "racing") return t("stage.go");
  if (room.kind === "solo") return "";
  const count = room.seats.length;
  return count > 1 ? t("lobby.racersHere", { count }) : t("lobby.waitingForFriend");
}
