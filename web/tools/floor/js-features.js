// Lists the features that a script uses. TypeScript's checker tells whose member each name is.
import ts from "typescript";
import { isFeature, under } from "./support.js";

/** The data's paths for a type in TypeScript's libraries, whose names differ a little. */
function pathsOfType(name) {
  const builtin = name
    .replace(/^Readonly|Constructor$/g, "")
    .replace(/^\w+\d+Array$/, "TypedArray");
  return [`api.${name}`, `javascript.builtins.${builtin}`, `javascript.builtins.Intl.${builtin}`];
}

/** The names of a type and of all that it extends. The data files a mixin's members under its users. */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [...(type.symbol ? [type.symbol.name] : []), ...bases.flatMap(lineage)];
}

class Finder {
  /** @param {ts.Program} program */
  constructor(program) {
    this.program = program;
    this.checker = program.getTypeChecker();
  }

  /** Where the browser's own libraries declare a symbol, if they do. */
  builtIn(symbol) {
    return symbol?.declarations?.find((node) =>
      this.program.isSourceFileDefaultLibrary(node.getSourceFile()),
    );
  }

  typeOf(node) {
    return this.checker.getApparentType(this.checker.getTypeAtLocation(node).getNonNullableType());
  }

  global(name) {
    return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].find(isFeature);
  }

  member(type, name) {
    const declaration = this.builtIn(type.getProperty(name));
    if (!declaration) return undefined;
    // The owner is an interface, or else the variable or namespace that holds a static member.
    const owner = ts.findAncestor(declaration.parent, (node) => node.name);
    if (!owner) return this.global(name);
    const isStatic = !ts.isInterfaceDeclaration(owner);
    const key = name.replace(/^on([a-z]+)$/, "$1_event");
    const keys = isStatic ? [`${name}_static`, name] : [name, key];
    const paths = [owner.name.text, ...lineage(type)].flatMap(pathsOfType);
    const found = paths.flatMap((path) => keys.map((key) => `${path}.${key}`)).find(isFeature);
    return found ?? (lineage(type).includes("Window") ? this.global(name) : undefined);
  }

  /** The feature that a name or `a.name` stands for. */
  named(node) {
    if (ts.isPropertyAccessExpression(node))
      return this.member(this.typeOf(node.expression), node.name.text);
    const isValue =
      ts.isIdentifier(node) && node.parent.name !== node && node.parent.propertyName !== node;
    return isValue && this.builtIn(this.checker.getSymbolAtLocation(node))
      ? this.global(node.text)
      : undefined;
  }

  /** The events, options and attributes that a call names in its arguments. */
  *ofCall({ expression: callee, arguments: [first, ...rest] = [] }) {
    if (!first) return;
    const keys = [first, ...rest]
      .filter(ts.isObjectLiteralExpression)
      .flatMap(({ properties }) => properties.flatMap(({ name }) => name?.text ?? []));
    const feature = this.named(callee);
    // A constructor is filed under its class, by the same name.
    const signatures = feature ? [feature, `${feature}.${feature.split(".").pop()}`] : [];
    for (const option of signatures.flatMap(under)) {
      if (keys.some((key) => option.endsWith(`_${key}_parameter`))) yield option;
    }
    if (feature === "javascript.builtins.Object.assign") {
      yield* keys.map((key) => this.member(this.typeOf(first), key));
    }
    if (!ts.isStringLiteral(first)) return;
    if (feature?.endsWith(".addEventListener")) {
      const target = callee.expression ? lineage(this.typeOf(callee.expression)) : ["Window"];
      yield target.map((name) => `api.${name}.${first.text}_event`).find(isFeature);
    }
    if (feature?.endsWith(".setAttribute")) yield `html.global_attributes.${first.text}`;
    // The page builds its elements with h(tag, attributes).
    if (callee.text === "h") {
      const element = `html.elements.${first.text}`;
      yield element;
      for (const key of keys) yield* [`${element}.${key}`, `html.global_attributes.${key}`];
    }
  }

  *ofNode(node) {
    yield this.named(node);
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) yield* this.ofCall(node);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      yield this.member(this.typeOf(node.parent), (node.propertyName ?? node.name).text ?? "");
    }
    // Other syntax is held to ES2022 by tsconfig.json.
    if (ts.isAwaitExpression(node) && !ts.findAncestor(node, ts.isFunctionLike)) {
      yield "javascript.operators.await.top_level";
    }
    if (ts.isImportAttributes(node)) yield "javascript.statements.import.import_attributes";
  }
}

/**
 * @param {ts.Program} program
 * @param {ts.SourceFile} file
 * @returns {{ feature: string, line: number }[]}
 */
export function jsFeatures(program, file) {
  const finder = new Finder(program);
  const uses = [];
  file.forEachChild(function visit(node) {
    for (const feature of finder.ofNode(node)) {
      if (!feature || !isFeature(feature)) continue;
      uses.push({ feature, line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
    }
    node.forEachChild(visit);
  });
  return uses;
}
