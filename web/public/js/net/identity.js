/** Who this tab is: the device's player, or a second player that lives in this tab alone. */
import { deviceStore, tabStore } from "../lib/storage.js";
import { PROTOCOL } from "./protocol.js";

/** @import { ClientMessage, Welcome } from "./protocol.js" */

const isSecondPlayer = () => tabStore.get("second-player") === true;
const ownStore = () => (isSecondPlayer() ? tabStore : deviceStore);

/** The tab's copy comes first: two tabs that became guests at once each keep their own seat. */
export function ownToken() {
  return tabStore.text("token") ?? ownStore().text("token");
}

/** @returns {ClientMessage} */
export function hello() {
  return {
    type: "hello",
    protocol: PROTOCOL,
    token: ownToken(),
    name: ownStore().text("name"),
    kind: isSecondPlayer() ? "tab" : "person",
  };
}

/** @param {Welcome} welcome */
export function rememberToken({ token }) {
  tabStore.set("token", token);
  ownStore().set("token", token);
}

/** @param {string | null} name */
export function rememberName(name) {
  ownStore().set("name", name);
}

export function becomeSecondPlayer() {
  tabStore.set("second-player", true);
  tabStore.set("token", null);
  tabStore.set("name", null);
}
