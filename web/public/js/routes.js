/** @import { Route } from "./router.js" */

/**
 * Lets a view watch rooms without costing the tab its seat.
 * @param {ReturnType<Route["view"]>} loading
 * @returns {ReturnType<Route["view"]>}
 */
async function watching(loading) {
  const [view, { forWatching }] = await Promise.all([loading, import("./session/side.js")]);
  return { mount: (context) => view.mount(forWatching(context)) };
}

/** @type {Route[]} Pages with nothing to press, which are the same in a frame and out of one. */
const BROADCASTS = [
  { path: /^tv$/, view: () => watching(import("./views/broadcast/tv.js")) },
  {
    path: /^r\/(?<code>[^/]+)\/overlay$/,
    view: () => watching(import("./views/broadcast/overlay.js")),
  },
  {
    path: /^t\/(?<code>[^/]+)\/overlay$/,
    view: () => watching(import("./views/broadcast/tournament-overlay.js")),
  },
];

/** @type {Route} */
const NOT_FOUND = { path: /.*/, view: () => import("./views/not-found.js") };

/** @type {Route[]} All that a frame can draw, whatever its address becomes. */
export const EMBEDDED_ROUTES = [
  ...BROADCASTS,
  { path: /^races\/(?<id>[^/]+)\/embed$/, view: () => import("./views/embed/replay.js") },
  { path: /^t\/(?<code>[^/]+)\/embed$/, view: () => import("./views/embed/standings.js") },
  NOT_FOUND,
];

/** @type {Route[]} The first match wins, and the last one matches everything. */
export const ROUTES = [
  { path: /^$/, view: () => import("./views/home/index.js") },
  { path: /^r\/(?<code>[^/]+)(?<watch>\/watch)?$/, view: () => import("./views/room/index.js") },
  { path: /^t\/(?<code>[^/]+)$/, view: () => import("./views/tournament/index.js") },
  { path: /^(daily|c\/(?<id>[^/]+))$/, view: () => import("./views/challenge/index.js") },
  { path: /^tournaments$/, view: () => import("./views/tournaments/index.js") },
  { path: /^watch$/, view: () => import("./views/watch/index.js") },
  { path: /^practice$/, view: () => import("./views/practice/index.js") },
  { path: /^races\/(?<id>[^/]+)$/, view: () => import("./views/replay/index.js") },
  { path: /^replay$/, view: () => import("./views/replay/solve.js") },
  { path: /^players\/(?<id>[^/]+)$/, view: () => import("./views/profile/index.js") },
  { path: /^leaderboard$/, view: () => import("./views/leaderboard/index.js") },
  { path: /^account$/, view: () => import("./views/account/index.js") },
  { path: /^learn$/, view: () => import("./views/learn/index.js") },
  { path: /^admin$/, view: () => import("./views/admin/index.js") },
  ...BROADCASTS,
  NOT_FOUND,
];
