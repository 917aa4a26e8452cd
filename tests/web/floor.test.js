import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { findFaults } from "../../web/tools/floor/faults.js";
import { FLOOR } from "../../web/tools/floor/floor.js";
import { lackedBy } from "../../web/tools/floor/support.js";

/** Each case is a line of code, and what the check must say of it. It must pass a line alone. */
const CASES = {
  "page.css": [
    ["a { color: light-dark(red, blue) }", "css.types.color.light-dark"],
    ["a { --ink: light-dark(red, blue) }", "css.types.color.light-dark"],
    ["a { color: rgb(from red r g b) }", "rgb.relative_syntax"],
    ["a { field-sizing: content }", "css.properties.field-sizing"],
    ["a { place-self: safe center }", "align-self.safe"],
    ["a { height: 2cap }", "css.types.length.cap"],
    ["a { paint-order: stroke }", "paint-order is missing or partial in chrome 112"],
    ['a::after { content: "x" / "y" }', "content.alt_text"],
    ['@supports (content: "" / "") { a::after { content: "x" / "y" } }'],
    ["@supports (color: red) { a { field-sizing: content } }", "field-sizing"],
    ["a:popover-open { top: 0 }", "css.selectors.popover-open"],
    ["@starting-style { a { top: 0 } }", "css.at-rules.starting-style"],
    ["@media (scripting: none) { a { top: 0 } }", "media.scripting"],
    ["@container style(--on: 1) { a { top: 0 } }", "container.style_queries"],
    ["a { .b, p { top: 0 } }", "cannot start with an element's name"],
    ["a { @media (width > 1px) { p & { top: 0 } } }", "cannot start with an element's name"],
    ["a { & p { top: 0 } left: 0 }", "after a nested rule"],
    ["a { @supports (top: 0) { top: 0 } }", "@supports cannot be nested"],
    ["a::after { @media (hover) { top: 0 } }", "pseudo-element's rule"],
    ["a:has(b) { height: 1dvh; & p, .b & { top: 1cqw } @media (width > 1px) { top: 0 } }"],
    ["a { text-wrap: balance }"],
  ],
  "page.js": [
    ["Promise.withResolvers();", "Promise.withResolvers"],
    ["AbortSignal.any([]);", "AbortSignal.any_static"],
    ["new Set().union(new Set());", "Set.union"],
    ['document.querySelector("a")?.showPopover();', "HTMLElement.showPopover"],
    ["document.body.ariaControlsElements;", "Element.ariaControlsElements"],
    ["const { checkVisibility } = document.body;", "Element.checkVisibility"],
    ['Object.assign(document.body, { popover: "auto" });', "HTMLElement.popover"],
    ["requestIdleCallback(() => {});", "Window.requestIdleCallback"],
    ["window.requestIdleCallback(() => {});", "Window.requestIdleCallback"],
    ['new Intl.Segmenter("en");', "Intl.Segmenter"],
    ["document.body.focus({ focusVisible: true });", "options_focusVisible_parameter"],
    ['document.addEventListener("scrollend", () => {});', "scrollend_event"],
    ['h("div", { popover: "" });', "global_attributes.popover"],
    ["await 0;", "await.top_level"],
    ['import "./a.json" with { type: "json" };', "import_attributes"],
    ["({ showPopover() {} }).showPopover();"],
    ["async () => [await 0].at(0), structuredClone(document.body.ariaLabel);"],
  ],
};

const EXCEPTIONS = [
  { why: "It covers its keywords.", features: ["css.properties.text-wrap"] },
  { why: "It is for another file.", features: ["css.properties.field-sizing"], files: ["b.css"] },
];

test("the check names what a browser at the floor lacks, and nothing else", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "tilerace-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [file, cases] of Object.entries(CASES)) {
    writeFileSync(join(folder, file), cases.map(([code]) => code).join("\n"));
  }
  const faults = findFaults(folder, EXCEPTIONS);

  for (const [file, cases] of Object.entries(CASES)) {
    for (const [index, [code, expected]] of cases.entries()) {
      const said = faults.filter((fault) => fault.startsWith(`${file}:${index + 1} `)).join("\n");
      assert.ok(expected ? said.includes(expected) : !said, `${code} gave "${said}"`);
    }
  }
  assert.deepEqual(
    faults.filter((fault) => !fault.startsWith("page.")),
    ["css.properties.field-sizing needs no exception any more"],
  );
});

test("the features that too-old.js asks for came exactly at the floor", () => {
  const lacking = (versions) =>
    new Set(
      ["api.CSSStyleRule.cssRules", "css.selectors.has"].flatMap((one) => lackedBy(one, versions)),
    );
  const justBelow = (version) => version.replace(/\d+$/, (last) => last - 1);
  const below = Object.entries(FLOOR).map(([browser, version]) => [browser, justBelow(version)]);
  assert.deepEqual(lacking(FLOOR), new Set());
  assert.deepEqual(lacking(Object.fromEntries(below)), new Set(Object.keys(FLOOR)));
});

test("too-old.js is ES5, so that any browser can parse it", () => {
  const source = readFileSync(new URL("../../web/public/js/too-old.js", import.meta.url), "utf8");
  const compiled = (target) => ts.transpile(source, { target });
  assert.equal(compiled(ts.ScriptTarget.ES5), compiled(ts.ScriptTarget.ESNext));
});
