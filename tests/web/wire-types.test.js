import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { OUTPUT, SCHEMA, wireTypes } from "../../web/tools/wire-types.js";

test("the wire's types are those of the schema", () => {
  const current = wireTypes(JSON.parse(readFileSync(SCHEMA, "utf8")));
  const isCurrent = readFileSync(OUTPUT, "utf8") === current;
  assert.ok(isCurrent, "web/wire.js is out of date. Run `npm run wire-types`.");
});

test("a schema that has no JSDoc type is an error", () => {
  const schema = { anyOf: [{ title: "Odd", not: { type: "string" } }] };
  assert.throws(() => wireTypes(schema), /No type for/);
});
