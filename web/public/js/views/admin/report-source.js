/** Who and where a reported photo, race or tournament comes from. */
import { codeElement } from "../../admin/wording.js";
import { rich } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { ownToken } from "../../session/identity.js";
import { h } from "../../ui/dom.js";
import { link, note, playerLink } from "../../ui/records.js";

/**
 * Lines with links to the people, whose profiles have the actions on them.
 * @param {import("../../admin/types.js").Report} report
 * @param {AbortSignal} signal
 */
export function reportSource({ kind, people, room }, signal) {
  const links = people.flatMap((player) => [" · ", playerLink(player)]).slice(1);
  const names = h("span", {}, ...links);
  return [
    people.length ? note(...rich(kind === "race" ? "admin.racers" : "admin.owner", { names })) : "",
    room ? roomLine(room, signal) : "",
  ];
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
function roomLine(code, signal) {
  const room = link(`r/${code}/watch`, codeElement(code));
  const line = note(...rich("admin.inRoom", { room }));

  /** @param {import("../../net/protocol.js").WireRoom} answer */
  function nameHost({ seats, host: seat, absent_host, organiser }) {
    const host = (organiser ?? seats.find((one) => one.seat === (absent_host ?? seat)))?.player;
    if (host) line.replaceChildren(...rich("admin.inRoomOf", { room, name: playerLink(host) }));
  }

  // Without an answer, the link still leads to whoever is there.
  api(`api/rooms/${code}`, { token: ownToken(), signal }).then(nameHost, () => {});
  return line;
}
