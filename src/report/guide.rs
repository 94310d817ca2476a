//! A guide as Markdown, to be appended to a task's statement.

use super::markdown::{code_block, code_span};
use super::tree;
use crate::footprint::{Edit, TouchedFile};
use crate::guide::{Api, Guide};
use crate::model::Role;

pub fn guide_markdown(guide: &Guide) -> String {
    let mut text = "## Modification file tree\n\n".to_owned();
    let entries: Vec<_> = guide.tree.iter().map(|file| (file.path.as_str(), note(file))).collect();
    text += &if entries.is_empty() { "No files.\n".to_owned() } else { code_block("text", &tree::draw(&entries)) };
    if !guide.apis.is_empty() {
        text += "\n## API specs\n";
    }
    for file in guide.apis.chunk_by(|a, b| a.path == b.path) {
        text += &format!("\n### {}\n", code_span(&file[0].path));
        for (status, title) in [(Edit::Added, "New"), (Edit::Modified, "Changed"), (Edit::Deleted, "Removed")] {
            let mut apis: Vec<_> = file.iter().filter(|api| api.status == status).collect();
            // The names of one statement, such as Go's `low, high int`, share a signature.
            apis.dedup_by_key(|api| (&api.scope, &api.signature, &api.old_signature));
            if let Some(first) = apis.first() {
                text += &format!("\n{title}:\n\n{}", code_block(first.language, &declarations(&apis)));
            }
        }
    }
    text
}

fn note(file: &TouchedFile) -> String {
    let status = match (&file.old_path, &file.new_path) {
        (Some(old), _) => format!("new, from {old}"),
        (_, Some(new)) => format!("renamed to {new}"),
        _ if file.status == Edit::Added => "new".to_owned(),
        _ => file.status.name().to_owned(),
    };
    if file.role == Role::Generated { status + ", generated" } else { status }
}

/// Members are indented below their class or, where that is not listed, below a comment that names it.
fn declarations(apis: &[&Api]) -> String {
    let mut text = String::new();
    // The scopes around the last line, outermost first.
    let mut open: Vec<String> = Vec::new();
    for api in apis {
        let comment = if api.language == "python" { "#" } else { "//" };
        while open.pop_if(|scope| *scope != api.scope).is_some() {}
        if open.is_empty() && !text.is_empty() {
            text.push('\n');
        }
        if open.is_empty() && !api.scope.is_empty() {
            text += &format!("{comment} in {}\n", api.scope);
            open.push(api.scope.clone());
        }
        let indent = "    ".repeat(open.len());
        if let Some(old) = &api.old_signature {
            text += &format!("{indent}{comment} was: {}\n", old.replace('\n', " "));
        }
        text.extend(api.signature.lines().map(|line| format!("{indent}{line}\n")));
        open.push(if api.scope.is_empty() { api.name.clone() } else { format!("{}.{}", api.scope, api.name) });
    }
    text
}
