/** @import { Route } from "./router.js" */

/** @type {Route} */
export const ROOM = {
  path: /^r\/(?<code>[^/]+)(?<watch>\/watch)?$/,
  view: () => import("./views/room/index.js"),
  css: ["room", "room-cards"],
};

/** @type {Route[]} The first match wins, and the last one matches everything. */
export const ROUTES = [
  { path: /^$/, view: () => import("./views/home/index.js"), css: ["home"] },
  ROOM,
  { path: /.*/, view: () => import("./views/not-found.js"), css: [] },
];
