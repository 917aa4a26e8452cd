import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { LANGUAGES, readCatalogue } from "./support/catalogues.js";

const english = readCatalogue("en");

function read(folder, extension) {
  const root = new URL(`../../${folder}/`, import.meta.url);
  const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(extension));
  return names.map((name) => readFileSync(new URL(name, root), "utf8")).join("\n");
}

const forms = (message) => (typeof message === "string" ? { other: message } : message);
const placeholders = (sentence) => [...new Set(sentence.match(/\{\w+\}/g))].sort();

// `tsc` finds the opposite fault, a key that the code uses and English lacks.
test("every key is used", () => {
  const page = read("web/public/js", ".js");
  const source = page + read("web/src", ".rs") + read("crates/server/src", ".rs");
  const families = [...page.matchAll(/`(\w+\.[\w.]*)\$\{/g)].map(([, prefix]) => prefix);
  const isUsed = (key) =>
    source.includes(`"${key}"`) || families.some((prefix) => key.startsWith(prefix));
  assert.deepEqual(
    Object.keys(english).filter((key) => !isUsed(key)),
    [],
  );
});

for (const language of LANGUAGES) {
  const catalogue = readCatalogue(language);

  test(`${language} has the keys of English, and no others`, () => {
    assert.deepEqual(Object.keys(catalogue).sort(), Object.keys(english).sort());
  });

  test(`${language} keeps every placeholder, in every plural form`, () => {
    for (const [key, message] of Object.entries(catalogue)) {
      const wanted = placeholders(forms(english[key]).other);
      assert.ok(forms(message).other, `${key} needs a sentence, or the form "other"`);
      for (const [form, sentence] of Object.entries(forms(message))) {
        assert.match(form, /^(zero|one|two|few|many|other|\d+)$/, key);
        // A form for one number may spell it out.
        const spelled = form !== "other" && !sentence.includes("{count}") ? "{count}" : null;
        const kept = wanted.filter((name) => name !== spelled);
        assert.deepEqual(placeholders(sentence), kept, `${key} (${form})`);
      }
    }
  });
}
