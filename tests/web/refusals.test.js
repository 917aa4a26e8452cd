/**
 * The server makes each refusal with one of the two macros in `crates/core/src/wire/refusal.rs`.
 * These tests read the calls from the source, and hold the English catalogue to them.
 * `catalogues.test.js` then holds the other languages to English.
 */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { readCatalogue } from "./support/catalogues.js";

const CRATES = new URL("../../crates/", import.meta.url);
const CALL = /\brefusal!\(\s*(\w+),\s*"([a-z_]+)",\s*("(?:[^"\\]|\\.)*")/g;

const sources = readdirSync(CRATES, { recursive: true })
  .filter((path) => /^\w+\/src\/.*\.rs$/.test(path))
  .map((path) => ({ path, text: readFileSync(new URL(path, CRATES), "utf8") }));
const pathsWhere = (isFound) => sources.filter(({ text }) => isFound(text)).map(({ path }) => path);
const snakeCase = (name) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();

test("only the macros make a refusal, so none can be added without its words", () => {
  const makers = pathsWhere((text) => /(\.|::)because\b/.test(text));
  assert.deepEqual(makers, ["core/src/wire/refusal.rs"]);
});

test("each call has a key in snake case and a sentence that these tests can read", () => {
  const unread = pathsWhere((text) => /\brefusal!/.test(text.replace(CALL, "")));
  assert.deepEqual(unread, []);
});

test("the English catalogue has the server's refusals word for word, and no others", () => {
  const said = {};
  for (const [, code, key, literal] of sources.flatMap(({ text }) => [...text.matchAll(CALL)])) {
    const [entry, sentence] = [`refusal.${snakeCase(code)}.${key}`, JSON.parse(literal)];
    assert.equal(said[entry] ?? sentence, sentence, `${entry} has two sentences`);
    said[entry] = sentence;
  }
  const entries = Object.entries(readCatalogue("en")).filter(([key]) => key.startsWith("refusal."));
  assert.deepEqual(Object.fromEntries(entries), said);
});
