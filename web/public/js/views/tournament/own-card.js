/** The reader's own part in the tournament: the way in, and then their place and what comes next. */
import { t } from "../../i18n/index.js";
import { tabStore } from "../../lib/storage.js";
import { entryOf } from "../../session/entry.js";
import { chosenName } from "../../session/identity.js";
import { isRacingElsewhere } from "../../session/state.js";
import { absenceFinder } from "../../tournament/absence.js";
import { hasEnded } from "../../tournament/phase.js";
import { nextText, roundName } from "../../tournament/wording.js";
import { announce, button, h, setText } from "../../ui/dom.js";
import { formatOutcome, formatPlace } from "../../ui/format.js";
import { showName } from "../../ui/player-name.js";
import { confirmButton, onceButton } from "../../ui/presses.js";
import { setSentence } from "../../ui/sentences.js";
import { scoreText } from "./standings.js";

/** @import { TournamentNews } from "../../net/protocol.js" */
/** @import { Connection } from "../../session/connection.js" */
/** @import { Side } from "../../tournament/types.js" */
/** @import { Page, Part } from "./types.js" */

/**
 * Takes an entrant out of the pairing, and puts them back.
 * @param {Connection} connection
 * @param {string} code
 */
export function pauseButton(connection, code) {
  let isPaused = false;
  const element = onceButton("", () => {
    if (isPaused) entryOf(connection).enter(code);
    else connection.send({ type: "withdraw", tournament: code });
  });
  return {
    element,
    /** @param {TournamentNews} news */
    draw({ you, phase, format }) {
      isPaused = you?.status === "paused";
      const mayPause = you?.status === "active" && format !== "knockout";
      element.hidden = phase !== "running" || !(isPaused || mayPause);
      setText(element, isPaused ? t("tournament.raceOn") : t("tournament.pause"));
      element.classList.toggle("primary", isPaused);
    },
  };
}

/**
 * @param {import("../../router.js").ViewContext} context
 * @param {import("../../tournament/feed.js").Feed} feed
 * @param {HTMLElement} warmUpButton
 * @returns {Part & { enterButton: HTMLElement }}
 */
export function ownCard({ connection, presence, signal }, feed, warmUpButton) {
  const form = entryForm(connection, feed.code, () => {
    element.hidden = false;
  });
  const [place, name, score] = [h("b", { class: "own-place" }), h("bdi"), h("span")];
  const [last, next] = [h("p"), h("p")];
  const pause = pauseButton(connection, feed.code);
  const withdraw = confirmButton(t("tournament.withdraw"), t("tournament.withdrawSure"), () => {
    connection.send({ type: "withdraw", tournament: feed.code });
  });
  const who = h("p", { class: "own-who" }, name, score);
  const buttons = h("div", { class: "actions" }, warmUpButton, pause.element, withdraw);
  const label = { class: "own-card", tabindex: "-1", "aria-label": t("tournament.you") };
  const card = h("section", label, place, h("div", {}, who, last, next), buttons);
  const element = h("div", {}, form.element, card);
  const findAbsence = absenceFinder(signal);
  let announced = "";

  return {
    element,
    enterButton: form.unfold,
    draw(page) {
      const { news, view } = page;
      const { you } = news;
      const hadFocus = form.element.contains(document.activeElement);
      form.draw(page);
      card.hidden = !you;
      if (hadFocus && you) card.focus({ preventScroll: true });
      element.hidden = card.hidden && form.element.hidden;
      if (!you) return;
      const row = view.own_standing;
      const isRanked = !!row?.results.length || (hasEnded(news) && !!view.started_at);
      const isStillIn = !!view.bracket && you.place === 1 && !hasEnded(news);
      setText(place, row && isRanked && !isStillIn ? formatPlace(row.place) : "");
      showName(name, you.player);
      who.hidden = you.status === "removed";
      setText(score, row && isRanked && !view.bracket ? scoreText(row, view) : "");
      setText(last, lastRoundText(page));
      const isOwn = (/** @type {Side | null} */ side) => side?.player.id === you.player.id;
      const isSeated = presence.seat?.room === you.room;
      const standing = {
        isSeated,
        absence: findAbsence(isSeated || you.next_at !== null ? null : you.room, you.player.id),
        isBusy: isRacingElsewhere(presence),
        isUnseeded: !view.bracket?.rounds[0].some(({ sides }) => sides.some(isOwn)),
      };
      setSentence(next, nextText(news, feed.now(), standing));
      pause.draw(news);
      const mayWithdraw =
        news.phase === "open" || (news.phase === "running" && news.format === "knockout");
      withdraw.hidden = !mayWithdraw || you.status !== "active";
      const spoken = row && isRanked ? `${formatPlace(row.place)} · ${scoreText(row, view)}` : "";
      if (spoken && spoken !== announced) announce(spoken);
      announced = spoken;
    },
  };
}

/**
 * "Round 2 of 5: 5th, 12.34", after a round of heats; or "".
 * @param {Page} page
 */
function lastRoundText({ view }) {
  const result = view.own_standing?.results.at(-1);
  if (!result?.finish || !result.place || view.format === "arena" || view.bracket) return "";
  const [round, rank] = [roundName(view, result.round), formatPlace(result.place)];
  return t("tournament.lastRound", { round, rank, time: formatOutcome(result.finish) });
}

/**
 * @param {Connection} connection
 * @param {string} code
 * @param {() => void} onUnfold
 * @returns {Part & { unfold: HTMLElement }}
 */
function entryForm(connection, code, onUnfold) {
  const entry = entryOf(connection);
  const input = h("input", {
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    dir: "auto",
  });
  const field = h("label", { class: "field" }, t("tournament.askName"), input);
  const note = h("p");
  const submit = h("button", { class: "button primary" }, t("tournament.enter"));
  const problem = h("p", { class: "problem", role: "alert" });
  const form = h("form", { class: "own-card entry-form" }, field, note, submit, problem);
  let isUnfolded = false;
  const unfold = button(
    t("tournament.enterToo"),
    () => {
      isUnfolded = true;
      [form.hidden, unfold.hidden] = [false, true];
      onUnfold();
      (field.hidden ? submit : input).focus();
    },
    "quiet",
  );
  unfold.classList.add("room-link");
  /** Whether the refusal that the entry holds is for what the field holds. */
  let isAnswered = false;
  input.value = tabStore.text("entrantName") ?? chosenName() ?? "";

  input.addEventListener("input", () => {
    isAnswered = false;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (entry.isAsking) return;
    isAnswered = true;
    const name = (!field.hidden && input.value.trim()) || undefined;
    if (name) tabStore.set("entrantName", name);
    entry.enter(code, name);
  });

  return {
    element: form,
    unfold,
    draw({ news, view }) {
      const isClosed = !!news.you || hasEnded(news) || !!view.bracket;
      // An organiser's screen is often the projector.
      const isFolded = !!view.key && !isUnfolded;
      [form.hidden, unfold.hidden] = [isClosed || isFolded, isClosed || !isFolded];
      field.hidden = view.settings.generated_names || view.locked;
      submit.hidden = view.locked;
      input.placeholder = connection.player?.name ?? "";
      const generated = view.settings.generated_names ? t("tournament.namesGiven") : "";
      setText(note, view.locked ? t("refusal.room_full.entries_locked") : generated);
      setText(problem, isAnswered ? entry.refusal : "");
    },
  };
}
