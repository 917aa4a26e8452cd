/** Who this tab is: the device's player, or a second player that lives in this tab alone. */
import { language } from "../i18n/index.js";
import { deviceStore, tabStore } from "../lib/storage.js";
import { access } from "../net/access.js";
import { PROTOCOL } from "../net/protocol.js";

/** @import { ClientMessage } from "../net/protocol.js" */

/**
 * Tabs cannot lock localStorage and see each other's writes late. So this is one value, and a tab
 * that follows another writes nothing: whichever write is last, all tabs settle on it.
 * @typedef {object} Identity
 * @property {string} [token]
 * @property {string} [signIn] Changes whenever every tab is to become someone else.
 */

export const isSecondPlayer = () => tabStore.get("secondPlayer") === true;
export const ownStore = () => (isSecondPlayer() ? tabStore : deviceStore);
const newSignIn = () => `${Math.random()}`;

/**
 * @param {typeof tabStore} store
 * @returns {Identity}
 */
function read(store) {
  const { token, signIn } = Object(store.get("identity"));
  return {
    token: typeof token === "string" ? token : undefined,
    signIn: typeof signIn === "string" ? signIn : undefined,
  };
}

/** Whether another tab has signed in or out since this one was last welcomed. */
export const missedSwitch = () => read(tabStore).signIn !== read(ownStore()).signIn;

/** The tab's copy comes first: two tabs that became guests at once each keep their own seat. */
export function ownIdentity() {
  const copy = read(tabStore);
  return copy.token && !missedSwitch() ? copy : read(ownStore());
}

export const ownToken = () => ownIdentity().token;

/** A name that the player typed on this device, as opposed to one that the server gave. */
export const chosenName = () => ownStore().text("name");

/**
 * @param {Identity} claimed
 * @returns {ClientMessage}
 */
export function hello({ token }) {
  const message = {
    type: /** @type {const} */ ("hello"),
    protocol: PROTOCOL,
    token,
    // Only a new guest is named by it, and must not get the name of an account that has gone.
    name: ownStore().get("accountToken") ? undefined : chosenName(),
    language,
    access_code: access.code,
  };
  return { ...message, kind: isSecondPlayer() ? "tab" : "person" };
}

/**
 * Keeps the token that a hello was answered with. If another tab has chosen a player meanwhile,
 * returns false, and the next hello is that player's.
 * @param {Identity} claimed The tab's at the time of the hello.
 * @param {string} token
 */
export function keepToken(claimed, token) {
  const stored = read(ownStore());
  const isNewGuest = token !== claimed.token;
  const hasOtherToken = stored.token !== undefined && stored.token !== claimed.token;
  if (stored.signIn !== claimed.signIn || (isNewGuest && hasOtherToken)) {
    tabStore.set("identity", stored);
    return false;
  }
  const wasSignedOut = claimed.signIn !== undefined && claimed.token === undefined;
  const identity = { token, signIn: wasSignedOut ? newSignIn() : claimed.signIn };
  tabStore.set("identity", identity);
  if (isNewGuest || !stored.token) ownStore().set("identity", identity);
  return true;
}

/**
 * Makes a token that of every tab but a second player's.
 * @param {string | undefined} token With none, they become one new guest.
 */
export function switchToken(token) {
  ownStore().set("identity", { token, signIn: newSignIn() });
}

/**
 * Drops a token that has been signed out, unless another has taken its place already.
 * @param {string | undefined} token
 */
export function forgetToken(token) {
  if (read(ownStore()).token === token) switchToken(undefined);
  if (read(tabStore).token === token) tabStore.set("identity", null);
  ownStore().set("accountToken", null);
  rememberName(null);
}

/**
 * Notes the token of an account, because the server makes a guest of any that it does not know,
 * and says nothing. Returns whether that has just happened to the account's.
 * @param {boolean} registered Of the latest welcome.
 */
export function lostAccount(registered) {
  if (registered) ownStore().set("accountToken", ownToken() ?? null);
  const token = ownStore().text("accountToken");
  const isLost = !registered && !!token && token !== read(ownStore()).token;
  if (isLost) forgetToken(token);
  return isLost;
}

/** @param {string | null} name */
export function rememberName(name) {
  ownStore().set("name", name);
}

export function becomeSecondPlayer() {
  tabStore.set("secondPlayer", true);
  tabStore.set("identity", null);
  tabStore.set("name", null);
}
