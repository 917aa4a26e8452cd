/** What is said of a challenge, as pure functions. */
import { language, t } from "../i18n/index.js";
import { formatOutcome, formatPlace, formatSize, formatTime } from "../ui/format.js";
import { isolatedName } from "../ui/player-name.js";

/** @import { Player } from "../net/protocol.js" */
/** @import { Challenge, Entry, OwnChallenge } from "./types.js" */

const MOST_COMPARED = 3;

/**
 * A date in the server's zone, which reads the same wherever the device is.
 * @param {string} day
 */
export function formatDay(day) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeZone: "UTC" });
  return new Date(`${day}T12:00Z`).toLocaleDateString(language, style);
}

/**
 * When the next board comes, in the device's zone.
 * @param {number} turnsAt
 */
export function nextBoardText(turnsAt) {
  const time = new Date(turnsAt).toLocaleTimeString(language, { timeStyle: "short" });
  return t("daily.nextBoard", { time });
}

/**
 * "3rd of 12"
 * @param {Entry} entry
 * @param {number} attempts
 */
export function standingText({ place }, attempts) {
  // Whoever quit is never first, not even alone.
  return t("challenge.placeOf", { rank: formatPlace(Math.min(place, attempts)), total: attempts });
}

/**
 * The player's result, for a chat. It tells nothing of the board.
 * @param {Challenge} challenge
 * @param {Entry} own
 */
export function shareText({ size, attempts, daily }, own) {
  const values = { size: formatSize(size), time: formatOutcome(own) };
  if (!daily) {
    return t(own.time_ms === null ? "challenge.shareUnsolved" : "challenge.shareText", values);
  }
  const lines = [t("daily.shareText", { ...values, day: formatDay(daily.day) })];
  if (own.time_ms !== null) lines.push(standingText(own, attempts));
  const count = daily.streak.days;
  if (count > 1 && daily.day === daily.today) lines.push(t("daily.streak", { count }));
  return lines.join(" · ");
}

/**
 * What the owner of a challenge is told of an attempt at it.
 * @param {{ player: Player, time_ms: number | null }} attempt
 */
function attemptNews({ player, time_ms }) {
  const name = isolatedName(player);
  if (time_ms === null) return t("challenge.triedYours", { name });
  return t("challenge.solvedYours", { name, time: formatTime(time_ms) });
}

/**
 * How the player did beside a challenge's owner, or the owner beside the best who took it up.
 * @param {Challenge} challenge
 * @param {Entry} own
 * @param {boolean} isOwner
 */
export function comparisons({ owner, owner_ms, entries }, own, isOwner) {
  if (!isOwner) return owner ? [marginText(own, owner, owner_ms)].filter(Boolean) : [];
  return entries
    .filter(({ race }) => race !== own.race)
    .slice(0, MOST_COMPARED)
    .map((other) => marginText(own, other.player, other.time_ms) || attemptNews(other));
}

/**
 * Who was faster and by how much; or "" without two different times.
 * @param {Entry} own
 * @param {Player} other
 * @param {number | null} otherMs
 */
function marginText({ time_ms }, other, otherMs) {
  if (time_ms === null || otherMs === null || time_ms === otherMs) return "";
  // The gap between the times as they are shown, unless that would be none.
  const hundredths = Math.abs(Math.floor(time_ms / 10) - Math.floor(otherMs / 10));
  const margin = hundredths
    ? formatTime(hundredths * 10)
    : formatTime(Math.abs(time_ms - otherMs), 3);
  const key = time_ms < otherMs ? "challenge.youBeat" : "challenge.beatYou";
  return t(key, { name: isolatedName(other), margin });
}

/**
 * The line of a list that says what matters most about a challenge.
 * @param {OwnChallenge} challenge
 * @param {string | undefined} playerId
 */
export function summaryText({ owner, rival, news, spent }, playerId) {
  if (news) return attemptNews(news);
  if (owner.id === playerId) {
    return rival ? t("challenge.yoursTo", { name: isolatedName(rival) }) : t("challenge.yours");
  }
  return t(spent ? "challenge.by" : "challenge.challengesYou", { name: isolatedName(owner) });
}

/**
 * Whether a challenge has something for the player: a result to see, or a race that waits.
 * @param {OwnChallenge} challenge
 */
export const wantsAttention = ({ news, spent }) => !!news || !spent;
