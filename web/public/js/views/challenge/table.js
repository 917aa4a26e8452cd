import { formatNumber, rich, t } from "../../i18n/index.js";
import { h } from "../../ui/dom.js";
import { formatOutcome, formatTime } from "../../ui/format.js";
import { link, panel, playerLink, row, table } from "../../ui/records.js";

/** @import { Bar, Challenge, Entry } from "../../challenge/types.js" */

/** Fewer solves than this have no shape that the table does not show. */
const FEWEST_FOR_SPREAD = 3;

/**
 * The best attempts, and the player's own. Their replays are sealed for as long as the board is.
 * @param {Challenge} challenge
 */
export function entriesPanel({ entries, own, attempts, board }) {
  const isOwn = (/** @type {Entry} */ { race }) => race === own?.race;
  const shown = own && !entries.some(isOwn) ? [...entries, own] : entries;
  if (!shown.length) return [];
  const rows = shown.map((entry) => {
    const [name, outcome] = [playerLink(entry.player), formatOutcome(entry)];
    const line = row(
      entry.time_ms === null ? "–" : formatNumber(entry.place),
      h("span", {}, ...(isOwn(entry) ? rich("leaderboard.you", { name }) : [name])),
      h(
        "span",
        {},
        board ? link(`races/${entry.race}`, outcome) : outcome,
        entry.held ? h("small", {}, t("profile.held")) : "",
      ),
    );
    line.classList.toggle("own", isOwn(entry));
    return line;
  });
  const headings = ["#", t("leaderboard.player"), t("records.time")];
  const element = panel(t("challenge.attempts", { count: attempts }), table(headings, rows));
  element.classList.add("ranking");
  return [element];
}

/**
 * How many solves took how long, with the player's own bar marked.
 * @param {Challenge} challenge
 */
export function spreadPanel({ spread, own }) {
  const counts = spread.map(({ solves }) => solves);
  if (counts.reduce((sum, count) => sum + count, 0) < FEWEST_FOR_SPREAD) return [];
  const ms = own?.time_ms ?? -1;
  const bars = withGapsJoined(spread).map((bar) => {
    const isOwn = ms >= bar.from_ms && ms < (bar.to_ms ?? Infinity);
    const fill = h("span", { class: "spread-fill" });
    fill.style.setProperty("--share", `${bar.solves / Math.max(...counts)}`);
    const count = formatNumber(bar.solves);
    return h(
      "li",
      isOwn ? { class: "own" } : {},
      h("span", {}, rangeText(bar)),
      h("span", {}, fill, isOwn ? t("leaderboard.you", { name: count }) : count),
    );
  });
  return [panel(t("challenge.spread"), h("ol", { class: "spread" }, ...bars))];
}

/** @param {Bar[]} spread */
function withGapsJoined(spread) {
  const isGap = (/** @type {Bar | undefined} */ bar) => bar?.solves === 0;
  const kept = spread.filter((bar, index) => !isGap(bar) || !isGap(spread[index - 1]));
  return kept.map((bar, index) => ({ ...bar, to_ms: kept[index + 1]?.from_ms ?? bar.to_ms }));
}

/** @param {Bar} bar */
function rangeText({ from_ms, to_ms }) {
  const clock = (/** @type {number} */ ms) =>
    ms < 60_000 ? `0:${formatTime(ms, 0).padStart(2, "0")}` : formatTime(ms, 0);
  return to_ms === null ? `${clock(from_ms)}+` : `${clock(from_ms)}–${clock(to_ms)}`;
}
