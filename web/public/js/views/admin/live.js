/** The rooms and tournaments that an admin can close: the listed ones, and any other by its code. */

import { buttonRow, keepReading, lastingList } from "../../admin/parts.js";
import { codeElement, verbatim } from "../../admin/wording.js";
import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { CODE_LENGTHS, isTournamentCode, pathOfCode, readCode } from "../../net/room-code.js";
import { photoSubjects } from "../../report/button.js";
import { ownToken } from "../../session/identity.js";
import { h, setText } from "../../ui/dom.js";
import { formatSize } from "../../ui/format.js";
import { nameElement } from "../../ui/player-name.js";
import { link, note } from "../../ui/records.js";
import { searchField } from "./search.js";

/** @import { Actor } from "../../admin/actor.js" */
/** @import { Player } from "../../net/protocol.js" */
/** @import { Summary } from "../../tournament/types.js" */
/** @typedef {{ code: string, name?: string, size: string, picture?: string, players?: Player[] }} Place */

const ROOMS_READ = 24;

/** @type {import("./index.js").Section} */
export function live(context, actor) {
  const [typed, rooms, tournaments] = [0, 1, 2].map(() =>
    lastingList((/** @type {Place} */ place) => card(place, actor)),
  );
  const hint = h("p", { class: "note", role: "status" });
  const search = searchField(t("admin.findPlace"), showTyped, context.signal);

  /** What a code leads to is shown first, since closing it is final. */
  async function showTyped() {
    const text = search.text();
    const code = readCode(text)?.code;
    const found = code ? await lookUp(code, context.signal).catch((error) => error) : null;
    if (text !== search.text()) return;
    const isMissing = found instanceof Error;
    typed.show(found && !isMissing ? [found] : []);
    setText(
      hint,
      isMissing ? found.message : text && !code ? t("code.malformed", CODE_LENGTHS) : "",
    );
  }

  /** @param {import("../../race/live-rooms.js").Page} page */
  function showRooms(page) {
    // The server's order changes with each race, and would move a button from under the finger.
    rooms.show(page.rooms.map(placeOfRoom).sort((a, b) => a.code.localeCompare(b.code)));
    return page.rooms.length ? "" : t("admin.noRooms");
  }

  /** @param {{ live: Summary[], coming: Summary[] }} lists */
  function showTournaments({ live, coming }) {
    tournaments.show([...live, ...coming].map(({ code, name, size }) => ({ code, name, size })));
    return live.length + coming.length ? "" : t("admin.noTournaments");
  }

  const readings = [
    keepReading(context, () => `api/rooms?limit=${ROOMS_READ}`, showRooms),
    keepReading(context, () => "api/tournaments", showTournaments),
  ];
  context.connection.on("online", showTyped, context.signal);
  showTyped();
  return {
    parts: [
      ...[search.element, hint, typed.element],
      ...[h("h2", {}, t("admin.listedRooms")), readings[0].status, rooms.element],
      ...[h("h2", {}, t("admin.listedTournaments")), readings[1].status, tournaments.element],
    ],
    refresh() {
      for (const { refresh } of readings) refresh();
      showTyped();
    },
  };
}

/** @param {import("../../net/protocol.js").WireRoom} room */
function placeOfRoom({ code, size, seats, settings }) {
  return { code, size, picture: settings.picture, players: seats.map(({ player }) => player) };
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<Place>}
 */
async function lookUp(code, signal) {
  const request = { token: ownToken(), signal };
  if (!isTournamentCode(code)) return placeOfRoom(await api(`api/rooms/${code}`, request));
  const { name, settings } = await api(`api/tournaments/${code}`, request);
  return { code, name, size: settings.size, picture: settings.picture };
}

/**
 * @param {Place} place
 * @param {Actor} actor
 */
function card({ code, name, size, picture = "", players = [] }, actor) {
  const isTournament = isTournamentCode(code);
  const title = link(pathOfCode({ code, watch: true }), name ? verbatim(name) : codeElement(code));
  const names = players.flatMap((player) => [" · ", nameElement(player)]);
  const close = isTournament
    ? actor.finalButton(t("admin.closeTournament"), { action: "close_tournament", subject: code })
    : actor.finalButton(t("admin.closeRoom"), { action: "close_room", subject: code });
  const removePhoto = photoSubjects(picture).map(({ subject }) =>
    actor.finalButton(t("admin.removePhoto"), { action: "remove_photo", subject }),
  );
  return [h("h3", {}, title), note(formatSize(size), ...names), buttonRow(close, ...removePhoto)];
}
