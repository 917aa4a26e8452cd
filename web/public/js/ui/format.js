import { formatNumber, language, t } from "../i18n/index.js";

/** Not a round number, so that the last digit takes every value. */
const CLOCK_STEP_MS = 47;

/**
 * "7.25", then "1:07.25" from a minute on. Cut and never rounded, like a stopwatch.
 * @param {number} ms
 * @param {number} decimals
 */
export function formatTime(ms, decimals = 2) {
  const whole = Math.max(0, Math.floor(ms));
  const [minutes, seconds] = [Math.floor(whole / 60_000), Math.floor(whole / 1000) % 60];
  const head = minutes ? `${minutes}:${`${seconds}`.padStart(2, "0")}` : `${seconds}`;
  if (!decimals) return head;
  const point = formatNumber(0.5)[1];
  return head + point + `${whole % 1000}`.padStart(3, "0").slice(0, decimals);
}

/**
 * For a running clock on a busy page. Each change of its text costs a layout, so it changes in
 * about every third frame, which is still faster than anyone can read.
 * @param {number} ms
 */
export function inClockSteps(ms) {
  return ms - (ms % CLOCK_STEP_MS);
}

/**
 * A solve's time, or why there is none; "" while the racer is still at it.
 * @param {Pick<import("../net/protocol.js").WireSeat, "outcome" | "time_ms">} racer
 * @param {number} [decimals]
 */
export function formatOutcome({ outcome, time_ms }, decimals) {
  if (!outcome) return "";
  return outcome === "solved" ? formatTime(time_ms ?? 0, decimals) : t(`outcome.${outcome}`);
}

/**
 * @param {number} moves
 * @param {number} ms
 */
export function formatTps(moves, ms) {
  return formatNumber(ms > 0 ? (moves * 1000) / ms : 0, 1);
}

/** @param {number} count */
export function formatMoves(count) {
  return t("format.moves", { count });
}

/** @param {number} place */
export function formatPlace(place) {
  return t("format.place", { place });
}

/**
 * "+162". It is the change of the rounded ratings, so that it adds up on a profile.
 * @param {{ before: number, after: number }} rating
 */
export function formatChange({ before, after }) {
  const change = Math.round(after) - Math.round(before);
  return `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}

/** @param {{ rating: number, provisional: boolean }} rating */
export function formatRating({ rating, provisional }) {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}

/** @param {string} size */
export function formatSize(size) {
  return size.replace("x", "×");
}

/** @type {Intl.NumberFormat | undefined} Made once, since a race's track is drawn every frame. */
let percentages;

/**
 * "42%". The caller rounds down where only the whole may read as 100%.
 * @param {number} share From 0 to 1.
 */
export function formatPercent(share) {
  percentages ??= new Intl.NumberFormat(language, { style: "percent" });
  return percentages.format(share);
}

/**
 * A date with its time of day, in the device's zone.
 * @param {number} moment
 */
export function formatDateTime(moment) {
  return new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}
