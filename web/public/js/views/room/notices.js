import { t } from "../../i18n/index.js";
import { builtInLevel } from "../../race/built-in-bots.js";
import { isUnderWay } from "../../race/room-state.js";
import { describeRules, describeSettings } from "../../race/terms.js";
import { h } from "../../ui/dom.js";
import { sentences, setSentence } from "../../ui/sentences.js";
import { nameOf } from "./wording.js";

/** @import { RoomState } from "../../race/room-state.js" */
/** @typedef {"host" | "deputy" | "racer" | "waiting" | "removed" | "spectator"} Role */

const SHOWN_MS = 8000;

/**
 * News for this player alone: a new role, a seat won or lost, an order refused, new settings.
 * @param {import("../../router.js").ViewContext} context
 */
export function notices({ connection, presence, signal }) {
  const element = h("p", { class: "room-notice toast", role: "status" });
  let timer = 0;
  /** @type {number[]} Of the latest orders. One press may send several. */
  let refs = [];
  /** @type {Role | null} */
  let role = null;
  /** @type {RoomState | null} */
  let previous = null;
  let settingsNews = "";
  let wasCutOff = false;

  /** @param {string} text */
  function say(text) {
    setSentence(element, text);
    clearTimeout(timer);
    timer = setTimeout(() => setSentence(element, ""), SHOWN_MS);
  }

  function follow() {
    const { room, awaitsSeat, removed } = presence;
    if (!room) return;
    const before = role;
    if (room.isHost) role = room.absentHost === null ? "host" : "deputy";
    else if (room.you !== null) role = "racer";
    else if (removed) role = "removed";
    else role = awaitsSeat ? "waiting" : "spectator";
    const news = role === before ? "" : roleNews(before, role, room);
    if (news) say(news);

    if (room.mine?.ready || isUnderWay(room.phase(performance.now()))) settingsNews = "";
    if (previous?.code === room.code) settingsNews = changeNews(previous, room) || settingsNews;
    if (previous !== room && previous?.code === room.code && wasCutOff) {
      const missed = outageNews(previous, room);
      if (missed) say(missed);
    }
    wasCutOff = !presence.arrived;
    previous = room;
  }

  presence.on("change", follow, signal);
  connection.on(
    "message",
    (message) => {
      if (message.type === "error" && refs.includes(message.ref ?? 0)) say(message.message);
    },
    signal,
  );
  follow();

  return {
    element,
    draw() {},
    settingsNews: () => settingsNews,
    /** @param {import("../../net/protocol.js").ClientMessage} message */
    command(message) {
      if (connection.status !== "online") return say(t("room.offline"));
      refs = [...refs.slice(-3), connection.request(message)];
    },
  };
}

/**
 * @param {Role | null} before
 * @param {Role} role
 * @param {RoomState} room
 */
function roleNews(before, role, room) {
  const absent = room.people.find(({ seat }) => seat === room.absentHost);
  if (role === "deputy" && absent) return t("room.youAreDeputy", { name: nameOf(absent) });
  if (role === "host" && before) return t("room.youAreHost");
  if (role === "racer" && before === "deputy") return t("room.hostIsBack");
  if (role === "racer" && before === "waiting") return t("room.seatedForNext");
  if (role === "removed") return t("room.removed");
  if (role !== "waiting" || room.goAt === null) return "";
  return room.seats.length < room.capacity ? t("room.seatAfterRace") : t("room.seatWhenFree");
}

/**
 * What went while the page had no connection, as in a restart; or "".
 * @param {RoomState} before
 * @param {RoomState} room
 */
function outageNews(before, room) {
  const now = performance.now();
  if (before.phase(now) === "countdown" && room.phase(now) === "waiting") {
    return t("room.countdownCalledOff");
  }
  const hasBots = (/** @type {RoomState} */ { seats }) =>
    seats.some(({ player }) => builtInLevel(player) !== null);
  return hasBots(before) && !hasBots(room) ? t("room.botsLeft") : "";
}

/**
 * What to tell of a change of settings, which makes everyone unready; or "" if there was none.
 * @param {RoomState} before
 * @param {RoomState} room
 */
function changeNews(before, room) {
  if (JSON.stringify(before.settings) === JSON.stringify(room.settings)) return "";
  const terms = describeSettings(room);
  const isInSummary = describeSettings(before) !== terms;
  if (room.isHost || !room.mine) return isInSummary ? t("room.nextTerms", { terms }) : "";
  const news = isInSummary
    ? t("room.termsChanged", { terms })
    : sentences(t("room.rulesChanged", { count: room.capacity }), describeRules(room));
  return sentences(news, before.mine?.ready && !room.mine.ready ? t("room.readyAgain") : "");
}
