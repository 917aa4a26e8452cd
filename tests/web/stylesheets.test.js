import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const FOLDER = new URL("../../web/public/css/", import.meta.url);

/** A stylesheet's outermost statements, each without its block. */
function outline(file) {
  let css = readFileSync(new URL(file, FOLDER), "utf8").replace(/\/\*.*?\*\/|"[^"\n]*"/gs, "");
  while (/\{[^{}]*\}/.test(css)) css = css.replace(/\{[^{}]*\}/g, "§");
  return css.match(/[^\s;§][^;§]*[;§]?/g);
}

test("every stylesheet is wholly inside a layer that tokens.css declares", () => {
  const isOrder = (statement) => /^@layer [^§]*;$/.test(statement);
  const order = outline("tokens.css").filter(isOrder);
  const declared = order.flatMap((statement) => statement.match(/[\w-]+(?=[,;])/g));
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".css"))) {
    const name = file.replace(".css", "");
    assert.ok(declared.includes(name), `tokens.css does not declare ${name}`);
    const rules = outline(file).slice(name === "tokens" ? order.length : 0);
    assert.deepEqual(rules, [`@layer ${name} §`], file);
  }
});
