// Checks the page's CSS and JavaScript against the oldest browsers that it must work in.
import { fileURLToPath } from "node:url";
import { findFaults } from "./faults.js";
import { EXCEPTIONS } from "./floor.js";

const faults = findFaults(fileURLToPath(new URL("../../public", import.meta.url)), EXCEPTIONS);
if (faults.length > 0) {
  console.error(faults.join("\n"));
  console.error(
    "\nWhat is behind a test, or harmlessly ignored, goes in web/tools/floor/floor.js.",
  );
  process.exitCode = 1;
}
