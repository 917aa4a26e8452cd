import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { QUEUE_SIZES } from "../../net/protocol.js";
import { anySizePicker } from "../../ui/any-size-picker.js";
import { button, h } from "../../ui/dom.js";
import { formatRating, formatSize } from "../../ui/format.js";
import { ghostButton } from "../../ui/ghost-button.js";
import { formatDate, note, playerLink, row, table, timeLink } from "../../ui/records.js";
import { segmented } from "../../ui/segmented.js";
import { MEASURES, PERIODS, problemsOf, RANKED_SIDES, readChoice } from "./choice.js";

/**
 * @import { Choice } from "./choice.js"
 * @typedef {{ rank: number, player: import("../../net/protocol.js").Player } & (
 *   { rating: number, races: number, provisional: boolean }
 *   | { time_ms: number, race: string, set_at: number })} Entry
 */

/** @type {Record<string, string[]>} What follows the player, for each measure. */
const COLUMNS = {
  rating: ["Rating", "Races"],
  time: ["Time", "Set", "Ghost"],
  ao5: ["ao5", "Set"],
};

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, connection, signal }) {
  const asked = new URLSearchParams(location.search);
  let choice = readChoice(asked);
  let latest = 0;
  const measure = segmented("Ranked by", MEASURES, (by) => {
    const hasNoRating = by === "rating" && !QUEUE_SIZES.includes(choice.size);
    choose({ by, size: hasNoRating ? "4x4" : choice.size });
  });
  const period = segmented("Period", PERIODS, (period) => choose({ period }));
  /** @type {[string, string][]} */
  const sizes = QUEUE_SIZES.map((size) => [size, formatSize(size)]);
  const queueSize = segmented("Size", sizes, (size) => choose({ size }));
  const anySize = anySizePicker({ value: choice.size, onChange: (size) => choose({ size }) });
  for (const option of anySize.element.querySelectorAll("option")) {
    if (!RANKED_SIDES.includes(option.value)) option.remove();
  }
  const pickers = [measure, period, queueSize, anySize].map(({ element }) => element);
  const list = h("section", { class: "panel ranking", "aria-label": "Ranking" }, note("Loading…"));
  const problem = h("p", { class: "problem", role: "alert" }, problemsOf(asked).join(" "));
  const header = h("header", {}, h("h1", {}, "Leaderboard"), problem);
  const choices = h("div", { class: "choices" }, ...pickers);
  root.replaceChildren(h("div", { class: "records narrow" }, header, choices, list));
  document.title = "Leaderboard · Tilerace";

  /** @param {Partial<Choice>} change */
  function choose(change) {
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
    list.ariaBusy = "true";
    const viewer = connection.player?.id;
    const query = new URLSearchParams({ ...choice, ...(viewer && { player: viewer }) });
    const board = await api(`api/leaderboard?${query}`, { signal }).catch((error) => error);
    if (turn !== latest) return;
    list.ariaBusy = "false";
    if (board instanceof Error)
      list.replaceChildren(note(board.message), button("Try again", load));
    else list.replaceChildren(...ranking(board, choice));
  }

  connection.on("player", load, signal);
  load();
}

/**
 * @param {{ entries: Entry[], own: Entry | null }} board
 * @param {Choice} choice
 */
function ranking({ entries, own }, choice) {
  if (!entries.length) return [h("h2", {}, "Nobody is here yet"), note(wayIn(choice))];
  const isOwn = (/** @type {Entry} */ { player }) => player.id === own?.player.id;
  const shown = own && !entries.some(isOwn) ? [...entries, own] : entries;
  const rows = shown.map((entry) => {
    const figures =
      "rating" in entry
        ? [formatRating(entry), `${entry.races}`]
        : [timeLink(entry), formatDate(entry.set_at)];
    // An average is no solve to race against, and its last race may have none.
    if (choice.by === "time" && "race" in entry) figures.push(ghostOf(entry));
    const name = h("span", {}, playerLink(entry.player), isOwn(entry) ? " (you)" : "");
    const line = row(`${entry.rank}`, name, ...figures);
    line.classList.toggle("own", isOwn(entry));
    return line;
  });
  return [
    own ? h("h2", {}, `You are number ${own.rank}`) : note(wayIn(choice)),
    table(["#", "Player", ...COLUMNS[choice.by]], rows),
    shown.some((entry) => "rating" in entry && entry.provisional)
      ? note(t("records.provisional"))
      : "",
  ];
}

/** @param {Entry & { race: string }} entry */
function ghostOf({ race, player }) {
  const element = ghostButton({ race, player: player.id, label: "Race" });
  element.setAttribute("aria-label", `Race the ghost of ${player.name}`);
  return element;
}

/** @param {Choice} choice */
function wayIn({ by, size, period }) {
  const when = period === "today" ? " today (UTC)" : period === "week" ? " this week" : "";
  const at = `at ${formatSize(size)}`;
  if (by === "rating") {
    return `To appear here, play 5 rated quick matches ${at}${when && `, one of them${when}`}.`;
  }
  const races = by === "ao5" ? "five races" : "a race";
  return `To appear here, finish ${races} ${at}${when}, fully shuffled and with no inspection.`;
}
