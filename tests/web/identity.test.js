import assert from "node:assert/strict";
import { test } from "node:test";
import * as identity from "../../web/public/js/session/identity.js";

const storage = (items, onWrite = () => {}) => ({
  getItem: (key) => items.get(key) ?? null,
  setItem(key, value) {
    items.set(key, value);
    onWrite(key, value);
  },
  removeItem(key) {
    this.setItem(key, null);
  },
});

/** A tab sees its own writes at once, and the others' when the browser gets round to it. */
class Tab {
  local = new Map();
  session = new Map();
  unsent = [];
  inbox = [];
  /** Its own writes that the browser has yet to confirm. They hide any other to the same key. */
  unconfirmed = [];
  claimed = null;
  token = null;

  enter() {
    globalThis.sessionStorage = storage(this.session);
    globalThis.localStorage = storage(this.local, (key, value) => {
      this.unsent.push({ from: this, key, value });
      this.unconfirmed.push(key);
    });
  }

  reconnect() {
    [this.claimed, this.token] = [null, null];
  }

  hear({ from, key, value }) {
    if (from === this) this.unconfirmed.shift();
    else if (!this.unconfirmed.includes(key)) this.local.set(key, value);
    if (this.token && identity.missedSwitch()) this.reconnect();
  }

  /** What may happen next. `known` holds the tokens that the server takes. */
  steps(tabs, known) {
    const publish = (write) => tabs.map((tab) => tab.inbox.push(write));
    const sayHello = () => {
      this.claimed = identity.ownIdentity();
    };
    const welcome = () => {
      const token = known.has(this.claimed.token) ? this.claimed.token : `guest ${++guests}`;
      known.add(token);
      if (identity.keepToken(this.claimed, token)) this.token = token;
      else this.reconnect();
    };
    const signOut = () => {
      identity.forgetToken(this.token);
      this.reconnect();
    };
    return [
      this.unsent.length > 0 && (() => publish(this.unsent.shift())),
      this.inbox.length > 0 && (() => this.hear(this.inbox.shift())),
      !this.claimed && sayHello,
      this.claimed && !this.token && welcome,
      this.token && !known.has(this.token) && signOut,
    ].filter(Boolean);
  }
}

let guests = 0;

/** Runs the tabs, in an order drawn from the seed, until nothing is left to happen. */
function settle(tabs, known, seed) {
  for (let state = seed, turn = 0; turn < 1000; turn++) {
    const steps = tabs.flatMap((tab) => tab.steps(tabs, known).map((step) => ({ tab, step })));
    if (steps.length === 0) return tabs.map((tab) => tab.token);
    state = (state * 48271) % 2147483647;
    const { tab, step } = steps[state % steps.length];
    tab.enter();
    step();
  }
  assert.fail(`The tabs never settle with seed ${seed}.`);
}

test("tabs follow a sign-in, and become one guest when it ends, however their writes cross", () => {
  for (let seed = 1; seed <= 1000; seed++) {
    const [tabs, known] = [[new Tab(), new Tab(), new Tab()], new Set(["ada"])];
    settle(tabs, known, seed);
    tabs[0].enter();
    identity.switchToken("ada");
    tabs[0].reconnect();
    tabs[1].reconnect();
    assert.deepEqual(settle(tabs, known, seed), ["ada", "ada", "ada"], `seed ${seed}`);

    known.delete("ada");
    const [guest, ...others] = settle(tabs, known, seed);
    assert.deepEqual(others, [guest, guest], `seed ${seed}`);
    assert.equal(JSON.parse(tabs[0].local.get("tilerace.identity")).token, guest);
  }
});

test("a tab whose guest the server has forgotten takes the device's player", () => {
  const tab = new Tab();
  tab.session.set("tilerace.identity", '{"token":"forgotten"}');
  tab.local.set("tilerace.identity", '{"token":"rated"}');
  assert.deepEqual(settle([tab], new Set(["rated"]), 1), ["rated"]);
  assert.equal(tab.local.get("tilerace.identity"), '{"token":"rated"}');
});
