import { expect } from "@playwright/test";
import { SocketPlayer } from "./socket-player.js";

/** A tournament that is made and run over HTTP, by an owner who has no page. */
export async function makeTournament(server, settings, ownerName = "Owner") {
  const owner = await SocketPlayer.connect(server, ownerName);
  async function ask(path, body) {
    const response = await fetch(new URL(`api/tournaments${path}`, server.url), {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${owner.token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(JSON.stringify(answer));
    return answer;
  }
  const usual = { name: "Cup", format: "heats", size: "3x3", shuffle: "walk:12", break_ms: 0 };
  const { code, key } = await ask("", { ...usual, ...settings });
  return {
    code,
    key,
    path: `/t/${code}`,
    view: () => ask(`/${code}`),
    start: () => ask(`/${code}/start`, {}),
    act: (action, fields) => ask(`/${code}/actions`, { action, ...fields }),
  };
}

/** Enters a new player on a socket under each name. */
export async function enterSockets(server, code, names) {
  const entrants = [];
  for (const name of names) {
    const entrant = await SocketPlayer.connect(server, name);
    await entrant.ask({ type: "enter", tournament: code, name }, "tournament");
    entrants.push(entrant);
  }
  return entrants;
}

/** Enters on a page that shows the tournament. */
export async function enterAs(player, name) {
  await player.page.getByLabel("Your name in this tournament").fill(name);
  await player.button("Enter").click();
  await expect(ownCard(player)).toContainText(name);
}

export const ownCard = ({ page }) => page.getByRole("region", { name: "Your entry" });

/** The rows of the standings, each as its place, name and score. */
export function standingsOf({ page }) {
  return page
    .locator(".tournament-standings li")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.querySelectorAll(".standing-number, bdi, b")].map((part) => part.textContent),
      ),
    )
    .then((rows) => rows.map((parts) => parts.join(" ")));
}

/** Waits for a page's next race, and solves it by key. */
export async function solveOnPage(player, options) {
  await player.expectPhase("racing");
  const moves = await player.solution();
  await (options?.touch ? player.point(moves, options) : player.press(moves));
}

/** Has a socket solve its next race, and waits until the server has taken that. */
export async function solveOnSocket(entrant) {
  const isUnsolved = () =>
    entrant.room?.phase(performance.now()) === "racing" && !entrant.room.mine.outcome;
  await expect.poll(isUnsolved, { intervals: [10, 25, 50] }).toBe(true);
  const { room } = entrant;
  const from = entrant.received.length;
  await entrant.solve({ everyMs: 2 });
  const isTaken = ({ type, seat }) => type === "finished" && seat === room.you;
  await expect
    .poll(() => entrant.received.slice(from).some(isTaken), { intervals: [10] })
    .toBe(true);
}
