import { choose } from "./choices.js";
import { hear } from "./reports.js";

/** @import { Choice, Draft, Effect, Event, Report, State } from "./types.js" */

const REPORTS = [
  "offline",
  "resumed",
  "online",
  "left",
  "queued",
  "room",
  "news",
  "error",
  "dismissed",
];

/**
 * The session's rules. It reads no clock, socket or storage, and changes nothing that it is given.
 * @param {State} state
 * @param {Event} event
 * @returns {{ state: State, effects: Effect[] }}
 */
export function transition(state, event) {
  /** @type {Draft} */
  const draft = { ...state, effects: [] };
  if (REPORTS.includes(event.type)) hear(draft, /** @type {Report} */ (event));
  else choose(draft, /** @type {Choice} */ (event));
  const { effects, ...next } = draft;
  return { state: next, effects };
}
