/** A match of two as a card, and every race with its replay. */
import { formatNumber, t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { MATCHES_AT_ONCE } from "../../tournament/feed.js";
import { roundName, timeUntil } from "../../tournament/wording.js";
import { button, h, setText } from "../../ui/dom.js";
import { pager } from "../../ui/pager.js";
import { nameElement } from "../../ui/player-name.js";
import { rebuilder } from "../../ui/rebuilder.js";

/** @import { Match, Side, View } from "../../tournament/types.js" */

/**
 * @param {(Side | null)[]} sides
 * @param {Match | undefined} match
 * @param {{ ownId?: string, hasByes?: boolean, watch: (match: number) => void }} options
 */
export function matchCard(sides, match, { ownId, hasByes, watch }) {
  /** @param {Side | null} side */
  function line(side) {
    if (!side) return h("p", { class: "match-side unknown" }, hasByes ? t("tournament.bye") : "");
    const { player, seed, wins, won, struck, awaited } = side;
    const element = h(
      "p",
      { class: "match-side" },
      h("small", {}, seed ? formatNumber(seed) : ""),
      nameElement(player),
    );
    if (awaited) element.append(sign("…", t("tournament.awaited")));
    if (won) element.append(sign("✓", t("tournament.winner")));
    if (match?.races.length) element.append(h("b", {}, formatNumber(wins)));
    element.classList.toggle("lost", !!match?.decided_by && !won);
    element.classList.toggle("awaited", awaited);
    element.classList.toggle("struck", struck);
    if (player.id && player.id === ownId) element.ariaCurrent = "true";
    return element;
  }
  const card = h("div", { class: "match-card" }, h("div", {}, ...sides.map(line)));
  const notes = match ? footnotes(match, watch) : [];
  if (notes.length) card.append(h("p", { class: "match-notes" }, ...notes));
  card.classList.toggle("live", !!match?.room);
  return card;
}

/**
 * @param {string} face
 * @param {string} name
 */
const sign = (face, name) => h("span", { role: "img", "aria-label": name, title: name }, face);

/**
 * @param {Match} match
 * @param {(match: number) => void} watch
 * @returns {HTMLElement[]}
 */
function footnotes({ number, races, room, decided_by, sides, forfeit_at }, watch) {
  const replays = races.map((race, index) => {
    const name =
      races.length > 1 || room ? t("tournament.replayOf", { race: index + 1 }) : t("result.replay");
    const attributes = {
      href: appUrl(`races/${race}`),
      "aria-label": name,
      title: name,
      "data-key": race,
    };
    return h("a", attributes, races.length > 1 || room ? `▸${formatNumber(index + 1)}` : name);
  });
  /** @type {HTMLElement[]} */
  const notes = [...replays];
  if (decided_by && decided_by !== "races")
    notes.push(h("span", {}, t(`tournament.decidedBy.${decided_by}`)));
  if (forfeit_at && sides.some((side) => side.awaited)) {
    notes.push(h("strong", { "data-forfeit-at": `${forfeit_at}` }));
  }
  if (room) {
    const live = button(t("nav.watch"), () => watch(number), "quiet");
    live.dataset.key = `${number}`;
    notes.push(live);
  }
  return notes;
}

/**
 * Cards are built only when a match changes, and this keeps their countdowns going.
 * @param {HTMLElement} cards
 * @param {number} now The server's date.
 */
export function countDownForfeits(cards, now) {
  for (const note of cards.querySelectorAll("[data-forfeit-at]")) {
    const time = timeUntil(Number(note.getAttribute("data-forfeit-at")), now);
    setText(note, t("tournament.forfeitIn", { time }));
  }
}

/**
 * The heats of each round, and an arena's matches. A bracket shows its own.
 * @param {import("../../tournament/feed.js").Feed} feed
 * @param {(match: number) => void} watch
 * @returns {import("./types.js").Part}
 */
export function matchList(feed, watch) {
  const list = h("ul");
  const rebuild = rebuilder(list);
  const pages = pager(t("tournament.moreRaces"), (step) => {
    feed.offsets.matches = Math.max(0, feed.offsets.matches + step * MATCHES_AT_ONCE);
    feed.refresh();
  });
  const element = h(
    "section",
    { class: "tournament-races" },
    h("h2", {}, t("tournament.races")),
    list,
    pages.element,
  );
  /** @type {View | null} */
  let drawn = null;

  return {
    element,
    draw({ view, news }) {
      if (view === drawn) return;
      drawn = view;
      const [isArena, ownId] = [view.format === "arena", news.you?.player.id];
      const shown = view.matches.filter(({ sides, races, room }) =>
        isArena ? room || races.length : !sides.length && races.length,
      );
      element.hidden = !shown.length && !feed.offsets.matches;
      list.className = isArena ? "match-grid" : "heat-list";
      const card = (/** @type {Match} */ match) =>
        h("li", {}, matchCard(match.sides, match, { ownId, watch }));
      rebuild([shown, ownId], () =>
        isArena ? shown.map(card).reverse() : heatRows(shown, view, ownId),
      );
      const count = view.format === "knockout" ? 1 : Math.ceil(view.match_count / MATCHES_AT_ONCE);
      pages.show(feed.offsets.matches / MATCHES_AT_ONCE, count);
    },
  };
}

/**
 * A row for each round, with a link to each of its heats' replays.
 * @param {Match[]} heats
 * @param {View} view
 * @param {string | undefined} ownId
 */
function heatRows(heats, view, ownId) {
  const rounds = [...new Set(heats.map(({ round }) => round))];
  return rounds.map((round) => {
    const own = heats.filter((heat) => heat.round === round);
    const links = own.map(({ races: [race], players }, index) => {
      const name = own.length > 1 ? t("tournament.heat", { heat: index + 1 }) : t("result.replay");
      const link = h("a", { href: appUrl(`races/${race}`), "data-key": race }, name);
      if (own.length > 1 && ownId && players.includes(ownId)) link.ariaCurrent = "true";
      return link;
    });
    return h("li", {}, h("span", {}, roundName(view, round)), ...links);
  });
}
