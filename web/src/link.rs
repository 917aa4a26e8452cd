//! Rewrites an ES module as a function, so that many modules can travel in one file. `js/boot.js`
//! calls each function once, with `$use` for its static imports and `$load` for its `import()`s.
//!
//! This is no JavaScript parser. It reads the few forms that the client uses, as Biome lays them
//! out: named and `* as` imports, and `export` before a `const`, `function` or `class`. Any other
//! form is left as it is, which a test of the bundles reports.

const DECLARATIONS: [&str; 4] = ["const ", "function ", "async function ", "class "];

pub(crate) struct Module {
    /// The paths of its static imports.
    pub(crate) imports: Vec<String>,
    /// A method named by the module's path, which stack traces then show.
    pub(crate) code: String,
}

pub(crate) fn link(path: &str, source: &str) -> Module {
    let (mut imports, mut exports) = (Vec::new(), Vec::new());
    let mut code = format!("\"{path}\"($use, $load) {{\n");
    let source = without_comments(source);
    let mut rest = source.as_str();
    while let Some((mut line, after)) = rest.split_once('\n') {
        if let Some((bindings, specifier, after)) = read_import(rest) {
            let import = resolve(path, specifier);
            code += &format!("const {bindings} = $use(\"{import}\");\n");
            imports.push(import);
            rest = after;
            continue;
        }
        if let Some((name, declaration)) = read_export(line) {
            exports.push(name);
            line = declaration;
        }
        // A file of types alone says this to count as a module.
        if line != "export {};" {
            push_with_lazy_imports(&mut code, path, line);
        }
        rest = after;
    }
    code += &format!("return {{ {} }};\n}},\n", exports.join(", "));
    Module { imports, code }
}

/// Drops blank lines, and the comments that begin a line, in JavaScript or CSS.
pub(crate) fn without_comments(source: &str) -> String {
    let mut kept = String::with_capacity(source.len());
    let mut in_comment = false;
    for mut line in source.lines() {
        in_comment |= line.trim_start().starts_with("/*");
        if in_comment {
            let Some((_, after)) = line.split_once("*/") else { continue };
            (line, in_comment) = (after, false);
        }
        let start = line.trim_start();
        if !start.is_empty() && !start.starts_with("//") {
            kept += line;
            kept.push('\n');
        }
    }
    kept
}

/// For text that starts with an import: its names as a pattern, its specifier, and what follows.
fn read_import(text: &str) -> Option<(String, &str, &str)> {
    let (statement, after) = text.strip_prefix("import ")?.split_once("\";\n")?;
    let (names, specifier) = statement.split_once(" from \"")?;
    let bindings = match names.strip_prefix("* as ") {
        Some(namespace) => namespace.to_owned(),
        None => names.starts_with('{').then(|| names.replace(" as ", ": "))?,
    };
    Some((bindings, specifier, after))
}

/// The name that a line exports, and the line without `export`.
fn read_export(line: &str) -> Option<(&str, &str)> {
    let declaration = line.strip_prefix("export ")?;
    let named = DECLARATIONS.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    let name = named.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    (!name.is_empty()).then_some((name, declaration))
}

fn push_with_lazy_imports(code: &mut String, path: &str, mut line: &str) {
    while let Some((before, call)) = line.split_once("import(\"")
        && let Some((specifier, after)) = call.split_once('"')
    {
        *code += &format!("{before}$load(\"{}\"", resolve(path, specifier));
        line = after;
    }
    *code += line;
    code.push('\n');
}

/// The path that a relative specifier means in the module at `from`.
fn resolve(from: &str, specifier: &str) -> String {
    let mut steps: Vec<&str> = from.split('/').collect();
    steps.pop();
    for step in specifier.split('/') {
        match step {
            "." => {}
            ".." => drop(steps.pop()),
            name => steps.push(name),
        }
    }
    steps.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_becomes_a_function() {
        let source = r#"/**
 * export const hidden = import("./no.js");
 */
import {
  one,
  two as second,
} from "../lib/a.js";
import * as all from "./b.js";

// A comment.
export const LINK = "http://example.com/*";
export async function open() {
  /** @type {A} */ (one).go();
  return [import("./c.js"), import("../d.js")];
}
export class Box extends all.Base {}"#;
        let linked = r#""js/ui/x.js"($use, $load) {
const {
  one,
  two: second,
} = $use("js/lib/a.js");
const all = $use("js/ui/b.js");
const LINK = "http://example.com/*";
async function open() {
 (one).go();
  return [$load("js/ui/c.js"), $load("js/d.js")];
}
class Box extends all.Base {}
return { LINK, open, Box };
},
"#;
        // Git on Windows may check the files out with CRLF.
        for source in [source.to_owned(), source.replace('\n', "\r\n")] {
            let module = link("js/ui/x.js", &source);
            assert_eq!(module.code, linked);
            assert_eq!(module.imports, ["js/lib/a.js", "js/ui/b.js"]);
        }
    }

    #[test]
    fn a_form_that_would_change_its_meaning_is_left_alone() {
        for line in ["export let count = 0;", "export default 1;", "import a from \"./a.js\";"] {
            assert!(link("js/x.js", line).code.lines().any(|linked| linked == line), "{line}");
        }
    }
}
