import { h } from "./dom.js";

/** @param {[keys: string, effect: string][]} hints */
export function keyHelp(hints) {
  const parts = hints.map(([keys, effect]) =>
    h("span", {}, h("kbd", { translate: "no" }, keys), ` ${effect}`),
  );
  return h("p", { class: "key-help" }, ...parts);
}
