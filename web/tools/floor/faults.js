import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import postcss from "postcss";
import ts from "typescript";
import { cssFeatures } from "./css-features.js";
import { nestingFaults } from "./css-nesting.js";
import { FLOOR } from "./floor.js";
import { jsFeatures } from "./js-features.js";
import { lackedBy } from "./support.js";

const TSCONFIG = fileURLToPath(new URL("../../../tsconfig.json", import.meta.url));

/** Each use of a feature and each fault of nesting, with its file's path within the folder. */
function survey(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const inFile = (path, found) => found.map((one) => ({ file: relative(folder, path), ...one }));

  const inStyles = paths
    .filter((path) => path.endsWith(".css"))
    .flatMap((path) => {
      const sheet = postcss.parse(readFileSync(path, "utf8"), { from: path });
      return inFile(path, [...cssFeatures(sheet), ...nestingFaults(sheet)]);
    });

  const scripts = paths.filter((path) => path.endsWith(".js"));
  const { compilerOptions } = ts.readConfigFile(TSCONFIG, ts.sys.readFile).config;
  // With the newest libraries, so that the checker knows what is too new as well.
  const newest = {
    ...compilerOptions,
    lib: ["ESNext", "DOM", "DOM.Iterable", "DOM.AsyncIterable"],
  };
  const program = ts.createProgram(scripts, ts.convertCompilerOptionsFromJson(newest, ".").options);
  const inScripts = scripts.flatMap((path) =>
    inFile(path, jsFeatures(program, program.getSourceFile(path))),
  );

  return [...inStyles, ...inScripts];
}

/**
 * A line for each thing in a folder's CSS and JavaScript that a browser at the floor lacks, and for
 * each exception that nothing needs.
 * @param {string} folder
 * @param {typeof import("./floor.js").EXCEPTIONS} exceptions
 */
export function findFaults(folder, exceptions) {
  const faults = new Set();
  const unused = new Set(exceptions.flatMap(({ features }) => features));
  for (const { file, line, feature, problem } of survey(folder)) {
    if (problem) faults.add(`${file}:${line} ${problem}`);
    const browsers = feature ? lackedBy(feature, FLOOR) : [];
    if (browsers.length === 0) continue;
    const excepted = exceptions
      .filter(({ files }) => files?.includes(file) ?? true)
      .flatMap(({ features }) => features)
      .find((path) => `${feature}.`.startsWith(`${path}.`));
    if (excepted) {
      unused.delete(excepted);
    } else {
      const names = browsers.map((browser) => `${browser} ${FLOOR[browser]}`).join(", ");
      faults.add(`${file}:${line} ${feature} is missing or partial in ${names}`);
    }
  }
  return [...faults, ...[...unused].map((feature) => `${feature} needs no exception any more`)];
}
