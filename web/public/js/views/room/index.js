import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { recallSeat } from "../../session/memory.js";
import { forWatching } from "../../session/side.js";
import { pageOf } from "../../session/state.js";
import { button, h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { sentences } from "../../ui/sentences.js";
import { returnIfRefused } from "../../ui/typed-code.js";
import { findRace, storedResult } from "./result/stored.js";
import { raceScreen } from "./screen.js";

/** @import { ViewContext } from "../../router.js" */
/** @import { Refusal } from "../../net/protocol.js" */

/** The board of an attempt stays this long after its end, for its tiles to close ranks. */
const ATTEMPT_LINGER_MS = 700;

const enteringNote = () => h("p", { class: "loading" }, t("room.entering"));

/** @param {ViewContext} context */
export function mount(context) {
  const { presence, params } = context;
  const code = (params.code ?? "").toUpperCase();
  const risksSeat = presence.isAway && presence.seat?.room !== code && !params.watch;
  if (risksSeat) lookFirst(context, code);
  else showRoom(context, code);
}

/**
 * A seat is not given up for a room that is not there, or that has no seat to give.
 * @param {ViewContext} context
 * @param {string} code
 */
function lookFirst(context, code) {
  const looking = new AbortController();
  context.signal.addEventListener("abort", () => looking.abort());
  const side = forWatching({ ...context, signal: looking.signal });

  async function decide() {
    const { room, refusal } = side.presence;
    if (room) {
      looking.abort();
      if (room.hasOpenSeat) showRoom(context, code);
      else context.router.go(`r/${code}/watch`, { replace: true });
    } else if (refusal) {
      const explanation = await explanationOf(refusal, code, side);
      if (!looking.signal.aborted) context.root.replaceChildren(explanation);
    }
  }

  context.root.replaceChildren(enteringNote());
  returnIfRefused(side);
  side.presence.on("change", decide, looking.signal);
  side.presence.go({ type: "watch", room: code });
}

/**
 * Gets the tab into the room that the address names, and shows the race or why there is none.
 * @param {ViewContext} given
 * @param {string} code
 */
function showRoom(given, code) {
  const isOwn = given.presence.seat?.room === code;
  const watches = !!given.params.watch && !isOwn;
  const context = watches ? forWatching(given) : given;
  const { root, params, presence, router, signal } = context;
  const inviter = takeInviter(isOwn || watches);
  const enter = () => presence.go({ type: watches ? "watch" : "join", room: code, ...inviter });
  const entering = enteringNote();
  const seatedElsewhere = notice(
    t("room.seatedElsewhere"),
    t("room.seatedElsewhereText"),
    h("a", { class: "button primary", href: appUrl(`r/${code}/watch`) }, t("room.watchThis")),
    button(t("room.joinThis"), enter),
  );
  returnIfRefused(context);
  // The screen would take the keys for a seat in another room, so then it waits for this one.
  let screen = presence.isAway && !isOwn ? null : raceScreen(context);
  /** @type {{ refusal: Refusal, content: HTMLElement } | null} */
  let explained = null;
  let wasAsked = false;
  let handedOn = false;
  let lingering = 0;
  signal.addEventListener("abort", () => clearTimeout(lingering));

  /** @param {string} path Of the view that shows where the tab now is. */
  function handOn(path) {
    handedOn = true;
    router.go(path, { replace: true });
  }

  /** @param {Refusal} refusal */
  function explain(refusal) {
    if (explained?.refusal === refusal) return explained.content;
    /** @type {NonNullable<typeof explained>} */
    const explanation = { refusal, content: entering };
    explained = explanation;
    explanationOf(refusal, code, context).then((content) => {
      explanation.content = content;
      update();
    });
    return entering;
  }

  function content() {
    const { destination, refusal, isAway, room, state } = presence;
    if (room && !isAway) {
      // Kept with this entry of the history, to tell a closed room from a wrong code later.
      if (!history.state?.entered) history.replaceState({ entered: true }, "");
      wasAsked = false;
      screen ??= raceScreen(context);
      return screen;
    }
    wasAsked ||= !!state.wish;
    if (wasAsked && (isAway || !destination)) return seatedElsewhere;
    return refusal && !presence.isElsewhere ? explain(refusal) : entering;
  }

  function update() {
    const room = presence.isAway ? null : presence.room;
    if (handedOn || signal.aborted) return;
    const { seat } = presence;
    const challenge = presence.refusal?.code === "no_such_room" && recallSeat(code)?.challenge;
    if (room?.challenge && room.result?.saved) {
      lingering ||= setTimeout(() => handOn(`c/${room.challenge}`), ATTEMPT_LINGER_MS);
    }
    if (presence.destination?.type === "queue") handOn("");
    else if (challenge) handOn(`c/${challenge}`);
    else if (seat?.tournament && seat.room === code) handOn(pageOf(seat));
    else if (room && (room.code !== code || (presence.seat && params.watch))) {
      handOn(`r/${room.code}`);
    } else {
      const shown = content();
      if (root.firstChild !== shown) root.replaceChildren(shown);
    }
  }

  if (presence.destination?.type !== "queue") enter();
  presence.on("change", update, signal);
  update();
}

/**
 * Whose invitation the address accepts. It counts once, so that a reload is a plain visit.
 * @param {boolean} isIgnored
 */
function takeInviter(isIgnored) {
  const inviter = new URLSearchParams(location.search).get("from");
  if (inviter) history.replaceState(history.state, "", location.pathname);
  return inviter && !isIgnored ? { inviter } : {};
}

/**
 * @param {Refusal} refusal
 * @param {string} code
 * @param {ViewContext} context
 */
async function explanationOf(refusal, code, context) {
  const { connection, presence, signal } = context;
  if (refusal.code === "sealed" || refusal.key === "inviter_left") {
    return notice(t("room.couldNotEnter"), refusal.message);
  }
  if (refusal.code !== "no_such_room") {
    const retry = button(t("common.retry"), () => presence.refresh(), "primary");
    return notice(t("room.couldNotEnter"), refusal.message, retry);
  }
  const seat = recallSeat(code);
  if (!seat && !history.state?.entered) {
    return notice(t("room.notFound"), t("room.notFoundText"));
  }
  const player = connection.player?.id;
  const race = seat?.deal && player && (await findRace(player, seat, signal));
  if (race) return storedResult(race, context);
  const cutShort = refusal.key === "in_mid_race" ? t("room.closedInRace") : "";
  return notice(t("room.closed"), sentences(cutShort, t("room.closedText")));
}
