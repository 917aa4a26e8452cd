import { t } from "../i18n/index.js";
import { appPath } from "../lib/urls.js";
import { Racer } from "../race/racer.js";
import { callAttention } from "../ui/attention.js";
import { entryOf } from "./entry.js";
import { hasCompany } from "./seat.js";
import { isRacingElsewhere, pageOf, shows } from "./state.js";

/** @import { RoomState } from "../race/room-state.js" */

/** How long a quick match's rival waits for an answer from a player who is on another page. */
export const REMATCH_WAIT_MS = 20_000;
/** The pages that a result links to. Back from them leads to the result, whatever its seat's worth. */
const RESULT_PAGES = /^(races|players)\//;

/**
 * Whether the rival of a quick match is waiting for this player to be ready too.
 * @param {RoomState} room
 */
export function isRivalWaiting({ kind, seats, mine }) {
  return kind === "quick" && !mine?.ready && seats.some((seat) => seat.ready);
}

/**
 * Looks after the seat while the tab shows another page: goes back for a countdown or a call, delivers
 * the moves that the server lacks, and gives up a seat that is worth nothing or keeps a rival waiting.
 * @param {import("./attend.js").Session} session
 */
export function keepSeat({ connection, presence, router }) {
  /** @type {AbortController | null} */
  let delivery = null;
  let rivalTimer = 0;
  let wasReady = false;
  /** The round whose countdown has been seen, and whether the player is in it. */
  let countdown = { key: "", isMine: false };
  /** The room to which a tournament last called the player. */
  let calledTo = "";
  /** The last call that found the player in another race. */
  let missedCall = "";
  const entry = entryOf(connection);

  function deliverMoves() {
    const isNeeded = presence.isAway && presence.seat?.stage === "racing";
    if (isNeeded === !!delivery) return;
    delivery?.abort();
    delivery = isNeeded ? new AbortController() : null;
    if (delivery) new Racer(connection, presence, delivery.signal);
  }

  function returnForCountdown() {
    const { room, seat, isAway } = presence;
    if (!room || !seat) return;
    if (seat.stage !== "countdown") {
      wasReady = !!room.mine?.ready;
      return;
    }
    // Nobody else is waiting for this race, and an attempt is not yet spent.
    if (isAway && seat.kind === "solo") return presence.leave();
    const key = `${seat.room} ${seat.round}`;
    // A host can start without those who are not ready.
    if (key !== countdown.key) {
      countdown = { key, isMine: wasReady || !isAway || seat.kind !== "hosted" };
    }
    if (countdown.isMine) showSeat();
  }

  function answerCall() {
    const { room, seat } = presence;
    if (!room || !seat?.tournament || room.result || calledTo === room.code) return;
    calledTo = room.code;
    showSeat();
  }

  /** The server seats nobody who is racing. A race with only bots gives way; one with people, or an attempt, does not. */
  function freeForCall() {
    const call = entry.news?.you?.room;
    if (!call || call === missedCall || !entry.isCalled || !isRacingElsewhere(presence)) return;
    missedCall = call;
    const { room } = presence;
    if (room && !hasCompany(room) && !room.challenge) presence.leave();
    else callAttention(t("seat.matchWaiting"), "count");
  }

  function showSeat() {
    const { seat, isAway } = presence;
    if (seat && isAway && !shows(appPath(location.href), seat)) router.go(pageOf(seat));
  }

  function letGo() {
    const { room, seat, isAway, arrived } = presence;
    if (isAway && room && seat?.stage === "between" && isRivalWaiting(room)) {
      rivalTimer ||= setTimeout(() => presence.leave(), REMATCH_WAIT_MS);
    } else {
      clearTimeout(rivalTimer);
      rivalTimer = 0;
    }
    if (!isAway || !arrived || seat?.worth !== "nothing") return;
    const path = appPath(location.href) ?? "";
    // Leaving a tournament's room could cross the call to its next one.
    const isKept = RESULT_PAGES.test(path) || path === `r/${seat.room}` || seat.tournament;
    if (!isKept) presence.leave();
  }

  presence.on("change", () => {
    deliverMoves();
    returnForCountdown();
    answerCall();
    freeForCall();
    letGo();
  });
  entry.on("change", freeForCall);
}
