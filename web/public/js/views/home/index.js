import { rich, t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { parseSize } from "../../rules/board.js";
import { hasSat } from "../../session/memory.js";
import { h, setText } from "../../ui/dom.js";
import { formatSize } from "../../ui/format.js";
import { onceButton } from "../../ui/presses.js";
import { preferredSize, sizePicker } from "../../ui/size-picker.js";
import { botEntry } from "./bot-entry.js";
import { warmUp } from "./warm-up.js";
import { otherWays } from "./ways.js";

/** @import { Presence } from "../../session/presence.js" */

/**
 * @typedef {object} Slots The places that `signs.js` fills, once the board is playable.
 * @property {HTMLElement} waiting
 * @property {HTMLElement} today
 * @property {HTMLElement} best
 * @property {HTMLElement} own
 * @property {HTMLElement} rivals
 * @property {HTMLElement} live
 */

/** @param {import("../../router.js").ViewContext} context */
export function mount(context) {
  const { root, connection, presence, router, signal } = context;
  const query = new URLSearchParams(location.search);
  let size = queuedSize(presence) ?? preferredSize();
  let onResize = () => {};
  let leaving = false;
  /** What is known of the ghost that the address names, until the tab asks for a place. */
  let ghostNews = "";
  /** @type {AbortController | null} Set while a known player is here and waits for nothing. */
  let idle = null;

  const board = warmUp(parseSize(size), signal);
  const picker = sizePicker(size, (picked) => {
    resize(picked);
    if (queuedSize(presence)) presence.go({ type: "queue", size });
  });
  const race = onceButton(t("home.race"), toggleQueue, "primary");
  const main = h("div", { class: "home-main" }, race);
  const bot = botEntry(context, () => size, main, update);
  const ways = otherWays(context, () => size, bot.element);
  const status = h("p", { class: "home-status", role: "status" });
  const pitch = h(
    "div",
    { class: hasSat() ? "home-pitch visually-hidden" : "home-pitch" },
    h("h1", {}, ...rich("home.pitch", { punchline: h("em", {}, t("home.punchline")) })),
    h("p", {}, t("home.explanation")),
  );
  /** @type {Slots} */
  const slots = {
    waiting: h("div", { class: "home-waiting" }),
    today: h("a", { class: "home-today", href: appUrl("daily") }, h("b", {}, t("daily.title"))),
    best: ways.best,
    own: h("div", { class: "home-slot" }),
    rivals: h("div", { class: "home-slot" }),
    live: h("section", { class: "home-live", "aria-label": t("home.live") }),
  };
  const start = h("div", { class: "home-start" }, picker.element, main, status, slots.waiting);
  const first = h("div", { class: "home" }, pitch, board.element, start);
  const more = h("div", { class: "home-more" }, slots.today, slots.own);
  more.append(ways.friends, ways.alone, slots.rivals);
  root.replaceChildren(h("div", { class: "home-page" }, h("div", {}, first, more), slots.live));

  // The page plays without them, should they not load.
  import("./signs.js").then(
    ({ showSigns }) => {
      if (!signal.aborted) onResize = showSigns(context, () => size, slots);
    },
    () => {},
  );

  /** @param {string} next */
  function resize(next) {
    size = next;
    picker.set(size);
    board.resize(parseSize(size));
    bot.suggest();
    onResize();
  }

  function toggleQueue() {
    if (queuedSize(presence)) presence.leave();
    else presence.go({ type: "queue", size });
  }

  async function raceGhost() {
    ghostNews = t("home.callingGhost");
    history.replaceState(null, "", appUrl(""));
    try {
      const { findGhost } = await import("./ghost.js");
      const ghost = await findGhost(query, signal);
      if (!ghostNews || signal.aborted) return;
      ghostNews = "";
      presence.go(ghost);
    } catch (error) {
      ghostNews = /** @type {Error} */ (error).message;
      if (!signal.aborted) update();
    }
  }

  function beginIdle() {
    idle = new AbortController();
    const { signal } = idle;
    import("../../ui/safekeeping-offer.js").then(
      ({ offerSafekeeping }) => offerSafekeeping(connection, signal),
      () => {},
    );
  }

  function endIdle() {
    idle?.abort();
    idle = null;
  }

  function update() {
    const isAsking = !!presence.destination && !presence.isAway;
    if (isAsking) ghostNews = "";
    if (isAsking && presence.room && !presence.awaitsBot && !leaving) {
      leaving = true;
      // Back leads to where the ghost was chosen.
      router.go(`r/${presence.room.code}`, { replace: query.has("ghost") });
    }
    if (presence.destination || presence.state.offer || ghostNews) endIdle();
    else if (!idle && connection.status === "online") beginIdle();
    if (leaving) return;
    const queued = queuedSize(presence);
    const searching = queued !== null;
    if (queued && queued !== size) resize(queued);
    board.setInEarnest(searching);
    setText(race, searching ? t("common.cancel") : t("home.race"));
    race.classList.toggle("primary", !searching);
    race.classList.toggle("searching", searching);
    const isBusy = isAsking && !presence.refusal && !searching;
    ways.draw(isBusy);
    const offered = bot.draw(searching && presence.arrived && !connection.isPaused, isBusy);
    const isCutOff = isAsking && connection.status === "reconnecting";
    const news = isCutOff ? t("home.cutOff") : describe(presence, connection.isPaused);
    setText(status, offered ? t("home.botOffer") : ghostNews || news);
    // The press may have been further down the page.
    if (presence.refusal && news) status.scrollIntoView({ block: "nearest" });
  }

  presence.on("change", update, signal);
  connection.on("status", update, signal);
  connection.on("player", endIdle, signal);
  signal.addEventListener("abort", endIdle);
  if (query.has("ghost")) raceGhost();
  update();
}

/** @param {Presence} presence */
function queuedSize({ destination, refusal }) {
  return destination?.type === "queue" && !refusal ? destination.size : null;
}

/**
 * @param {Presence} presence
 * @param {boolean} isPaused Whether an admin has stopped new races.
 */
function describe(presence, isPaused) {
  const { place } = presence.state;
  if (presence.refusal) return presence.isElsewhere ? "" : presence.refusal.message;
  if (presence.destination?.type === "race_ghost") return t("home.callingGhost");
  const type = presence.destination?.type;
  if (type === "create" || type === "solo" || presence.awaitsBot) return t("home.makingRoom");
  const size = queuedSize(presence);
  if (!size) return "";
  if (isPaused) return t("home.matchingPaused");
  if (!presence.arrived) return t("home.joiningQueue");
  if (place.tag === "queued" && place.from) return t("home.rivalLeft");
  return t("home.searching", { size: formatSize(size) });
}
