import { t } from "../i18n/index.js";
import { callAttention, endAttention } from "../ui/attention.js";
import { abandonNameEdit } from "../ui/name-editor.js";
import { playSound } from "../ui/sound.js";

/** @import { Presence } from "../session/presence.js" */
/** @import { RoomState } from "./room-state.js" */

/** Only the last seconds before go are counted aloud. */
const COUNTED_SECONDS = 3;

/**
 * Sounds a racer's countdown, go and finish, and calls them back to a hidden tab. It runs on
 * messages and timers, because a hidden tab gets no animation frames.
 * @param {Presence} presence
 */
export function signalRaces(presence) {
  let signalled = "";
  /** The part of the race for which the page was last cleared. */
  let cleared = "";
  let timer = 0;

  function update() {
    const [room, now] = [presence.room, performance.now()];
    const { moment, lastsMs } = room?.mine ? momentOf(room, now) : { moment: "idle" };
    clearTimeout(timer);
    if (lastsMs) timer = setTimeout(update, lastsMs);
    const part = presence.isAway ? "" : moment.split(" ")[0];
    const isNewPart = part !== cleared;
    cleared = part;
    if (isNewPart && (part === "count" || part === "go")) giveWay();
    if (moment === signalled) return;
    const before = signalled;
    signalled = moment;

    if (moment.startsWith("count")) callAttention(t("stage.callStarting"), "count");
    else if (moment === "go") callAttention(t("stage.callGo"), "go");
    else endAttention();
    if (before === "go" && (moment === "solve" || moment === "lose")) playSound(moment);
  }
  presence.on("change", update);
  update();
}

/** Puts away whatever would cover the board or take its keys. */
function giveWay() {
  abandonNameEdit();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // Last, because a dialog that closes gives the focus back to where it was.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches("input, select, textarea")) focused.blur();
}

/**
 * What the race is to its racer just now, and how long until the clock alone changes that.
 * @param {RoomState} room
 * @param {number} now
 * @returns {{ moment: string, lastsMs?: number }}
 */
function momentOf(room, now) {
  const phase = room.phase(now);
  if (phase === "countdown" || phase === "inspection") {
    const leftMs = ((phase === "countdown" ? room.endsAt : room.goAt) ?? now) - now;
    const second = Math.min(COUNTED_SECONDS + 1, Math.max(1, Math.ceil(leftMs / 1000)));
    const lastsMs = Math.max(0, Math.ceil(leftMs - (second - 1) * 1000));
    return { moment: `count ${second}`, lastsMs };
  }
  const outcome = room.mine?.outcome;
  if (outcome) return { moment: outcome === "solved" ? "solve" : "lose" };
  return { moment: phase === "racing" && room.mine?.board ? "go" : "idle" };
}
