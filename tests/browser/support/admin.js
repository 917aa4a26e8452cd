import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { PASSWORD } from "./accounts.js";
import { SocketPlayer, startSockets } from "./socket-player.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/** Asks the API as a player, and throws its refusal. */
export async function askAs(server, { token }, path, body, method = body ? "POST" : "GET") {
  const isFile = body instanceof Buffer;
  const type = isFile ? "image/png" : "application/json";
  const response = await fetch(new URL(`api/${path}`, server.url), {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": type },
    body: isFile ? body : JSON.stringify(body),
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(`${path}: ${response.status} ${JSON.stringify(answer)}`);
  return answer;
}

/** A new guest who has chosen a name, and so is in the database. */
export async function storedGuest(server, name) {
  const guest = await SocketPlayer.connect(server);
  await guest.ask({ type: "rename", name }, "welcome");
  return guest;
}

/** An admin with no page. `signedIn` is the option of `visit` that opens one as them. */
export async function makeAdmin(server, name = "Root") {
  const player = await SocketPlayer.connect(server, name);
  await askAs(server, player, "account", { name, password: PASSWORD });
  await server.run("admin", "promote", player.id);
  await expect.poll(() => player.received.some(({ admin }) => admin)).toBe(true);
  const localStorage = [
    { name: "tilerace.identity", value: JSON.stringify({ token: player.token }) },
  ];
  const origins = [{ origin: new URL(server.url).origin, localStorage }];
  const read = (path) => askAs(server, player, `admin/${path}`);
  return {
    id: player.id,
    signedIn: { storageState: { cookies: [], origins } },
    read,
    act: (action, more) => askAs(server, player, "admin/actions", { action, ...more }),
    cases: async () => (await read("queue")).cases,
    /** The actions in the log that were not the command line's, oldest first. */
    async actions() {
      const { entries } = await read("log");
      return entries.flatMap(({ by, action }) => (by ? [action] : [])).reverse();
    },
  };
}

/** A race that its host wins in three moves, or with `isHeld` faster than people can move. */
export async function finishedRace(server, { isHeld = false, names = ["Ada", "Bo"] } = {}) {
  const [winner, loser] = await Promise.all(names.map((n) => SocketPlayer.connect(server, n)));
  await loser.join(await winner.create({ board: "1 2 3/0 5 6/4 7 8" }));
  await startSockets([winner, loser]);
  if (isHeld) await winner.play(`${"DU".repeat(148)}ULL`);
  else await winner.play("ULL", { everyMs: 30 });
  loser.resign();
  return { race: await winner.storedRace(), winner, loser };
}

/** Gives a room a photo, as its host, and returns the photo's id. */
export async function addPhoto(server, host) {
  const png = await readFile(new URL("../../../web/public/icons/192.png", import.meta.url));
  await askAs(server, host, `rooms/${host.room.code}/photo`, png, "PUT");
  await expect.poll(() => host.room.settings.picture).toMatch(/^photo:/);
  return host.room.settings.picture.replace("photo:", "");
}

/** What came of an admin's last action on a page. */
export const outcome = ({ page }) => page.locator(".admin-outcome");

/** The item of an admin's list that has this text. */
export const card = ({ page }, hasText) => page.locator(".admin-list > li").filter({ hasText });

export const buttonIn = (area, name) => area.getByRole("button", { name, exact: true });

/** Presses a button that cannot be undone, and answers its question. */
export async function confirm(area, name) {
  await buttonIn(area, name).click();
  await buttonIn(area, "Sure? This is final").click();
}
