/** What a tournament says, as pure functions of its news. `now` is the server's date. */
import { language, t } from "../i18n/index.js";
import { describeSettings } from "../race/terms.js";
import { formatTime } from "../ui/format.js";
import { isolatedName } from "../ui/player-name.js";
import { sentences } from "../ui/sentences.js";
import { hasEnded } from "./phase.js";

/** @import { TournamentNews } from "../net/protocol.js" */
/** @import { Decision, View } from "./types.js" */

/** A start that is further off is given as a date. */
const COUNTED_DOWN_MS = 60 * 60 * 1000;
/** A round that is due begins at once. One that is this late has nobody to race it. */
const OVERDUE_MS = 2000;

/**
 * In the reader's own zone, which it names.
 * @param {number} moment
 */
export function formatMoment(moment) {
  return new Date(moment).toLocaleString(language, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/**
 * "7 s" or "1:07"
 * @param {number} moment
 * @param {number} now
 */
export function timeUntil(moment, now) {
  const count = Math.max(1, Math.ceil((moment - now) / 1000));
  return count < 60 ? t("room.seconds", { count }) : formatTime(count * 1000, 0);
}

/**
 * "Heats · 3×3 · Fox · Gentle shuffle · Unrated"
 * @param {View} view
 */
export function describeTournament({ format, settings }) {
  const first_to = format === "knockout" ? settings.first_to : 1;
  const terms = describeSettings({ sizeName: settings.size, settings: { ...settings, first_to } });
  return [t(`tournament.format.${format}`), terms, t("tournament.unrated")].join(" · ");
}

/**
 * "Round 2 of 5", "Qualifying round 1 of 3" or "Semi-finals"
 * @param {Pick<TournamentNews, "rounds" | "bracket_from" | "format">} news
 * @param {number} round
 */
export function roundName({ format, rounds, bracket_from }, round) {
  if (format === "heats") return t("tournament.roundOf", { round, rounds: rounds ?? round });
  if (bracket_from && round < bracket_from) {
    return t("tournament.qualifyingRound", { round, rounds: bracket_from - 1 });
  }
  if (rounds === null) return t("tournament.bracket");
  const named = /** @type {const} */ (["final", "semiFinals", "quarterFinals"]).at(rounds - round);
  if (named) return t(`tournament.stage.${named}`);
  return t("tournament.lastSoMany", { count: 2 ** (rounds - round + 1) });
}

/**
 * What the tournament as a whole is doing.
 * @param {TournamentNews} news
 * @param {number} now
 */
export function statusText(news, now) {
  const { phase, next_at, ends_at, paused, round } = news;
  if (phase === "over") return t("tournament.over");
  if (phase === "cancelled") return t("tournament.cancelled");
  if (phase === "open") {
    if (next_at === null) return t("tournament.gathering");
    if (next_at <= now) return t("tournament.waitingForEntrants");
    if (next_at - now > COUNTED_DOWN_MS)
      return t("tournament.startsAt", { when: formatMoment(next_at) });
    return t("tournament.startsIn", { time: timeUntil(next_at, now) });
  }
  if (news.format === "arena") {
    if (ends_at === null) return t("tournament.paused");
    return ends_at <= now
      ? t("tournament.lastRaces")
      : t("tournament.timeLeft", { time: timeUntil(ends_at, now) });
  }
  if (news.in_round) return roundName(news, round);
  const next = roundName(news, round + 1);
  if (paused || next_at === null) return t("tournament.pausedBefore", { round: next });
  if (next_at + OVERDUE_MS < now) return t("tournament.waitingForEntrants");
  return t("tournament.nextIn", { round: next, time: timeUntil(next_at, now) });
}

/**
 * What comes next for the reader, if they have entered.
 * @param {TournamentNews} news
 * @param {number} now
 * @param {object} [own]
 * @param {boolean} [own.isSeated] Whether this tab sits in the room that they are called to.
 * @param {boolean} [own.isBusy] Whether it is in a race that is not the tournament's.
 * @param {boolean} [own.isUnseeded] Whether a bracket has been drawn without them.
 * @param {import("./absence.js").Absence} [own.absence]
 */
export function nextText(news, now, { isSeated, isBusy, isUnseeded, absence } = {}) {
  const { you, phase, format } = news;
  if (!you) return "";
  const reason = you.reason ? t("tournament.reason", { reason: isolate(you.reason) }) : "";
  if (you.status === "removed") return sentences(t("tournament.youRemoved"), reason);
  if (you.status === "disqualified") return sentences(t("tournament.youDisqualified"), reason);
  if (isChampion(news)) return t("tournament.youAreChampion");
  if (hasEnded(news)) return "";
  if (you.status === "knocked_out")
    return t(isUnseeded ? "tournament.youUnseeded" : "tournament.youKnockedOut");
  if (you.status === "paused") return t("tournament.youPaused");
  if (isBusy) return t("tournament.youAreBusy");
  if (phase === "open") return sentences(t("tournament.youAreIn"), t("tournament.stayHere"));
  if (absence === "elsewhere") return t("tournament.raceElsewhere");
  if (absence === "missed") {
    const isLastOfHeats = news.round === (news.bracket_from ? news.bracket_from - 1 : news.rounds);
    return t(isLastOfHeats ? "tournament.missedLast" : "tournament.missed");
  }
  const name = you.rival && isolatedName(you.rival);
  const time = you.next_at !== null && you.next_at > now ? timeUntil(you.next_at, now) : null;
  if (name && you.room && time && isSeated && format === "knockout") {
    return t("tournament.awaitingRival", { name, time });
  }
  if (name && !you.room && time) return t("tournament.nextAgainst", { name, time });
  if (name) return t("tournament.against", { name });
  const goesTo = nextInBracket(news);
  if (goesTo) {
    const outcome = t(
      goesTo === "round" ? "tournament.youAreThrough" : "tournament.youRaceForThird",
    );
    return sentences(outcome, t("tournament.comesByItself"));
  }
  if (format !== "arena")
    return t(news.in_round ? "tournament.awaitingOthers" : "tournament.comesByItself");
  if (news.ends_at === null || news.ends_at <= now) return "";
  return time ? t("tournament.nextRaceIn", { time }) : t("tournament.findingRival");
}

/**
 * Whether the reader has won a knockout's final. The match for third place may still be going on.
 * @param {TournamentNews} news
 */
function isChampion({ format, phase, round, rounds, you }) {
  if (format !== "knockout" || phase === "cancelled" || round !== rounds) return false;
  return you?.status === "active" && you.place === 1 && !you.rival;
}

/**
 * Where the bracket has a place for the reader after the latest round, if anywhere.
 * @param {TournamentNews} news
 * @returns {"round" | "third_place" | null}
 */
export function nextInBracket({ format, round, rounds, you }) {
  // A knockout's rounds are known once its bracket is drawn.
  if (format !== "knockout" || round >= (rounds ?? 0) || you?.status !== "active") return null;
  // All who are unbeaten share first place, and only a semi-final's loser plays on.
  return you.place === 1 ? "round" : "third_place";
}

/** @param {Decision} decision */
export function decisionText({ kind, player, reason }) {
  const what = player
    ? t(`tournament.decision.${kind}`, { name: isolatedName(player) })
    : t("tournament.decision.removed");
  return sentences(what, reason ? t("tournament.reason", { reason: isolate(reason) }) : "");
}

/** Someone's own words, which must not reorder the sentence around them or be translated. */
const isolate = (/** @type {string} */ text) => `\u2068${text}\u2069`;
