import { appUrl } from "../../lib/urls.js";
import { pictureUrl } from "../../pictures/catalogue.js";
import { goalView } from "../../pictures/goal.js";
import { copyButton } from "../../ui/copy-button.js";
import { button, h, setText } from "../../ui/dom.js";
import { formatPlace, formatTime, formatTps } from "../../ui/format.js";
import * as controls from "./between-races.js";
import { inviteLink } from "./invitation.js";
import { recordText } from "./record.js";
import { rowText, sideLink, standingsView } from "./standings.js";
import * as say from "./wording.js";

/** @import { Standing } from "../../net/protocol.js" */
/** @import { RoomState, Seat } from "../../race/room-state.js" */
/** @import { Actions } from "./cards.js" */
/** @import { Part, Scene } from "./screen.js" */

const PROVISIONAL = "A provisional rating moves fast, and settles after more races.";

/**
 * Shown from a racer's own outcome on. It never covers their board, which may still be played,
 * and until that is solved it shows the goal that it does cover.
 * @param {Actions} actions
 * @returns {Part}
 */
export function resultCard(actions) {
  let link = "";
  let drawn = "";
  /** The settings of the race on show, which the host may since have changed. */
  let racedWith = "";
  const place = h("span", { class: "result-place" });
  const title = h("h2");
  const status = h("p", { class: "result-status" });
  const figures = h("dl", { class: "result-figures" });
  const table = standingsView();
  const goal = goalView();
  const record = h("p", { role: "status" });
  const replay = sideLink("Replay", "");

  const buttons = [
    controls.readyButton(readyLabel, actions),
    controls.startButton(actions),
    controls.takeSeatButton(actions),
  ];
  const showAll = controls.linkButton("All", table.enlarge, isCrowded);
  showAll.element.setAttribute("aria-label", "All standings");
  showAll.element.classList.add("show-all");
  const links = [controls.roomButton("Room", actions), controls.settingsButton(actions)];
  const invite = copyButton("Copy invitation", () => link);
  const newRival = button("New rival", actions.newRival);
  const leave = h("a", { class: "button quiet", href: appUrl("") }, "Leave");
  const elementsOf = (/** @type {Part[]} */ parts) => parts.map((part) => part.element);
  const body = h("div", { class: "result-body" }, figures, table.element);
  const element = h(
    "section",
    { class: "card result", "aria-label": "Result" },
    h("header", {}, place, h("div", {}, title, status)),
    body,
    h("div", { class: "result-record" }, record, showAll.element, replay),
    h(
      "div",
      { class: "actions" },
      ...elementsOf(buttons),
      invite,
      newRival,
      ...elementsOf(links),
      leave,
    ),
    table.dialog,
  );

  /** @param {Scene} scene */
  function drawGoal({ room, racer }) {
    const unfinished = !!room.mine?.board && racer.attempt?.solved === false;
    const url = unfinished ? pictureUrl(room.settings.picture) : null;
    goal.show(url, room.size);
    if (!url) goal.element.remove();
    else if (!goal.element.isConnected) body.append(goal.element);
  }

  /** @param {Scene} scene */
  function drawRecord({ room, phase }) {
    const result = phase === "over" ? room.result : null;
    const pending = room.rated ? "Ratings change when the race ends." : "";
    setText(record, result ? recordText(result, room.mine?.player.id) : pending);
    record.title = record.textContent?.includes("?") ? PROVISIONAL : "";
    replay.hidden = !result?.saved;
    if (result) replay.href = appUrl(`races/${result.race}`);
  }

  return {
    element,
    draw(scene) {
      const { room, phase } = scene;
      if (phase !== "over" || !racedWith) racedWith = say.describeSettings(room);
      const own = say.ownStanding(scene);
      element.hidden = phase === "waiting" || (phase !== "over" && !own);
      if (element.hidden) {
        table.dialog.close();
        goal.element.remove();
        return;
      }

      const all = say.standings(scene);
      const featured = own ?? all[0];
      const alone = room.seats.length < 2;
      link = inviteLink(room);
      element.classList.toggle("won", featured?.place === 1);
      element.classList.toggle("crowd", isCrowded(scene));
      element.classList.toggle("hosting", controls.isHost(room));
      setText(place, featured?.place ? formatPlace(featured.place) : "–");
      setText(title, say.headline(scene));
      setText(
        status,
        phase === "over" ? nextRace(room, racedWith, actions) : say.raceStatus(scene),
      );
      drawGoal(scene);
      drawRecord(scene);

      for (const part of [...buttons, ...links, showAll]) part.draw(scene);
      invite.hidden = !room.mine || room.isQuickMatch || !alone;
      newRival.hidden = !own || !room.isQuickMatch;
      newRival.classList.toggle("primary", alone);
      // The host's row is full, and the wordmark leads home too.
      leave.hidden = controls.isHost(room);

      const content = JSON.stringify([room.round, room.you, all.map(rowText)]);
      if (content === drawn || !featured) return;
      drawn = content;
      figures.replaceChildren(...figuresOf(featured, all));
      table.show(all, own);
    },
  };
}

/** @param {Scene} scene */
function isCrowded(scene) {
  return say.standings(scene).length > 2;
}

/** @param {Scene} scene */
function readyLabel(scene) {
  if (!say.ownStanding(scene)) return "Ready";
  return controls.isMidSeries(scene.room) ? "Next race" : "Rematch";
}

/**
 * New settings come first, since a rematch accepts them.
 * @param {RoomState} room
 * @param {string} racedWith
 * @param {Actions} actions
 */
function nextRace(room, racedWith, actions) {
  const settings = say.describeSettings(room);
  const news = settings === racedWith ? say.seriesScore(room) : `Next: ${settings}.`;
  const waiting = room.mine ? say.nextRaceStatus(room) : controls.noSeatReason(room, actions);
  return `${news} ${waiting}`.trim();
}

/**
 * @param {Seat | Standing} racer
 * @param {(Seat | Standing)[]} all
 */
function figuresOf(racer, all) {
  const { time_ms, move_count } = racer;
  return Object.entries({
    Time: time_ms === null ? null : formatTime(time_ms, 3),
    Margin: say.margin(racer, all),
    Moves: `${move_count}`,
    TPS: time_ms === null ? null : formatTps(move_count, time_ms),
  }).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value ?? "–")));
}
