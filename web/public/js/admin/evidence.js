/** How a player's solves were timed and how near they came to optimal, for an admin to judge. */
import { formatNumber, t } from "../i18n/index.js";
import { api } from "../net/api.js";
import { ownToken } from "../session/identity.js";
import { button, h, redrawKeepingFocus } from "../ui/dom.js";
import { formatSize, formatTime } from "../ui/format.js";
import { formatDate, note, row, table, timeLink } from "../ui/records.js";
import { folded } from "./parts.js";

/** @import { Evidence, Solve } from "./types.js" */

const UNKNOWN = "–";
/** A solve's optimum comes later while the solver builds its tables, which may take two minutes. */
const ASK_AGAIN_MS = 4000;
const MOST_ASKS = 30;

/** @param {number} ms */
const seconds = (ms) => t("analysis.seconds", { time: formatTime(ms) });
/** @param {number} ms */
const milliseconds = (ms) => t("evidence.ms", { ms: Math.round(ms) });

/**
 * @type {{ name: import("../i18n/index.js").Key, of: (solve: Solve) => number | null,
 *   format: (value: number) => string }[]}
 */
const MEASURES = [
  { name: "records.time", of: (solve) => solve.time_ms, format: seconds },
  { name: "evidence.firstMove", of: (solve) => solve.first_move_ms, format: seconds },
  { name: "evidence.medianGap", of: ({ gaps }) => gaps.median_ms, format: milliseconds },
  { name: "evidence.lowGap", of: ({ gaps }) => gaps.low_ms, format: milliseconds },
  { name: "evidence.highGap", of: ({ gaps }) => gaps.high_ms, format: milliseconds },
  { name: "evidence.longestGap", of: ({ gaps }) => gaps.longest_ms, format: milliseconds },
  { name: "practice.moves", of: (solve) => solve.move_count, format: formatNumber },
  { name: "evidence.excess", of: (solve) => solve.excess, format: formatNumber },
];

/**
 * @param {string} player
 * @param {string | null} race Without it, only the player's history is shown.
 * @param {AbortSignal} signal
 */
export function evidence(player, race, signal) {
  const path = `api/admin/players/${player}/evidence${race ? `?race=${race}` : ""}`;
  /** @returns {Promise<Evidence | Error>} */
  const read = () => api(path, { token: ownToken(), signal }).catch((error) => error);
  const element = h("div", { class: "evidence" });

  /** @param {Evidence} answer */
  function show({ solve, history }) {
    const others = history.filter((other) => other.race !== race);
    const title = t("evidence.latest", { count: others.length });
    const list = folded(title, () => solveTable(others), !!element.querySelector("[open]"));
    redrawKeepingFocus(
      element,
      h("div", {}, ...comparison(solve, others)),
      others.length ? list : note(t("evidence.noHistory")),
    );
  }

  async function load() {
    element.replaceChildren(note(t("common.loading")));
    let shown = await read();
    if (shown instanceof Error) {
      return element.replaceChildren(note(shown.message), button(t("common.retry"), load));
    }
    show(shown);
    for (let asked = 0; asked < MOST_ASKS && awaitsSolver(shown); asked++) {
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
      const answer = element.isConnected && (await read());
      if (!answer || answer instanceof Error) return;
      if (JSON.stringify(answer) !== JSON.stringify(shown)) show(answer);
      shown = answer;
    }
  }
  load();
  return element;
}

/** @param {Evidence} evidence */
function awaitsSolver({ solve, history }) {
  return [solve, ...history].some((each) => each?.shortest === null);
}

/**
 * One solve beside the medians of the player's others.
 * @param {Solve | null} solve
 * @param {Solve[]} history Newest first.
 */
function comparison(solve, history) {
  // Solves of different sizes have no median that means anything.
  const size = (solve ?? history[0])?.size;
  if (!size) return [];
  const alike = history.filter((other) => other.size === size);
  const columns = [
    { title: t("evidence.thisSolve"), solves: solve ? [solve] : [] },
    { title: t("evidence.usual", { count: alike.length }), solves: alike },
  ].filter(({ solves }) => solves.length);
  const rows = MEASURES.map(({ name, of, format }) => {
    const medians = columns.map(({ solves }) => median(solves.map(of)));
    const line = row(...medians.map((value) => (value === null ? UNKNOWN : format(value))));
    line.prepend(h("th", { scope: "row" }, t(name)));
    return line;
  });
  const all = solve ? [solve, ...alike] : alike;
  const suspects = all.filter(({ suspect }) => suspect).length;
  const isUnproved = all.some(({ excess, proved }) => excess !== null && !proved);
  return [
    table([formatSize(size), ...columns.map(({ title }) => title)], rows),
    solve?.suspect ? note(t("evidence.isSuspect")) : "",
    alike.length ? note(t("evidence.suspects", { suspects, total: all.length })) : "",
    isUnproved ? note(t("evidence.unproved")) : "",
  ];
}

/** @param {Solve[]} solves */
function solveTable(solves) {
  const rows = solves.map((solve) => {
    const { size, started_at, first_move_ms, gaps, excess, suspect } = solve;
    const about = h("small", {}, `${formatSize(size)} · ${formatDate(started_at)}`);
    const spread = h("small", {}, `${formatNumber(gaps.low_ms)}–${formatNumber(gaps.high_ms)}`);
    const mark = suspect ? h("small", { class: "suspect" }, t("evidence.suspect")) : "";
    return row(
      h("div", {}, timeLink(solve), about),
      seconds(first_move_ms),
      h("div", {}, milliseconds(gaps.median_ms), spread),
      h("div", {}, excess === null ? UNKNOWN : formatNumber(excess), mark),
    );
  });
  const headings = [t("evidence.start"), t("evidence.gaps"), t("analysis.extra")];
  return table([t("records.time"), ...headings], rows);
}

/** @param {(number | null)[]} values Those that are unknown are left out. */
function median(values) {
  const known = values.flatMap((value) => value ?? []).sort((a, b) => a - b);
  const middle = (known.length - 1) / 2;
  return known.length ? (known[Math.floor(middle)] + known[Math.ceil(middle)]) / 2 : null;
}
