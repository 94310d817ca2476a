//! Namespaces that a macro opens, as `#define BEGIN_DETAIL namespace detail {` does.
//!
//! Macros are not expanded, so what stands in such a namespace seems to be global. Imports make up for that.

use crate::base::{Binding, Definition, DefinitionKind, Import};
use crate::syntax::references::Extractor;

/// Called before each block, of which only the file itself counts.
pub fn import_opened_namespaces(ex: &mut Extractor) {
    if ex.cursor.at == 0 && ex.facts.definition().is_none() {
        let parsed = ex.parsed;
        parsed.definitions.iter().filter(|it| it.kind == DefinitionKind::Macro).for_each(|it| import_from(ex, it));
    }
}

/// For each namespace that this macro opens: declares it, lets it offer all global names, and lets the macro's
/// own file see the names that are plainly in it.
fn import_from(ex: &mut Extractor, definition: &Definition) {
    let text = &ex.cursor.tokens.text[definition.span.start_byte as usize..definition.span.end_byte as usize];
    // A macro that closes a brace holds a whole namespace, and leaves none open.
    if !text.contains("namespace") || text.contains('}') {
        return;
    }
    let headers = text.split("namespace ").skip(1).filter_map(|rest| rest.split_once('{'));
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    for name in headers.flat_map(|(path, _)| path.split("::")).map(str::trim).filter(is_name) {
        if name == "std" {
            continue;
        }
        let imports = [
            (format!("{}{name}", Import::OPENED_NAMESPACE), Binding::Module { alias: Some(name.into()) }),
            (format!("{}{name}", Import::GLOBALS_INTO), Binding::Everything),
            (name.to_owned(), Binding::Everything),
        ];
        for (module, binding) in imports {
            ex.facts.add_import(Import {
                module: module.into(),
                binding,
                exported: false,
                scope: None,
                line: definition.line,
            });
        }
    }
}
