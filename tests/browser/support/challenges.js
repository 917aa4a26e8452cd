import { SocketPlayer } from "./socket-player.js";

/** A flag for the zone where it is about noon, so that no day turns during a test. */
export function zoneAtNoon() {
  const hours = new Date().getUTCHours() - 12;
  return `--time-zone Etc/GMT${hours < 0 ? "" : "+"}${hours}`;
}

export async function callApi(server, path, { token, method = "GET", body } = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const request = { method, headers, body: body && JSON.stringify(body) };
  const response = await fetch(new URL(path, server.url), request);
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? null : response.json();
}

/** Solves a 3x3 challenge, at a pace that the fair-play rules allow. */
export async function attemptOnSocket(player, challenge, everyMs = 15) {
  await player.ask({ type: "attempt", challenge }, "room");
  await player.solve({ everyMs });
  return player.storedRace();
}

/** So many new players solve today's 3x3. */
export async function fillDaily(server, names, everyMs) {
  const { id } = await callApi(server, "api/daily?size=3x3");
  const solve = async (name) =>
    attemptOnSocket(await SocketPlayer.connect(server, name), id, everyMs);
  return Promise.all(names.map(solve));
}

/** A 3x3 challenge that its owner has solved. */
export async function setChallenge(server, owner, rival) {
  const request = { token: owner.token, method: "POST", body: { size: "3x3", rival } };
  const { id } = await callApi(server, "api/challenges", request);
  await attemptOnSocket(owner, id);
  return id;
}

/** The id of a page's player, once it has been welcomed. */
export async function idOf({ page }) {
  const link = page.locator('#menu a[href*="/players/"]');
  return (await link.getAttribute("href")).split("/").pop();
}
