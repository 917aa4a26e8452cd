import { appUrl } from "../../lib/urls.js";
import { copyButton } from "../../ui/copy-button.js";
import { button, h, setText } from "../../ui/dom.js";
import { formatPlace, formatTime, formatTps } from "../../ui/format.js";
import { inviteLink, readyButton, settingsButton, takeSeatButton } from "./between-races.js";
import { describeSettings } from "./host-settings.js";
import { isInLobby } from "./lobby.js";
import * as say from "./wording.js";

/** @import { Standing } from "../../net/protocol.js" */
/** @import { RoomState, Seat } from "../../race/room-state.js" */
/** @import { Actions, Part } from "./screen.js" */

/**
 * Shown from a racer's own outcome on. It never covers their board, which may still be played.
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
  const table = h("ol", { class: "standings" });

  const buttons = [readyButton("Rematch", actions), takeSeatButton(actions)];
  const settings = settingsButton(actions);
  const invite = copyButton("Copy invitation", () => link);
  const newRival = button("New rival", actions.newRival);
  const leave = h("a", { class: "button quiet", href: appUrl("") }, "Leave");
  const controls = [
    ...buttons.map((part) => part.element),
    invite,
    newRival,
    settings.element,
    leave,
  ];
  const element = h(
    "section",
    { class: "card result", "aria-label": "Result" },
    h("header", {}, place, h("div", {}, title, status)),
    figures,
    table,
    h("div", { class: "actions" }, ...controls),
  );

  return {
    element,
    draw(scene) {
      const { room, phase } = scene;
      if (phase !== "over" || !racedWith) racedWith = describeSettings(room);
      const own = say.ownStanding(scene);
      element.hidden = isInLobby(scene) || (phase !== "over" && !own);
      if (element.hidden) return;

      const all = say.standings(scene);
      const featured = own ?? all[0];
      const alone = room.seats.length < 2;
      link = inviteLink(room);
      element.classList.toggle("won", featured?.place === 1);
      setText(place, featured?.place ? formatPlace(featured.place) : "–");
      setText(title, say.headline(scene));
      if (phase === "over") setText(status, nextRace(room, racedWith));
      else setText(status, say.raceStatus(scene));

      for (const part of [...buttons, settings]) part.draw(scene);
      invite.hidden = !own || room.isQuickMatch || !alone;
      newRival.hidden = !own || !room.isQuickMatch;
      newRival.classList.toggle("primary", alone);

      const content = JSON.stringify([room.round, room.you, all.map(rowText)]);
      if (content === drawn || !featured) return;
      drawn = content;
      figures.replaceChildren(...figuresOf(featured, all));
      table.replaceChildren(...all.map((racer) => row(racer, racer === own)));
    },
  };
}

/**
 * New settings come first, since a rematch accepts them.
 * @param {RoomState} room
 * @param {string} racedWith
 */
function nextRace(room, racedWith) {
  const settings = describeSettings(room);
  const news = settings === racedWith ? "" : `Next: ${settings}.`;
  return `${news} ${room.mine ? say.nextRaceStatus(room) : ""}`.trim();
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

/** @param {Seat | Standing} racer */
function rowText(racer) {
  return [racer.place ? formatPlace(racer.place) : "–", racer.player.name, say.outcomeText(racer)];
}

/**
 * @param {Seat | Standing} racer
 * @param {boolean} isOwn
 */
function row(racer, isOwn) {
  const [place, name, outcome] = rowText(racer);
  const cells = [h("span", {}, place), h("bdi", {}, name), h("span", {}, outcome)];
  return h("li", { "aria-current": `${isOwn}` }, ...cells);
}
