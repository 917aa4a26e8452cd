// Questions to MDN's compatibility data. A feature is a path in it, such as "api.Element.animate".
import { createRequire } from "node:module";

const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @param {string} path */
function entry(path) {
  return path
    .split(".")
    .reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : null), DATA);
}

/** @param {string} path */
export const isFeature = (path) => Boolean(entry(path)?.__compat);

/**
 * The paths one level under a path.
 * @param {string} path
 */
export function under(path) {
  const keys = Object.keys(entry(path) ?? {}).filter((key) => key !== "__compat");
  return keys.map((key) => `${path}.${key}`);
}

/** Whether a release came by `version`. The data has "≤37" for an old one, and "preview" or false. */
function cameBy(release, version) {
  if (!/\d/.test(release)) return false;
  return release.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;
}

/**
 * The browsers that do not have all of a feature, by default and under its standard name.
 * @param {string} feature
 * @param {Record<string, string>} versions
 */
export function lackedBy(feature, versions) {
  const { support } = entry(feature).__compat;
  const has = (browser) =>
    [support[browser] ?? []].flat().some((span) => {
      const isPlain = !(
        span.flags ||
        span.prefix ||
        span.alternative_name ||
        span.partial_implementation
      );
      const version = versions[browser];
      return (
        isPlain && cameBy(span.version_added, version) && !cameBy(span.version_removed, version)
      );
    });
  return Object.keys(versions).filter((browser) => !has(browser));
}
