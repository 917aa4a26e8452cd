import { appUrl } from "../../../lib/urls.js";
import { pictureUrl } from "../../../pictures/catalogue.js";
import { goalView } from "../../../pictures/goal.js";
import { copyButton } from "../../../ui/copy-button.js";
import { h, setText } from "../../../ui/dom.js";
import { formatPlace, formatTime, formatTps } from "../../../ui/format.js";
import { ghostButton } from "../../../ui/ghost-button.js";
import * as controls from "../controls.js";
import { inviteLink } from "../lobby/invitation.js";
import * as say from "../wording.js";
import { optimalFigure } from "./optimal-figure.js";
import { heldText, isHeld, recordText } from "./record.js";
import { rowText, sideLink, standingsView } from "./standings.js";

/** @import { Standing } from "../../../net/protocol.js" */
/** @import { RoomState, Seat } from "../../../race/room-state.js" */
/** @import { Actions } from "../actions.js" */
/** @import { Part, Scene } from "../screen.js" */

const PROVISIONAL = "A provisional rating moves fast, and settles after more races.";

/**
 * Shown from a racer's own outcome on. It never covers their board, which may still be played,
 * and until that is solved it shows the goal that it does cover.
 * @param {Actions} actions
 * @param {AbortSignal} signal
 * @returns {Part}
 */
export function resultCard(actions, signal) {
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
  const analysis = sideLink("Analysis", "");
  const optimal = optimalFigure(signal);
  const held = h("p", { class: "result-held" }, h("b", {}, "Held. "), heldText("Your"));

  const buttons = [
    controls.readyButton(readyLabel, actions),
    controls.startButton(actions),
    controls.takeSeatButton(actions),
  ];
  const showAll = controls.linkButton("All", table.enlarge, lacksSpace);
  showAll.element.setAttribute("aria-label", "All standings");
  showAll.element.classList.add("show-all");
  const links = [controls.roomButton("Room", actions), controls.settingsButton(actions)];
  const invite = copyButton("Copy invitation", () => link);
  const newRival = controls.newRivalButton((scene) => !!say.ownStanding(scene), actions);
  const leave = h("a", { class: "button quiet", href: appUrl("") }, "Leave");
  const ghost = h("span", { class: "result-ghost" });
  const elementsOf = (/** @type {Part[]} */ parts) => parts.map((part) => part.element);
  const body = h("div", { class: "result-body" }, figures, held, table.element);
  const element = h(
    "section",
    { class: "card result", "aria-label": "Result" },
    h("header", {}, place, h("div", {}, title, status)),
    body,
    h("div", { class: "result-record" }, record, showAll.element, analysis, replay),
    h(
      "div",
      { class: "actions" },
      ...elementsOf(buttons),
      invite,
      newRival.element,
      ...elementsOf(links),
      ghost,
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

  /**
   * @param {Scene} scene
   * @param {Seat | Standing | undefined} own
   */
  function drawRecord({ room, phase }, own) {
    const result = phase === "over" ? room.result : null;
    const pending = room.rated ? "Ratings change when the race ends." : "";
    setText(record, result ? recordText(result, room.mine?.player.id) : pending);
    record.title = record.textContent?.includes("?") ? PROVISIONAL : "";
    replay.hidden = !result?.saved;
    analysis.hidden = !result?.saved || !own?.move_count;
    held.hidden = !own || !isHeld(own);
    optimal.follow(result?.saved && own?.outcome === "solved" ? result.race : null);
    if (!result) return;
    replay.href = appUrl(`races/${result.race}`);
    if (own) analysis.href = `${replay.href}?seat=${own.seat}#analysis`;
  }

  /**
   * Once the rival has left, the winning solve is still there to be raced.
   * @param {Scene} scene
   */
  function drawGhost({ room, phase }) {
    const result = phase === "over" && room.result?.saved ? room.result : null;
    const winner = result?.standings.find(({ time_ms }) => time_ms !== null);
    ghost.hidden = !winner || !room.isQuickMatch || !room.mine || room.seats.length > 1;
    if (!result || !winner || ghost.dataset.race === result.race) return;
    ghost.dataset.race = result.race;
    ghost.replaceChildren(ghostButton({ race: result.race, seat: winner.seat }));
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
        optimal.follow(null);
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
      drawRecord(scene, own);

      for (const part of [...buttons, ...links, showAll, newRival]) part.draw(scene);
      invite.hidden = !room.mine || room.isQuickMatch || !alone;
      // The host's row is full, and the wordmark leads home too.
      leave.hidden = controls.isHost(room);
      drawGhost(scene);

      const content = JSON.stringify([room.round, room.you, all.map(rowText)]);
      if (content === drawn || !featured) return;
      drawn = content;
      const [time, margin, moves, tps] = figuresOf(featured, all);
      const beside = own?.outcome === "solved" ? [optimal.element] : [];
      figures.replaceChildren(time, margin, moves, ...beside, tps);
      table.show(all, own);
    },
  };
}

/** @param {Scene} scene */
function isCrowded(scene) {
  return say.standings(scene).length > 2;
}

/** @param {Scene} scene */
function lacksSpace(scene) {
  const own = say.ownStanding(scene);
  return isCrowded(scene) || (!!own && isHeld(own));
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
  const news = settings === racedWith ? say.finalScore(room) : `Next: ${settings}.`;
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
