// The browsers at the floor have the first form of nesting, whose limits the data does not list.

/** The nearest style rule around a node. */
const ruleAround = ({ parent }) =>
  !parent || parent.type === "rule" ? parent : ruleAround(parent);

/** What is wrong with a node that is inside the style rule `outer`, if anything. */
function fault(node, outer) {
  if (node.type === "rule" && node.selectors.some((selector) => /^[a-z]/i.test(selector))) {
    return "a nested selector cannot start with an element's name: put & before it";
  }
  if (node.type === "atrule" && !["media", "container"].includes(node.name)) {
    // Before 17.3, Safari drops the declarations beside a nested @supports.
    return `@${node.name} cannot be nested in a style rule: put the rule inside it`;
  }
  if (node.type !== "decl") return null;
  const earlier = node.parent.nodes.slice(0, node.parent.index(node));
  if (earlier.some(({ nodes }) => nodes)) {
    return "a declaration after a nested rule is moved above it: write it there";
  }
  // Such declarations are wrapped in `& {}`, and `&` never matches a pseudo-element.
  if (node.parent !== outer && outer.selector.includes("::")) {
    return "an at-rule nested in a pseudo-element's rule is ignored: put the rule inside it";
  }
  return null;
}

/**
 * @param {import("postcss").Root} sheet
 * @returns {{ problem: string, line: number }[]}
 */
export function nestingFaults(sheet) {
  const faults = [];
  sheet.walk((node) => {
    const outer = ruleAround(node);
    const problem = outer && fault(node, outer);
    if (problem) faults.push({ problem, line: node.source.start.line });
  });
  return faults;
}
