import { challengeButton } from "../../challenge/create.js";
import { comparisons, shareText, standingText } from "../../challenge/wording.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { recallAttemptAt } from "../../race/saved-attempt.js";
import { fetchAnalysis } from "../../replay/analysis.js";
import { ownToken } from "../../session/identity.js";
import { copyButton } from "../../ui/copy-button.js";
import { h, setText } from "../../ui/dom.js";
import { formatMoves, formatOutcome, formatTps } from "../../ui/format.js";
import { isolatedName } from "../../ui/player-name.js";
import { onceButton } from "../../ui/presses.js";
import { note } from "../../ui/records.js";
import { showSolution } from "../replay/solution.js";
import { inviteLink, loopbackWarning } from "../room/lobby/invitation.js";
import { latenessText } from "../room/result/wording.js";

/** @import { Challenge, Entry } from "../../challenge/types.js" */
/** @import { ViewContext } from "../../router.js" */

/**
 * For a challenge that the player cannot race: their result if they have one, and what to do next.
 * @param {ViewContext} context
 * @param {Challenge} challenge
 * @param {boolean} isOwner
 */
export function outcomePanel(context, challenge, isOwner) {
  const { own, room } = challenge;
  const panel = h("section", { class: "panel challenge-outcome", "aria-label": t("result.label") });
  if (room) {
    const back = h("a", { class: "button primary", href: appUrl(`r/${room}`) }, t("seat.toRace"));
    panel.append(h("h2", {}, t("seat.clockRunning")), h("div", { class: "actions" }, back));
    return panel;
  }
  panel.append(...(own ? result(challenge, own, isOwner) : [h("h2", {}, absence(challenge))]));
  const isShared = !!own && (!!challenge.daily || (isOwner && challenge.now < challenge.closes_at));
  const opponent = opponentIn(context, challenge, isOwner);
  const next = challengeOnwards(context, challenge, isOwner, opponent);
  // Once a friend has answered, the next step is to answer them, and no longer to send the link.
  const sharesFirst = isShared && !opponent;
  next.classList.toggle("primary", !sharesFirst);
  const share = own && isShared ? sharing(challenge, own, sharesFirst) : "";
  const onwards = h("div", { class: "actions" }, next);
  panel.append(
    ...(sharesFirst ? [share, onwards] : [onwards, share]),
    h("div", { class: "room-links" }, ...boardLinks(context, challenge)),
  );
  return panel;
}

/** @param {Challenge} challenge */
function absence({ spent, attempts }) {
  if (spent) return t("challenge.noResult");
  return t(attempts ? "challenge.closed" : "challenge.nobodyRaced");
}

/**
 * @param {Challenge} challenge
 * @param {Entry} own
 * @param {boolean} isOwner
 */
function result(challenge, own, isOwner) {
  const { id, attempts, daily } = challenge;
  const { time_ms, move_count } = own;
  const parts = [h("h2", { class: time_ms === null ? "" : "challenge-time" }, formatOutcome(own))];
  const isPlaced = time_ms !== null && (attempts > 1 || !!daily);
  const streak = daily?.streak.days ? t("daily.streak", { count: daily.streak.days }) : "";
  const facts = [isPlaced ? standingText(own, attempts) : "", streak].filter(Boolean);
  if (facts.length) parts.push(h("p", { class: "challenge-facts" }, facts.join(" · ")));
  for (const text of comparisons(challenge, own, isOwner)) {
    parts.push(h("p", { class: "challenge-margin" }, text));
  }
  if (time_ms !== null) {
    const tps = formatTps(move_count, time_ms);
    parts.push(note(t("replay.pace", { moves: formatMoves(move_count), tps })));
  }
  if (own.held) parts.push(note(t("challenge.held")));
  const made = recallAttemptAt(id, own.player.id);
  const late = made && latenessText(own, { ...made, solved: made.moves.length === move_count });
  if (late) parts.push(h("p", { class: "result-note" }, late));
  return parts;
}

/**
 * @param {Challenge} challenge
 * @param {Entry} own
 * @param {boolean} isMain
 */
function sharing(challenge, own, isMain) {
  const look = isMain ? "primary" : "plain";
  const { id, size, daily, rival } = challenge;
  const url = daily
    ? inviteLink("daily", daily.day === daily.today ? { size } : { size, day: daily.day })
    : inviteLink(`c/${id}`);
  const text = shareText(challenge, own);
  const copy = copyButton(t("lobby.copy"), () => `${text}\n${url}`, look);
  const buttons = [copy];
  if (typeof navigator.share === "function") {
    // Closing the sheet is a rejection too.
    const open = () => navigator.share({ text, url }).catch(() => {});
    buttons.unshift(onceButton(t("challenge.share"), open, look));
    copy.classList.replace("primary", "plain");
  }
  const key = own.time_ms === null ? "challenge.notSentTo" : "challenge.sentTo";
  const told = rival && t(key, { name: isolatedName(rival) });
  return h(
    "div",
    { class: "challenge-share" },
    daily ? "" : note(told || t("challenge.sendLink")),
    h("blockquote", {}, h("p", {}, text), h("p", { translate: "no" }, url)),
    h("div", { class: "actions" }, ...buttons),
    daily ? "" : loopbackWarning(),
  );
}

/**
 * Whom to challenge back: the owner, or for the owner the only other player.
 * @param {ViewContext} context
 * @param {Challenge} challenge
 * @param {boolean} isOwner
 */
function opponentIn({ connection }, { owner, entries }, isOwner) {
  if (!isOwner) return owner;
  const others = entries.filter(({ player }) => player.id !== connection.player?.id);
  return others.length === 1 ? others[0].player : null;
}

/**
 * @param {ViewContext} context
 * @param {Challenge} challenge
 * @param {boolean} isOwner
 * @param {Challenge["owner"]} opponent
 */
function challengeOnwards(context, { size, rival }, isOwner, opponent) {
  if (opponent) return challengeButton(context, t("challenge.back"), () => size, opponent.id);
  return challengeButton(
    context,
    t("challenge.another"),
    () => size,
    isOwner ? rival?.id : undefined,
  );
}

/**
 * The replay, the optimal solution, and practice on the same board.
 * @param {ViewContext} context
 * @param {Challenge} challenge
 */
function boardLinks({ root, signal }, { board, own, entries }) {
  const race = (own ?? entries.at(0))?.race;
  if (!board) return [];
  /**
   * @param {string} path
   * @param {string} label
   */
  const link = (path, label) =>
    h("a", { class: "button quiet room-link", href: appUrl(path) }, label);
  const practise = link(`practice?${new URLSearchParams({ board })}`, t("replay.practise"));
  if (!race) return [practise];
  const optimal = onceButton(t("analysis.optimalSolution"), showOptimal, "quiet");
  optimal.classList.add("room-link");
  const status = h("p", { class: "note", role: "status" });

  async function showOptimal() {
    if (status.ariaBusy) return;
    status.ariaBusy = "true";
    try {
      const waiting = () => setText(status, t("analysis.working"));
      const [stored, { best }] = await Promise.all([
        api(`api/races/${race}`, { token: ownToken(), signal }),
        fetchAnalysis(`${race}`, waiting, signal),
      ]);
      setText(status, "");
      showSolution(stored, best, root, signal);
    } catch (error) {
      setText(status, /** @type {Error} */ (error).message);
    }
    status.ariaBusy = null;
  }

  return [...(own ? [link(`races/${race}`, t("result.replay"))] : []), optimal, practise, status];
}
