/** Who this tab is: the device's player, or a second player that lives in this tab alone. */
import { deviceStore, tabStore } from "../lib/storage.js";
import { PROTOCOL } from "./protocol.js";

/** @import { ClientMessage, Welcome } from "./protocol.js" */

export const isSecondPlayer = () => tabStore.get("secondPlayer") === true;
const ownStore = () => (isSecondPlayer() ? tabStore : deviceStore);

/** Whether another tab has signed in or out since this one was last welcomed. */
export const missedSwitch = () => tabStore.text("signIn") !== ownStore().text("signIn");

/** The tab's copy comes first: two tabs that became guests at once each keep their own seat. */
export function ownToken() {
  return (missedSwitch() ? undefined : tabStore.text("token")) ?? ownStore().text("token");
}

/** A name that the player typed on this device, as opposed to one that the server gave. */
export const chosenName = () => ownStore().text("name");

/** @returns {ClientMessage} */
export function hello() {
  return {
    type: "hello",
    protocol: PROTOCOL,
    token: ownToken(),
    name: chosenName(),
    kind: isSecondPlayer() ? "tab" : "person",
  };
}

/** @param {Welcome} welcome */
export function rememberToken({ token }) {
  tabStore.set("token", token);
  ownStore().set("token", token);
  tabStore.set("signIn", ownStore().text("signIn") ?? null);
}

/**
 * Makes a token that of every tab but a second player's.
 * @param {string} token
 */
export function switchToken(token) {
  ownStore().set("token", token);
  ownStore().set("signIn", `${Math.random()}`);
}

/**
 * Drops a token that has been signed out, unless another has taken its place already.
 * @param {string | undefined} token
 */
export function forgetToken(token) {
  for (const store of [tabStore, ownStore()]) {
    if (store.text("token") === token) store.set("token", null);
  }
  rememberName(null);
}

/** @param {string | null} name */
export function rememberName(name) {
  ownStore().set("name", name);
}

export function becomeSecondPlayer() {
  tabStore.set("secondPlayer", true);
  tabStore.set("token", null);
  tabStore.set("name", null);
}
