// Lists the features that a stylesheet uses.
import parseSelector from "postcss-selector-parser";
import parseValue from "postcss-value-parser";
import { isFeature, under } from "./support.js";

/** Functions are filed at two depths: `css.types.calc`, but `css.types.color.oklch`. */
const FUNCTION_FOLDERS = [
  "css.types",
  ...[
    "color",
    "gradient",
    "image",
    "basic-shape",
    "easing-function",
    "filter-function",
    "transform-function",
  ].map((type) => `css.types.${type}`),
];

const UNIT_FAMILIES = {
  cq: "container_query_length_units",
  dv: "viewport_percentage_units_dynamic",
  lv: "viewport_percentage_units_large",
  sv: "viewport_percentage_units_small",
};

function* ofDeclaration(name, value) {
  const property = `css.properties.${name}`;
  yield property;
  // A shorthand's keywords are filed under its longhands.
  const owners = [property, property.replace(".place-", ".align-")];
  const { nodes } = parseValue(value);
  if (name === "content" && nodes.some((node) => node.type === "div" && node.value === "/")) {
    yield `${property}.alt_text`;
  }
  const parts = [];
  parseValue.walk(nodes, (node) => parts.push(node));
  for (const { type, value, nodes } of parts) {
    if (type !== "word" && type !== "function") continue;
    yield* owners.map((owner) => `${owner}.${value}`);
    const unit = parseValue.unit(value).unit;
    if (type === "function") {
      const paths = FUNCTION_FOLDERS.map((folder) => `${folder}.${value}`);
      yield* paths;
      if (nodes[0]?.value === "from") yield* paths.map((path) => `${path}.relative_syntax`);
    } else if (unit) {
      yield `css.types.length.${UNIT_FAMILIES[unit.slice(0, 2)] ?? unit}`;
    } else {
      yield `css.types.color.system-color.${value.toLowerCase()}`;
    }
  }
}

function ofSelector(selector) {
  const paths = [];
  parseSelector()
    .astSync(selector)
    .walkPseudos((pseudo) => {
      const path = `css.selectors.${pseudo.value.replace(/^:+/, "")}`;
      paths.push(path);
      if (/^[^(]*\([^(]* of /.test(String(pseudo))) paths.push(`${path}.of_syntax`);
    });
  return paths;
}

function* ofAtRule({ name, params }) {
  const path = `css.at-rules.${name}`;
  yield path;
  for (const word of params.match(/[a-z][a-z-]*/g) ?? []) {
    yield `${path}.${word.replace(/^(min|max)-/, "")}`;
    yield* under(path).filter((feature) => feature.startsWith(`${path}.${word}_queries`));
  }
  if (/[<>]/.test(params)) yield `${path}.range_syntax`;
}

/** The features that the `@supports` rules around a node have found. */
function* testedAround({ parent }) {
  if (!parent) return;
  yield* testedAround(parent);
  if (parent.name !== "supports" || /\b(not|or)\b/.test(parent.params)) return;
  for (const test of parseValue(parent.params).nodes.filter(({ nodes }) => nodes)) {
    const inside = parseValue.stringify(test.nodes);
    if (test.value === "selector") yield* ofSelector(inside);
    else yield* ofDeclaration(...inside.split(/:(.*)/s));
  }
}

function ofNode(node) {
  if (node.type === "decl") return ofDeclaration(node.prop, node.value);
  if (node.type === "atrule") return ofAtRule(node);
  const isStyleRule = node.type === "rule" && node.parent.name !== "keyframes";
  return isStyleRule ? ofSelector(node.selector) : [];
}

/**
 * Each use of a feature, except inside an `@supports` that tests for it.
 * @param {import("postcss").Root} sheet
 * @returns {{ feature: string, line: number }[]}
 */
export function cssFeatures(sheet) {
  const uses = [];
  sheet.walk((node) => {
    const tested = new Set(testedAround(node));
    for (const feature of new Set(ofNode(node))) {
      if (isFeature(feature) && !tested.has(feature))
        uses.push({ feature, line: node.source.start.line });
    }
  });
  return uses;
}
