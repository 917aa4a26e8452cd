/** What is said of a stored race, wherever its playhead is. */
import { rich, t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { PICTURES } from "../../pictures/catalogue.js";
import { spanText } from "../../race/terms.js";
import { compactMoves } from "../../rules/move-text.js";
import { copyButton } from "../../ui/copy-button.js";
import { h } from "../../ui/dom.js";
import { formatDateTime, formatMoves, formatPlace, formatTps } from "../../ui/format.js";
import { ghostButton } from "../../ui/ghost-button.js";
import { nameText } from "../../ui/player-name.js";
import { link, playerLink } from "../../ui/records.js";
import { slidySimButton } from "../../ui/slidysim-button.js";
import { heldText, isHeld, ratingText, recordText } from "../room/result/record.js";
import { outcomeText } from "../room/wording.js";

/** @import { StoredRace, StoredStanding } from "../../replay/stored-race.js" */

/** @param {StoredRace} race */
export function standingsList(race) {
  const rows = race.standings.map((standing) => standingRow(race, standing));
  return h("ol", { class: "replay-standings" }, ...rows);
}

/**
 * @param {StoredRace} race
 * @param {StoredStanding} standing
 */
function standingRow({ id: race, board }, standing) {
  const { seat, player, place, move_count, time_ms, solution, at, rating } = standing;
  const who = playerLink(player);
  const [name, moves] = [nameText(player), formatMoves(move_count)];
  const pace =
    time_ms === null ? moves : t("replay.pace", { moves, tps: formatTps(move_count, time_ms) });
  const copy = copyButton(t("replay.copyMoves"), () => compactMoves(solution), "quiet");
  copy.title = t("replay.copyMovesOf", { name });
  copy.hidden = !solution;
  const slidySim = solution ? slidySimButton({ board, solution, at }) : "";
  const ghost = time_ms === null ? null : ghostButton({ race, seat });
  ghost?.classList.replace("plain", "quiet");
  ghost?.setAttribute("title", t("replay.raceGhostOf", { name }));
  return h(
    "li",
    {},
    h("span", {}, formatPlace(place)),
    h("p", { class: "standing-who" }, who, rating ? ratingChange(rating) : ""),
    h("b", {}, outcomeText(standing)),
    h("div", { class: "standing-pace" }, h("p", {}, pace), ghost ?? "", copy, slidySim),
    isHeld(standing) ? heldNote(standing) : "",
  );
}

/** @param {StoredStanding} standing */
function heldNote(standing) {
  const values = { held: h("b", {}, t("replay.held")), reason: heldText(standing) };
  return h("p", { class: "standing-note" }, ...rich("replay.heldBecause", values));
}

/** @param {NonNullable<StoredStanding["rating"]>} rating */
function ratingChange(rating) {
  const title = t(rating.provisional ? "replay.provisionalRatingAfter" : "replay.ratingAfter");
  return h("span", { title }, ratingText(rating));
}

/** @param {StoredRace} race */
export function raceFacts(race) {
  const when = formatDateTime(race.started_at);
  const values = { when, standing: standingOf(race) };
  const facts = race.ghost
    ? rich("replay.factsWithGhost", { ...values, ...ghostSource(race.ghost) })
    : rich("replay.facts", values);
  const { tournament } = race;
  const origin = tournament
    ? [link(`t/${tournament.code}`, h("bdi", { translate: "no" }, tournament.name)), " · "]
    : [];
  if (race.day)
    origin.push(link(`daily?size=${race.size}&day=${race.day}`, t("daily.name")), " · ");
  return h("p", { class: "replay-facts" }, ...origin, ...facts);
}

/** @param {NonNullable<StoredRace["ghost"]>} ghost */
function ghostSource({ race, seat, player }) {
  const label = t("replay.ghostSolve");
  // A deleted player's race may have gone with them.
  const solve = player.id ? link(`races/${race}?seat=${seat}`, label) : label;
  return { solve, player: playerLink(player) };
}

/**
 * What the race counted for.
 * @param {StoredRace} race
 */
function standingOf(race) {
  const { id, interrupted, timed, dealt, inspection_ms } = race;
  if (interrupted) return t("replay.interrupted");
  const rating = recordText({ ...race, race: id, round: 0, saved: true }, undefined);
  if (timed || race.unrated === "voided" || race.unrated === "challenge") return rating;
  // An old race does not say where its board came from.
  const deal = dealt === "given" || dealt === "walk" ? dealt : "other";
  if (!inspection_ms) return t(`replay.untimed.${deal}`, { rating });
  return t(`replay.inspected.${deal}`, { rating, span: spanText(inspection_ms) });
}

/** @param {StoredRace} race */
export function dealActions({ board, picture }) {
  const query = new URLSearchParams({ board });
  if (PICTURES.some(({ id }) => id === picture)) query.set("picture", picture);
  const href = appUrl(`practice?${query}`);
  const practise = h("a", { class: "button primary", href }, t("replay.practise"));
  const copy = copyButton(t("paste.copyBoard"), () => board, "plain");
  return h("div", { class: "actions" }, practise, copy);
}
