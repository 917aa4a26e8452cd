import { untilNextRead } from "../../challenge/refresh.js";
import { formatDay, nextBoardText } from "../../challenge/wording.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { QUEUE_SIZES } from "../../net/protocol.js";
import { followRoute } from "../../session/follow.js";
import { ownToken } from "../../session/identity.js";
import { button, h, redrawKeepingFocus } from "../../ui/dom.js";
import { formatDateTime } from "../../ui/format.js";
import { notice } from "../../ui/notice.js";
import { isolatedName } from "../../ui/player-name.js";
import { prompts } from "../../ui/prompts.js";
import { note } from "../../ui/records.js";
import { sentences } from "../../ui/sentences.js";
import { preferredSize, sizePicker } from "../../ui/size-picker.js";
import { namePrompt } from "../room/lobby/name-prompt.js";
import { enterKey } from "./enter.js";
import { outcomePanel } from "./outcome.js";
import { startPanel } from "./start.js";
import { entriesPanel, spreadPanel } from "./table.js";

/** @import { Challenge, Daily } from "../../challenge/types.js" */
/** @import { ViewContext } from "../../router.js" */
/** @typedef {{ size: string, day: string | null }} Choice A daily board. With no day, it is today's. */

const ENTRIES_SHOWN = 20;

/**
 * A challenge before, during and after the player's attempt. The daily board is one too.
 * @param {ViewContext} context
 */
export function mount(context) {
  const { root, params, connection, presence, router, signal } = context;
  const query = new URLSearchParams(location.search);
  const size = QUEUE_SIZES.find((known) => known === query.get("size")) ?? preferredSize();
  /** @type {Choice | null} Null for a player's challenge. */
  let daily = params.id ? null : { size, day: query.get("day") };
  const page = h("div", { class: "records narrow challenge" }, note(t("common.loading")));
  let shownPath = "";
  const start = startPanel(context, () => shownPath === path());
  const naming = namePrompt(context);
  const offerToEnter = enterKey(signal);
  let isLeaving = false;

  function path() {
    if (!daily) return `api/challenges/${params.id}`;
    return `api/daily?${dailyQuery(daily)}&limit=${ENTRIES_SHOWN}`;
  }

  /** @param {Choice} choice */
  function choose(choice) {
    daily = choice;
    history.replaceState(null, "", appUrl(`daily?${dailyQuery(choice)}`));
    refresh();
  }

  /** @param {Challenge} challenge */
  function show(challenge) {
    const { id, size, daily: days, owner, spent } = challenge;
    if (days && !daily) choose({ size, day: days.day === days.today ? null : days.day });
    shownPath = path();
    const isOwner = !!owner && owner.id === connection.player?.id;
    const title = titleOf(challenge, isOwner);
    const mayRace = !spent && challenge.now < challenge.closes_at;
    const picker = days && sizePicker(size, (size) => choose({ size, day: daily?.day ?? null }));
    const askName = naming.isWanted() && (!days || spent) ? naming.element : "";
    const panel = mayRace
      ? start.draw(challenge, isOwner)
      : outcomePanel(context, challenge, isOwner);
    offerToEnter(panel, `${id} ${mayRace} ${challenge.room}`);
    document.title = t("page.title", { title });
    if (root.firstChild !== page) root.replaceChildren(page);
    redrawKeepingFocus(
      page,
      h("header", {}, h("h1", {}, title), days ? dayLinks(size, days) : "", picker?.element ?? ""),
      // The link's preview has the owner's name, so that comes before the link.
      isOwner && spent ? askName : "",
      panel,
      note(
        sentences(
          days ? nextBoardText(days.turns_at) : closingText(challenge),
          t("challenge.unrated"),
        ),
      ),
      isOwner && spent ? "" : askName,
      ...(mayRace ? [] : spreadPanel(challenge)),
      ...entriesPanel(challenge),
    );
    prompts.remove(`challenge ${id}`);
    if (isOwner && challenge.attempts > 0) {
      api(`api/challenges/${id}/seen`, { method: "POST", token: ownToken() }).catch(() => {});
    }
  }

  /** @param {import("../../net/api.js").ApiError} error */
  function fail({ code, message }) {
    const today = h("a", { class: "button primary", href: appUrl("daily") }, t("daily.title"));
    root.replaceChildren(
      code === "not_found" || code === "bad_value"
        ? notice(t("challenge.notFound"), t("challenge.notFoundText"), today)
        : notice(t("challenge.notLoaded"), message, button(t("common.retry"), refresh, "primary")),
    );
  }

  function followPresence() {
    const { room, isAway, refusal } = presence;
    if (room?.challenge && !isAway && !isLeaving) {
      isLeaving = true;
      // The race's end leads back here, so the history has one entry for both.
      router.go(`r/${room.code}`, { replace: true });
    }
    if (refusal?.code === "not_now") refresh();
  }

  root.replaceChildren(page);
  const refresh = followRoute(context, { path, everyMs: untilNextRead, show, fail });
  presence.on("change", followPresence, signal);
  connection.on("message", ({ type }) => type === "challenge" && refresh(), signal);
}

/** @param {Choice} choice */
function dailyQuery({ size, day }) {
  return new URLSearchParams(day ? { size, day } : { size });
}

/**
 * @param {Challenge} challenge
 * @param {boolean} isOwner
 */
function titleOf({ daily, owner, spent, now, closes_at }, isOwner) {
  if (daily) return t(daily.day === daily.today ? "daily.title" : "daily.name");
  if (isOwner || !owner) return t(isOwner ? "challenge.yours" : "challenge.name");
  const isOver = spent || now >= closes_at;
  return t(isOver ? "challenge.by" : "challenge.challengesYou", { name: isolatedName(owner) });
}

/** @param {Challenge} challenge */
function closingText({ now, closes_at }) {
  const when = formatDateTime(closes_at);
  return t(now < closes_at ? "challenge.openUntil" : "challenge.closedAt", { when });
}

/**
 * @param {string} size
 * @param {Daily} daily
 */
function dayLinks(size, { day, today, previous, next }) {
  /**
   * @param {string | null} to
   * @param {string} label
   * @param {string} arrow
   */
  function step(to, label, arrow) {
    if (!to) return "";
    const href = appUrl(`daily?${dailyQuery({ size, day: to === today ? null : to })}`);
    return h("a", { class: "button", href, "aria-label": label, title: label }, arrow);
  }
  return h(
    "nav",
    { "aria-label": t("daily.days") },
    step(previous, t("daily.earlier"), "‹"),
    h("time", { datetime: day }, formatDay(day)),
    step(next, t("daily.later"), "›"),
  );
}
