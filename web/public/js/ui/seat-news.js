/** What the seat bar says. */
import { t } from "../i18n/index.js";
import { FULL_PROGRESS } from "../rules/progress.js";
import { isRivalWaiting, REMATCH_WAIT_MS } from "../session/keeper.js";
import { isAway, roomOf, seatOf } from "../session/state.js";
import { formatSize } from "./format.js";
import { isolatedName } from "./player-name.js";

/** @import { RoomState } from "../race/room-state.js" */
/** @import { Loss, Offer, Seat, State } from "../session/types.js" */

/**
 * @typedef {object} SeatNews
 * @property {string} room
 * @property {string} [tournament] Whose page the way back leads to.
 * @property {string} link The label of the way back.
 * @property {string} status
 * @property {"leave" | "declineOffer" | "dismissNews" | "endStandby"} [exit] What the bar's button does.
 * @property {boolean} [isRacing]
 * @property {boolean} [isUrgent] Whether a clock or a person is waiting.
 */

/**
 * @param {State} state
 * @param {number} now
 * @returns {SeatNews | null}
 */
export function seatNews({ place, offer }, now) {
  const seat = seatOf(place);
  if (seat)
    return isAway(place) && seat.worth !== "nothing" ? held(seat, roomOf(place), now) : null;
  if (offer) return offered(offer);
  return place.tag === "nowhere" && place.loss ? lost(place.loss) : null;
}

/**
 * @param {Seat} seat
 * @param {RoomState | null} room Null until the tab is back in it after a reload.
 * @param {number} now
 * @returns {SeatNews}
 */
function held(seat, room, now) {
  const isRacing = seat.stage === "racing";
  const between = seat.kind === "hosted" ? t("seat.toRoom") : t("seat.toMatch");
  const link = seat.stage === "between" ? between : t("seat.toRace");
  const news = room ? goingOn(seat, room, now) : { status: t("seat.retaking") };
  const way = seat.tournament
    ? { room: seat.room, tournament: seat.tournament }
    : { room: seat.room };
  return { ...way, link, exit: "leave", isRacing, isUrgent: isRacing, ...news };
}

/**
 * @param {Seat} seat
 * @param {RoomState} room
 * @param {number} now
 */
function goingOn({ stage }, room, now) {
  const others = room.seats.filter(({ seat }) => seat !== room.you);
  const ready = others.filter((seat) => seat.ready && seat.player.kind !== "bot");
  const phase = room.phase(now);
  if (stage === "racing") {
    const isSolved = room.mine?.progress === FULL_PROGRESS;
    return { status: isSolved ? t("seat.checking") : t("seat.clockRunning") };
  }
  if (stage === "finished") return { status: t("seat.othersStillRacing") };
  if (phase === "countdown") return { status: t("seat.starting") };
  if (phase === "racing" || phase === "inspection") return { status: t("seat.othersRacing") };
  if (room.mine?.ready) return { status: t("seat.ready") };
  if (isRivalWaiting(room)) {
    const status = t("seat.rematchWanted", { seconds: REMATCH_WAIT_MS / 1000 });
    return { status, isUrgent: true };
  }
  if (ready.length === 1)
    return {
      status: t("seat.oneReady", { name: isolatedName(ready[0].player) }),
      isUrgent: true,
    };
  if (ready.length > 1)
    return { status: t("seat.severalReady", { count: ready.length }), isUrgent: true };
  if (others.length === 0) return { status: t("seat.alone") };
  if (phase === "over") return { status: t("seat.over") };
  if (others.length === 1)
    return { status: t("seat.oneThere", { name: isolatedName(others[0].player) }) };
  return { status: t("seat.severalThere", { count: others.length }) };
}

/**
 * The server tells of such a seat only in `welcome`, so nothing is said of how things stand now.
 * @param {Offer} offer
 * @returns {SeatNews | null}
 */
function offered({ room, racing, connected, worth }) {
  if (connected) {
    const status = t("seat.openElsewhere");
    return racing ? { room, link: t("seat.toRace"), status, exit: "dismissNews" } : null;
  }
  const exit = "declineOffer";
  if (racing) {
    const status = t("seat.clockRanOn");
    return { room, link: t("seat.toRace"), status, exit, isRacing: true, isUrgent: true };
  }
  return worth === "nothing"
    ? null
    : { room, link: t("seat.toRoom"), status: t("seat.notLeft"), exit };
}

/**
 * @param {Loss} loss
 * @returns {SeatNews | null}
 */
function lost({ reason, seat: { room, worth, deal } }) {
  const exit = "dismissNews";
  if (worth === "nothing") return null;
  if (reason === "removed") {
    return { room, link: t("seat.watch"), status: t("seat.removed"), exit };
  }
  const status = reason === "closed" ? t("seat.closed") : t("seat.expired");
  return { room, link: deal ? t("seat.seeEnd") : t("seat.openRoom"), status, exit };
}

/**
 * For an entrant between races.
 * @param {import("../net/protocol.js").TournamentNews | null} news
 * @param {boolean} [isKeptWaiting] Whether they are called, and still in another race.
 * @returns {SeatNews | null}
 */
export function entryNews(news, isKeptWaiting = false) {
  if (news?.you?.status !== "active") return null;
  const usual = news.announcement ?? t("seat.willBeCalled");
  const [link, status] = [t("seat.toTournament"), isKeptWaiting ? t("seat.matchWaiting") : usual];
  return { room: "", tournament: news.code, link, status, isUrgent: isKeptWaiting };
}

/**
 * @param {string | null} size At which the player stands by for a quick match.
 * @returns {SeatNews | null}
 */
export function standbyNews(size) {
  if (!size) return null;
  const status = t("standby.waiting", { size: formatSize(size) });
  return { room: "", link: t("standby.toQueue"), status, exit: "endStandby" };
}
