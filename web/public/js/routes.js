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

/** @type {Route} */
export const ROOM = {
  path: /^r\/(?<code>[^/]+)(?<watch>\/watch)?$/,
  view: () => import("./views/room/index.js"),
  css: [
    "fields",
    "line-chart",
    "settings",
    "room",
    "seats",
    "hud",
    "countdown",
    "room-controls",
    "room-dialogs",
    "lobby",
    "standings",
    "result",
    "reactions",
  ],
};

/** @type {Route[]} The first match wins, and the last one matches everything. */
export const ROUTES = [
  { path: /^$/, view: () => import("./views/home/index.js"), css: ["home"] },
  ROOM,
  {
    path: /^r\/(?<code>[^/]+)\/overlay$/,
    view: () => watching(import("./views/broadcast/overlay.js")),
    css: [...ROOM.css, "broadcast"],
  },
  { path: /^tv$/, view: () => watching(import("./views/broadcast/tv.js")), css: ROOM.css },
  { path: /^watch$/, view: () => import("./views/watch/index.js"), css: ["live"] },
  {
    path: /^practice$/,
    view: () => import("./views/practice/index.js"),
    css: ["practice", "practice-dialogs", "fields", "line-chart", "settings"],
  },
  {
    path: /^races\/(?<id>[^/]+)$/,
    view: () => import("./views/replay/index.js"),
    css: ["seats", "hud", "line-chart", "replay"],
  },
  {
    path: /^players\/(?<id>[^/]+)$/,
    view: () => import("./views/profile/index.js"),
    css: ["records", "line-chart"],
  },
  {
    path: /^leaderboard$/,
    view: () => import("./views/leaderboard/index.js"),
    css: ["records", "fields"],
  },
  {
    path: /^account$/,
    view: () => import("./views/account/index.js"),
    css: ["records", "fields", "account"],
  },
  { path: /^learn$/, view: () => import("./views/learn/index.js"), css: ["learn"] },
  { path: /.*/, view: () => import("./views/not-found.js"), css: [] },
];
