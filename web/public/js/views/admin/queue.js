/** Reports, held solves and flagged players, each with the actions that settle it. */
import { evidence } from "../../admin/evidence.js";
import { buttonRow, folded, keepReading, lastingList } from "../../admin/parts.js";
import { subjectLink, verbatim } from "../../admin/wording.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { h } from "../../ui/dom.js";
import { formatDateTime, formatMoves, formatSize, formatTime } from "../../ui/format.js";
import { link, note, playerLink } from "../../ui/records.js";
import { reportSource } from "./report-source.js";

/** @import { Actor } from "../../admin/actor.js" */
/** @import { Case, Report } from "../../admin/types.js" */

/** Each case's evidence is a request, so only this many are unfolded unasked. */
const UNFOLDED = 3;

/** @type {import("./index.js").Section} */
export function queue(context, actor) {
  let withEvidence = 0;

  /**
   * @param {string} player
   * @param {string | null} race
   */
  function evidenceOf(player, race) {
    const build = () => evidence(player, race, context.signal);
    return folded(t("evidence.title"), build, withEvidence++ < UNFOLDED);
  }

  const list = lastingList((/** @type {Case} */ item) =>
    item.case === "report"
      ? reportCard(item, actor, context.signal)
      : solverCard(item, actor, evidenceOf),
  );

  /** @param {{ cases: Case[] }} answer */
  function show({ cases }) {
    withEvidence = 0;
    list.show(cases);
    return cases.length ? t("admin.caseCount", { count: cases.length }) : t("admin.queueEmpty");
  }

  const { status, refresh } = keepReading(context, () => "api/admin/queue", show);
  return { parts: [status, list.element], refresh };
}

/**
 * @param {string} kind
 * @param {Node | string} subject
 */
const heading = (kind, subject) => h("h2", {}, h("small", {}, kind), " ", subject);

/**
 * @param {Report} report
 * @param {Actor} actor
 * @param {AbortSignal} signal
 */
function reportCard(report, actor, signal) {
  const { kind, subject, reports, filtered, notes, at } = report;
  const why = [
    reports ? t("admin.reportCount", { count: reports }) : "",
    filtered ? t("admin.filtered") : "",
    reports ? formatDateTime(at) : "",
  ];
  const title = {
    name: () => subjectLink(kind, report),
    tournament: () => subjectLink(kind, report),
    race: () => link(`races/${subject}`, t("admin.seeReplay")),
    photo: () => "",
  }[kind]();
  return [
    heading(t(`admin.case.${kind}`), title),
    kind === "photo" ? photo(subject) : "",
    ...reportSource(report, signal),
    note(why.filter(Boolean).join(" · ")),
    ...notes.map((text) => h("blockquote", {}, verbatim(text))),
    buttonRow(
      ...remedies(report, actor),
      actor.button(t("admin.dismiss"), { action: "dismiss", subject, kind }),
    ),
  ];
}

/**
 * @param {Report} report
 * @param {Actor} actor
 * @returns {(HTMLElement | "")[]}
 */
function remedies({ kind, subject, room }, actor) {
  switch (kind) {
    case "name":
      return [
        actor.button(t("admin.rename"), { action: "rename", subject }),
        actor.button(t("admin.ban"), { action: "ban", subject }),
      ];
    case "photo":
      return [
        actor.finalButton(t("admin.removePhoto"), { action: "remove_photo", subject }),
        room
          ? actor.finalButton(t("admin.closeRoom"), { action: "close_room", subject: room })
          : "",
      ];
    case "race":
      return [actor.button(t("admin.void"), { action: "void", subject })];
    case "tournament":
      return [
        actor.finalButton(t("admin.closeTournament"), { action: "close_tournament", subject }),
      ];
  }
}

/** @param {string} id */
function photo(id) {
  const image = h("img", { src: appUrl(`api/photos/${id}`), alt: t("admin.case.photo") });
  image.addEventListener("error", () => image.replaceWith(note(t("admin.photoGone"))));
  return image;
}

/**
 * A case that the server raised by itself.
 * @param {Exclude<Case, Report>} item
 * @param {Actor} actor
 * @param {(player: string, race: string | null) => HTMLElement} evidenceOf
 */
function solverCard(item, actor, evidenceOf) {
  const { id: subject } = item.player;
  const title = heading(t(`admin.case.${item.case}`), playerLink(item.player));
  const ban = subject ? actor.button(t("admin.ban"), { action: "ban", subject }) : "";
  if (item.case === "held") {
    const { race, size, move_count, time_ms } = item;
    const facts = [formatSize(size), formatTime(time_ms), formatMoves(move_count), ""].join(" · ");
    return [
      title,
      note(facts, link(`races/${race}`, t("admin.seeReplay"))),
      subject ? evidenceOf(subject, race) : "",
      buttonRow(
        actor.finalButton(t("admin.clearRace"), { action: "clear_race", subject: race }),
        actor.button(t("admin.void"), { action: "void", subject: race }),
        ban,
      ),
    ];
  }
  const isFlagged = item.case === "flagged";
  return [
    title,
    note(isFlagged ? t("admin.flaggedWhy") : t("admin.forfeitsWhy", { count: item.wins })),
    isFlagged ? evidenceOf(subject, null) : "",
    buttonRow(actor.finalButton(t("admin.clearPlayer"), { action: "clear_player", subject }), ban),
  ];
}
