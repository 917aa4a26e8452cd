import { readdirSync, readFileSync } from "node:fs";

const FOLDER = new URL("../../../web/public/js/i18n/", import.meta.url);

export const LANGUAGES = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".json"))
  .map((name) => name.replace(".json", ""));

export const readCatalogue = (tag) => JSON.parse(readFileSync(new URL(`${tag}.json`, FOLDER)));
