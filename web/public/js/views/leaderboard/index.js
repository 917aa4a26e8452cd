import { formatNumber, rich, t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { QUEUE_SIZES } from "../../net/protocol.js";
import { anySizePicker } from "../../ui/any-size-picker.js";
import { button, h } from "../../ui/dom.js";
import { formatRating, formatSize } from "../../ui/format.js";
import { ghostButton } from "../../ui/ghost-button.js";
import { formatDate, note, playerLink, row, table, timeLink } from "../../ui/records.js";
import { segmented } from "../../ui/segmented.js";
import { sentences } from "../../ui/sentences.js";
import { preferredSize } from "../../ui/size-picker.js";
import { MEASURES, PERIODS, problemsOf, RANKED_SIDES, readChoice } from "./choice.js";

/**
 * @import { Choice } from "./choice.js"
 * @typedef {{ rank: number, player: import("../../net/protocol.js").Player } & (
 *   { rating: number, races: number, provisional: boolean }
 *   | { time_ms: number, race: string, set_at: number })} Entry
 */

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, connection, signal }) {
  const asked = new URLSearchParams(location.search);
  let choice = readChoice(asked);
  let latest = 0;
  /** Until the address or the player chooses a board, an empty one gives way to another. */
  let maySeek = !location.search;
  /** @type {[Choice["by"], string][]} */
  const measures = MEASURES.map((by) => [by, t(`leaderboard.by.${by}`)]);
  /** @type {[Choice["period"], string][]} */
  const periods = PERIODS.map((period) => [period, t(`leaderboard.period.${period}`)]);
  const measure = segmented(t("leaderboard.rankedBy"), measures, (by) => {
    const hasNoRating = by === "rating" && !QUEUE_SIZES.includes(choice.size);
    choose({ by, size: hasNoRating ? "4x4" : choice.size });
  });
  const period = segmented(t("leaderboard.periodLabel"), periods, (period) => choose({ period }));
  /** @type {[string, string][]} */
  const sizes = QUEUE_SIZES.map((size) => [size, formatSize(size)]);
  const queueSize = segmented(t("records.size"), sizes, (size) => choose({ size }));
  const anySize = anySizePicker({ value: choice.size, onChange: (size) => choose({ size }) });
  for (const option of anySize.element.querySelectorAll("option")) {
    if (!RANKED_SIDES.includes(option.value)) option.remove();
  }
  const pickers = [measure, period, queueSize, anySize].map(({ element }) => element);
  const list = h(
    "section",
    { class: "panel ranking", "aria-label": t("leaderboard.ranking") },
    note(t("common.loading")),
  );
  const problem = h("p", { class: "problem", role: "alert" }, sentences(...problemsOf(asked)));
  const header = h("header", {}, h("h1", {}, t("nav.leaderboard")), problem);
  const choices = h("div", { class: "choices" }, ...pickers);
  root.replaceChildren(h("div", { class: "records narrow" }, header, choices, list));
  document.title = t("page.title", { title: t("nav.leaderboard") });

  /** @param {Partial<Choice>} change */
  function choose(change) {
    maySeek = false;
    choice = readChoice(new URLSearchParams({ ...choice, ...change }));
    problem.replaceChildren();
    history.replaceState(null, "", appUrl(`leaderboard?${new URLSearchParams(choice)}`));
    load();
  }

  async function load() {
    const turn = ++latest;
    measure.set(choice.by);
    period.set(choice.period);
    queueSize.set(choice.size);
    anySize.set(choice.size);
    list.setAttribute("aria-busy", "true");
    const viewer = connection.player?.id;
    const query = new URLSearchParams({ ...choice, ...(viewer && { player: viewer }) });
    const board = await api(`api/leaderboard?${query}`, { signal }).catch((error) => error);
    const other = maySeek && board.entries?.length === 0 && (await fullBoard(signal));
    if (turn !== latest || signal.aborted) return;
    if (other) return choose(other);
    list.setAttribute("aria-busy", "false");
    if (board instanceof Error)
      list.replaceChildren(note(board.message), button(t("common.retry"), load));
    else list.replaceChildren(...ranking(board, choice));
  }

  connection.on("player", load, signal);
  load();
}

/**
 * A leaderboard of times that has entries, at the player's own size if that does.
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<Choice> | undefined>}
 */
async function fullBoard(signal) {
  /** @type {{ solves: { size: string }[] } | null} */
  const answer = await api("api/highlights", { signal }).catch(() => null);
  const solve = answer?.solves.find(({ size }) => size === preferredSize()) ?? answer?.solves[0];
  return solve && { by: "time", size: solve.size };
}

/**
 * @param {{ entries: Entry[], own: Entry | null }} board
 * @param {Choice} choice
 */
function ranking({ entries, own }, choice) {
  if (!entries.length) return [h("h2", {}, t("leaderboard.empty")), note(wayIn(choice))];
  const isOwn = (/** @type {Entry} */ { player }) => player.id === own?.player.id;
  const shown = own && !entries.some(isOwn) ? [...entries, own] : entries;
  const rows = shown.map((entry) => {
    const figures =
      "rating" in entry
        ? [formatRating(entry), formatNumber(entry.races)]
        : [timeLink(entry), formatDate(entry.set_at)];
    // An average is no solve to race against, and its last race may have none.
    if (choice.by === "time" && "race" in entry) figures.push(ghostOf(entry));
    const link = playerLink(entry.player);
    const name = h(
      "span",
      {},
      ...(isOwn(entry) ? rich("leaderboard.you", { name: link }) : [link]),
    );
    const line = row(`${entry.rank}`, name, ...figures);
    line.classList.toggle("own", isOwn(entry));
    return line;
  });
  return [
    own ? h("h2", {}, t("leaderboard.ownRank", { rank: `${own.rank}` })) : note(wayIn(choice)),
    table(["#", t("leaderboard.player"), ...figureHeadings(choice)], rows),
    shown.some((entry) => "rating" in entry && entry.provisional)
      ? note(t("records.provisional"))
      : "",
  ];
}

/** @param {Choice} choice */
function figureHeadings({ by }) {
  if (by === "rating") return [t("records.rating"), t("leaderboard.races")];
  const date = t("leaderboard.setOn");
  return by === "time" ? [t("records.time"), date, t("bot.ghost")] : ["ao5", date];
}

/** @param {Entry & { race: string }} entry */
function ghostOf({ race, player }) {
  const element = ghostButton({ race, player: player.id, label: t("leaderboard.raceGhost") });
  element.setAttribute("aria-label", t("leaderboard.raceGhostOf", { name: player.name }));
  return element;
}

/** @param {Choice} choice */
function wayIn({ by, size, period }) {
  return t(`leaderboard.wayIn.${by}.${period}`, { size: formatSize(size) });
}
