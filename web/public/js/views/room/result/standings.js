import { t } from "../../../i18n/index.js";
import { appUrl } from "../../../lib/urls.js";
import { DELETED_NAME } from "../../../net/protocol.js";
import { h } from "../../../ui/dom.js";
import { formatRating } from "../../../ui/format.js";
import { nameElement } from "../../../ui/player-name.js";
import { RacerMark } from "../../../ui/racer-mark.js";
import { heldText, isHeld, ratingText } from "./record.js";
import { finishText, latestResult, placeText, standings } from "./wording.js";

/** @import { Player } from "../../../net/protocol.js" */
/** @import { Part, Scene } from "../screen.js" */

/**
 * @typedef {object} Row
 * @property {number} seat
 * @property {Player} player
 * @property {string} place
 * @property {string} rating
 * @property {string} finish
 * @property {string} held Why the solve is held, or "".
 * @property {number | null} wins Null outside a series.
 * @property {boolean} isOwn
 */

/** A longer series has its wins in figures. */
const MOST_PIPS = 5;
/** A longer list is set in two columns, where there is the width. */
const MOST_IN_ONE_COLUMN = 8;

/**
 * The racers in order, each with their time, their rating in a duel and their wins in a series.
 * @returns {Part}
 */
export function standingsList() {
  const element = h("ol", { class: "standings", "aria-label": t("result.standings") });
  let drawn = "";
  return {
    element,
    draw(scene) {
      const [rows, goal] = [rowsOf(scene), scene.room.settings.first_to];
      element.hidden = scene.room.kind === "solo";
      const content = JSON.stringify([rows, goal]);
      if (content === drawn) return;
      drawn = content;
      element.classList.toggle("long", rows.length > MOST_IN_ONE_COLUMN);
      element.style.setProperty("--half", `${Math.ceil(rows.length / 2)}`);
      element.replaceChildren(...rows.map((row) => rowElement(row, goal)));
    },
  };
}

/**
 * @param {Scene} scene
 * @returns {Row[]}
 */
function rowsOf(scene) {
  const { room, duel } = scene;
  const racers = standings(scene);
  const showsWins = room.settings.first_to > 1 && !!latestResult(scene);
  const scores = room.podium ?? room.seats;
  const raced = (/** @type {Player} */ { id }) => racers.some(({ player }) => player.id === id);
  const satOut = showsWins ? room.seats.filter(({ player, wins }) => wins && !raced(player)) : [];

  return [...racers, ...satOut].map((racer) => {
    const { seat, player } = racer;
    const [change, rating] = ["rating" in racer && racer.rating, duel?.ratings.get(player.id)];
    return {
      seat,
      player,
      place: placeText(racer, racers) || "–",
      rating: change ? ratingText(change) : rating ? formatRating(rating) : "",
      finish: raced(player) ? finishText(racer) : t("result.satOut"),
      held: isHeld(racer) ? heldText(racer) : "",
      wins: (showsWins ? scores.find((one) => one.player.id === player.id)?.wins : null) ?? null,
      isOwn: player.id === room.mine?.player.id,
    };
  });
}

/**
 * @param {Row} row
 * @param {number} goal The wins that take the series.
 */
function rowElement({ seat, player, place, rating, finish, held, wins, isOwn }, goal) {
  const name = nameElement(player);
  const href = appUrl(`players/${player.id}`);
  const who = h("span", { class: "standing-name" });
  who.append(player.name === DELETED_NAME ? name : h("a", { href }, name));
  if (rating) who.append(h("small", { title: t("room.rating") }, rating));
  return h(
    "li",
    { "aria-current": `${isOwn}` },
    h("span", { class: "standing-place" }, place),
    new RacerMark(seat).element,
    who,
    wins === null ? "" : winsElement(wins, goal),
    held ? h("b", { title: held }, t("result.held", { finish })) : h("b", {}, finish),
  );
}

/**
 * @param {number} wins
 * @param {number} goal
 */
function winsElement(wins, goal) {
  const label = t("result.winsOfGoal", { wins, count: goal });
  const element = h("span", { class: "standing-wins", role: "img", "aria-label": label });
  element.title = label;
  if (goal > MOST_PIPS) element.append(`${wins}/${goal}`);
  else for (let n = 0; n < goal; n++) element.append(h("i", n < wins ? { class: "won" } : {}));
  return element;
}
