/** What is said of a stored race, wherever its playhead is. */
import { appUrl } from "../../lib/urls.js";
import { PICTURES } from "../../pictures/catalogue.js";
import { compactMoves } from "../../rules/move-text.js";
import { copyButton } from "../../ui/copy-button.js";
import { h } from "../../ui/dom.js";
import { formatMoves, formatPlace, formatTps } from "../../ui/format.js";
import { ghostButton } from "../../ui/ghost-button.js";
import { link, playerLink } from "../../ui/records.js";
import { heldText, isHeld, ratingText, recordText } from "../room/result/record.js";
import { outcomeText, spanText } from "../room/wording.js";

/** @import { StoredRace, StoredStanding } from "../../replay/stored-race.js" */

const INTERRUPTED =
  "The server restarted during this race, or stalled. The times are from the racers’ own clocks, so the race is unrated and sets no bests.";

/** @param {StoredRace} race */
export function standingsList({ id, standings }) {
  const rows = standings.map((standing) => standingRow(id, standing));
  return h("ol", { class: "replay-standings" }, ...rows);
}

/**
 * @param {string} race
 * @param {StoredStanding} standing
 */
function standingRow(race, standing) {
  const { seat, player, place, move_count, time_ms, solution, rating } = standing;
  const who = playerLink(player);
  const pace = time_ms === null ? "" : ` · ${formatTps(move_count, time_ms)} TPS`;
  const copy = copyButton("Copy moves", () => compactMoves(solution));
  copy.classList.replace("primary", "quiet");
  copy.title = `Copy the moves of ${player.name}`;
  copy.hidden = !solution;
  const ghost = time_ms === null ? null : ghostButton({ race, seat });
  ghost?.classList.replace("plain", "quiet");
  ghost?.setAttribute("title", `Race this solve of ${player.name}, at its own pace`);
  return h(
    "li",
    {},
    h("span", {}, formatPlace(place)),
    h("p", { class: "standing-who" }, who, rating ? ratingChange(rating) : ""),
    h("b", {}, outcomeText(standing)),
    h(
      "div",
      { class: "standing-pace" },
      h("p", {}, formatMoves(move_count) + pace),
      ghost ?? "",
      copy,
    ),
    isHeld(standing)
      ? h("p", { class: "standing-note" }, h("b", {}, "Held. "), heldText(standing))
      : "",
  );
}

/** @param {NonNullable<StoredStanding["rating"]>} rating */
function ratingChange(rating) {
  const title = `${rating.provisional ? "Provisional rating" : "Rating"} after this race`;
  return h("span", { title }, ratingText(rating));
}

/** @param {StoredRace} race */
export function raceFacts(race) {
  const date = new Date(race.started_at);
  const when = date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return h("p", { class: "replay-facts" }, `${when}. `, ...ghostSource(race), standingOf(race));
}

/** @param {StoredRace} race */
function ghostSource({ ghost }) {
  if (!ghost) return [];
  // A deleted player's race may have gone with them.
  const solve = ghost.player.id
    ? link(`races/${ghost.race}?seat=${ghost.seat}`, "a solve")
    : "a solve";
  return ["The ghost played ", solve, " by ", playerLink(ghost.player), ". "];
}

/**
 * What the race counted for.
 * @param {StoredRace} race
 */
function standingOf(race) {
  const { id, interrupted, timed } = race;
  if (interrupted) return INTERRUPTED;
  const rating = recordText({ ...race, race: id, round: 0, saved: true }, undefined);
  if (timed || race.unrated === "voided") return rating;
  const causes = untimedCauses(race).join(" and ");
  return `${rating} Its times set no bests${causes && `, as ${causes}`}.`;
}

/**
 * Only those that are known: an old race does not say where its board came from.
 * @param {StoredRace} race
 */
function untimedCauses({ dealt, inspection_ms }) {
  const causes = [];
  if (dealt === "given") causes.push("the board was chosen beforehand");
  if (dealt === "walk") causes.push("the board was not fully shuffled");
  if (inspection_ms) causes.push(`there was ${spanText(inspection_ms)} of inspection`);
  return causes;
}

/** @param {StoredRace} race */
export function dealActions({ board, picture }) {
  const query = new URLSearchParams({ board });
  if (PICTURES.some(({ id }) => id === picture)) query.set("picture", picture);
  const href = appUrl(`practice?${query}`);
  const practise = h("a", { class: "button primary", href }, "Practise this board");
  const copy = copyButton("Copy board", () => board);
  copy.classList.replace("primary", "plain");
  return h("div", { class: "actions" }, practise, copy);
}
