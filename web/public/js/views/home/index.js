import { rich, t } from "../../i18n/index.js";
import { deviceStore } from "../../lib/storage.js";
import { appUrl } from "../../lib/urls.js";
import { QUEUE_SIZES } from "../../net/protocol.js";
import { parseSize } from "../../rules/board.js";
import { codeBox } from "../../ui/code-box.js";
import { button, h, setText } from "../../ui/dom.js";
import { formatSize } from "../../ui/format.js";
import { onceButton } from "../../ui/presses.js";
import { segmented } from "../../ui/segmented.js";
import { botEntry } from "./bot-entry.js";
import { warmUp } from "./warm-up.js";

/** @import { Presence } from "../../session/presence.js" */

const DEFAULT_SIZE = "4x4";
const LINKS = /** @type {const} */ ([
  ["nav.practice", "practice"],
  ["home.pictures", "practice?picture=mooncake&size=3x3&shuffle=walk:20&mode=single"],
  ["nav.learn", "learn"],
  ["nav.tournaments", "tournaments"],
]);

/** @param {import("../../router.js").ViewContext} context */
export function mount(context) {
  const { root, connection, presence, router, signal } = context;
  const query = new URLSearchParams(location.search);
  const wanted = queuedSize(presence) ?? deviceStore.text("size");
  let size = QUEUE_SIZES.find((known) => known === wanted) ?? DEFAULT_SIZE;
  let leaving = false;
  /** What is known of the ghost that the address names, until the tab asks for a place. */
  let ghostNews = "";
  /** @type {AbortController | null} Set while a known player is here and waits for nothing. */
  let idle = null;

  const board = warmUp(parseSize(size), signal);
  /** @type {[string, string][]} */
  const choices = QUEUE_SIZES.map((each) => [each, formatSize(each)]);
  const picker = segmented(t("picker.boardSize"), choices, (picked) => {
    size = picked;
    deviceStore.set("size", size);
    board.resize(parseSize(size));
    bot.suggest();
    if (queuedSize(presence)) presence.go({ type: "queue", size });
  });
  picker.set(size);
  const race = onceButton(t("home.race"), toggleQueue, "primary");
  const friend = button(t("home.raceFriend"), () => presence.go({ type: "create", size }));
  const bot = botEntry(context, () => size, update);
  const status = h("p", { class: "home-status", role: "status" });
  const pitch = h(
    "div",
    { class: "home-pitch" },
    h("h1", {}, ...rich("home.pitch", { punchline: h("em", {}, t("home.punchline")) })),
    h("p", {}, t("home.explanation")),
  );
  const links = h(
    "nav",
    { class: "home-links", "aria-label": t("home.moreWays") },
    ...LINKS.map(([name, path]) => h("a", { href: appUrl(path) }, t(name))),
  );
  const footer = h("div", { class: "home-footer" }, status, links);
  const codeSlot = h("div", { class: "home-code" }, codeBox());
  const start = h("div", { class: "home-start" }, picker.element, race, friend, bot.element);
  start.append(footer, codeSlot);
  const live = h("section", { class: "home-live", "aria-label": t("home.live") });
  const first = h("div", { class: "home" }, pitch, board.element, start);
  root.replaceChildren(h("div", { class: "home-page" }, first, live));

  // The page plays without the list, should it not load.
  import("./live.js").then(
    ({ liveNow }) => live.append(...liveNow(signal)),
    () => {},
  );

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
    const searching = queuedSize(presence) !== null;
    board.setInEarnest(searching);
    setText(race, searching ? t("home.cancel") : t("home.race"));
    race.classList.toggle("primary", !searching);
    race.classList.toggle("searching", searching);
    friend.disabled = isAsking && !presence.refusal && !searching;
    const offered = bot.draw(searching && presence.arrived, friend.disabled);
    const isCutOff = isAsking && connection.status === "reconnecting";
    const news = isCutOff ? t("home.cutOff") : describe(presence);
    setText(status, offered ? t("home.botOffer") : ghostNews || news);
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

/** @param {Presence} presence */
function describe(presence) {
  const { place } = presence.state;
  if (presence.refusal) return presence.isElsewhere ? "" : presence.refusal.message;
  if (presence.destination?.type === "race_ghost") return t("home.callingGhost");
  if (presence.destination?.type === "create" || presence.awaitsBot) return t("home.makingRoom");
  const size = queuedSize(presence);
  if (!size) return "";
  if (!presence.arrived) return t("home.joiningQueue");
  if (place.tag === "queued" && place.from) return t("home.rivalLeft");
  return t("home.searching", { size: formatSize(size) });
}
