import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { button, h } from "../../ui/dom.js";
import { formatChange, formatOutcome, formatPlace, formatSize } from "../../ui/format.js";
import { formatDate, link, note, panel, playerLink, row, table } from "../../ui/records.js";

/**
 * @import { Standing } from "../../net/protocol.js"
 * @typedef {{ id: string, size: string, started_at: number, unrated: string | null, day?: string,
 *   standings: Standing[] }} Race
 */

const PAGE_SIZE = 10;

/**
 * @param {string} id The player's.
 * @param {boolean} isOwn
 * @param {AbortSignal} signal
 */
export function recentRaces(id, isOwn, signal) {
  /** @type {number[]} The `before` of each page from the second to the one shown. */
  let trail = [];
  let nextBefore = 0;
  const list = h(
    "div",
    { class: "recent-races", "aria-live": "polite" },
    note(t("common.loading")),
  );
  const newer = button(t("profile.newer"), () => turnTo(trail.slice(0, -1)));
  const older = button(t("profile.older"), () => turnTo([...trail, nextBefore]));
  const pager = h("div", { class: "actions", hidden: "" }, newer, older);

  /** @param {number[]} wanted */
  async function turnTo(wanted) {
    const before = wanted.length ? `&before=${wanted.at(-1)}` : "";
    const path = `api/players/${id}/races?limit=${PAGE_SIZE}${before}`;
    const page = await api(path, { signal }).catch((error) => error);
    if (page instanceof Error) {
      return list.replaceChildren(
        note(page.message),
        button(t("common.retry"), () => turnTo(wanted)),
      );
    }
    trail = wanted;
    nextBefore = page.next_before;
    newer.disabled = !trail.length;
    older.disabled = !nextBefore;
    pager.hidden = newer.disabled && older.disabled;
    const rows = page.races.flatMap((/** @type {Race} */ race) => raceRow(race, id));
    const empty = isOwn ? t("profile.noOwnRaces") : t("profile.noRaces");
    list.replaceChildren(
      rows.length
        ? table(
            [t("profile.against"), t("profile.result"), t("records.rating"), t("profile.replay")],
            rows,
          )
        : note(trail.length ? t("profile.noOlderRaces") : empty),
    );
  }

  turnTo([]);
  return panel(t("profile.recentRaces"), list, pager);
}

/**
 * @param {Race} race
 * @param {string} playerId
 */
function raceRow(race, playerId) {
  const { id, size, started_at, unrated, standings } = race;
  const own = standings.find(({ player }) => player.id === playerId);
  if (!own) return [];
  const rivals = standings.filter((standing) => standing !== own);
  const several = rivals.length ? t("profile.rivals", { count: rivals.length }) : soloName(race);
  const against = rivals.length === 1 ? playerLink(rivals[0].player) : several;

  return row(
    h(
      "span",
      { class: "against" },
      against,
      h("small", {}, `${formatSize(size)} · ${formatDate(started_at)}`),
    ),
    h("span", {}, h("b", {}, verdict(own, rivals)), h("small", {}, formatOutcome(own))),
    ratingCell(own, unrated),
    link(`races/${id}`, t("profile.replay")),
  );
}

/** @param {Race} race */
function soloName({ day, unrated }) {
  if (day) return t("daily.name");
  return t(unrated === "challenge" ? "challenge.name" : "solo.title");
}

/**
 * @param {Standing} own
 * @param {string | null} unrated
 */
function ratingCell(own, unrated) {
  if (unrated === "voided") return t("profile.voided");
  if (!own.rating && own.held) return t("profile.held");
  if (!own.rating) return unrated === "held" ? t("profile.winHeld") : "–";
  return h("span", {}, formatChange(own.rating), own.held ? h("small", {}, t("profile.held")) : "");
}

/**
 * @param {Standing} own
 * @param {Standing[]} rivals
 */
function verdict({ place, outcome }, rivals) {
  if (!rivals.length) return outcome === "solved" ? t("solo.solved") : "";
  if (rivals.length !== 1) return formatPlace(place);
  if (place === rivals[0].place) return t("profile.drew");
  return place < rivals[0].place ? t("profile.won") : t("profile.lost");
}
