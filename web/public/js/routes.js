/** @import { Route } from "./router.js" */

/** @type {Route} */
export const ROOM = {
  path: /^r\/(?<code>[^/]+)(?<watch>\/watch)?$/,
  view: () => import("./views/room/index.js"),
  css: ["room", "room-cards", "fields"],
};

/** @type {Route[]} The first match wins, and the last one matches everything. */
export const ROUTES = [
  { path: /^$/, view: () => import("./views/home/index.js"), css: ["home"] },
  ROOM,
  {
    path: /^practice$/,
    view: () => import("./views/practice/index.js"),
    css: ["practice", "practice-dialogs", "fields", "line-chart", "settings"],
  },
  { path: /^learn$/, view: () => import("./views/learn/index.js"), css: ["learn"] },
  { path: /.*/, view: () => import("./views/not-found.js"), css: [] },
];
