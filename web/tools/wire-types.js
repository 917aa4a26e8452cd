/** Writes the JSDoc types of the socket's messages from their JSON Schema: `npm run wire-types`. */
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const SCHEMA = new URL("../../docs/messages.schema.json", import.meta.url);
export const OUTPUT = new URL("../wire.js", import.meta.url);

const HEADER = "// Written by `npm run wire-types` from docs/messages.schema.json. Do not edit.";
const PRIMITIVES = new Set(["string", "number", "boolean", "null"]);

/** The text of a module that has a typedef for each direction, and for each named part. */
export function wireTypes(schema) {
  const typedefs = new Map();
  for (const direction of schema.anyOf) {
    const named = { ...direction.$defs, [direction.title]: direction };
    for (const [name, part] of Object.entries(named)) {
      const text = typedef(name, part);
      if ((typedefs.get(name) ?? text) !== text) throw new Error(`${name} has two definitions`);
      typedefs.set(name, text);
    }
  }
  return `${[HEADER, ...typedefs.values(), "export {};"].join("\n\n")}\n`;
}

function typedef(name, schema) {
  const lines = schema.description ? [oneLine(schema.description)] : [];
  if (schema.properties && !schema.oneOf && !schema.$ref) {
    lines.push(`@typedef {object} ${name}`);
    for (const { key, isOptional, type, description } of fields(schema)) {
      lines.push(`@property {${type}} ${isOptional ? `[${key}]` : key} ${oneLine(description)}`);
    }
  } else {
    lines.push(...`@typedef {${typeOf(schema, "\n  | ")}} ${name}`.split("\n"));
  }
  return ["/**", ...lines.map((line) => ` * ${line}`.trimEnd()), " */"].join("\n");
}

/** Throws for a schema that it cannot express, so that nothing silently becomes `any`. */
function typeOf(schema, or = " | ") {
  if (schema === true) return "unknown";
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(or);
  if (Array.isArray(schema.type)) {
    return schema.type.map((type) => typeOf({ ...schema, type })).join(" | ");
  }
  if (schema.type === "integer") return "number";
  if (PRIMITIVES.has(schema.type)) return schema.type;
  if (schema.type === "array") return `Array<${typeOf(schema.items)}>`;

  const choices = (schema.oneOf ?? schema.anyOf)?.map((choice) => typeOf(choice, or)).join(or);
  const parts = [
    schema.properties && objectType(schema),
    schema.$ref?.split("/").at(-1),
    choices && (schema.properties || schema.$ref ? `(${choices})` : choices),
  ].filter(Boolean);
  if (parts.length) return parts.join(" & ");
  if (schema.type === "object") {
    return `Record<string, ${typeOf(schema.additionalProperties || true)}>`;
  }
  throw new Error(`No type for ${JSON.stringify(schema)}`);
}

function objectType(schema) {
  const field = ({ key, isOptional, type }) => `${key}${isOptional ? "?" : ""}: ${type}`;
  return `{ ${fields(schema).map(field).join(", ")} }`;
}

function fields({ properties, required = [] }) {
  return Object.entries(properties).map(([key, schema]) => {
    const isOptional = !required.includes(key);
    // An optional field is left out, and is never sent as null.
    const type = isOptional ? typeOf(schema).replace(/ \| null$/, "") : typeOf(schema);
    return { key, isOptional, type, description: schema.description };
  });
}

function oneLine(text = "") {
  return text.replace(/\s+/g, " ").replaceAll("*/", "* /");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(OUTPUT, wireTypes(JSON.parse(readFileSync(SCHEMA, "utf8"))));
}
