import assert from "node:assert/strict";
import { test } from "node:test";
import { useCatalogue } from "../../web/public/js/i18n/index.js";
import { nameText } from "../../web/public/js/ui/player-name.js";
import { readCatalogue } from "./support/catalogues.js";

useCatalogue(readCatalogue("pt-BR"));

const builtIn = (name) => ({ id: "BT222222222223", kind: "bot", name });
const other = (name, kind) => ({ id: "7GQ2MXK4D7GQ2M", kind, name });

test("the names that the server gives are in the page's language", () => {
  assert.equal(nameText(builtIn("Beginner Bot")), "Bot Iniciante");
  assert.equal(nameText(builtIn("Champion Bot 12")), "Bot Campeão 12");
  assert.equal(nameText(builtIn("Ghost")), "Fantasma");
  assert.equal(nameText({ id: "", kind: "person", name: "Deleted player" }), "Conta excluída");
});

test("a person or another's bot who takes such a name keeps it as typed", () => {
  for (const name of ["Beginner Bot", "Ghost", "Deleted player"]) {
    assert.equal(nameText(other(name, "person")), name);
  }
  assert.equal(nameText(other("Beginner Bot", "bot")), "Beginner Bot");
});

test("a ghost that the tab has named needs no mark", () => {
  assert.equal(nameText(builtIn("Fantasma de Ada")), "Fantasma de Ada");
});
