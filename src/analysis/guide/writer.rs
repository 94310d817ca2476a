//! Writes the stubs of one file as code, each inside its classes.

use super::attributes::split_attributes;
use super::hooks::GuideHooks;
use super::languages::hooks_of;
use super::stub::Part;
use super::types::Api;
use crate::analysis::footprint::Edit;
use crate::base::DefinitionKind;
use crate::syntax::language::StubRules;

const INDENT: &str = "    ";

/// `apis` must be of one file and one status, in source order.
pub fn stubs(apis: &[&Api]) -> String {
    let Some(language) = apis.first().map(|api| api.language()) else { return String::new() };
    let rules = &language.grammar().stubs;
    let mut writer =
        Writer { rules, hooks: hooks_of(language), lines: Vec::new(), open: Vec::new(), is_after_long: false };
    for (index, api) in apis.iter().enumerate() {
        if !apis.get(index + 1).is_some_and(|next| is_shown_by(api, next)) {
            writer.declare(api);
        }
    }
    writer.close_down_to(0);
    rules.preamble.iter().chain(&writer.lines).map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// Whether the next stub shows this one too, as the stub of `high` in `int low, high;` shows `low`.
fn is_shown_by(api: &Api, next: &Api) -> bool {
    let (stub, next) = (&api.detail.stub, &next.detail.stub);
    let continued = stub.own.text.trim_end_matches(';').to_owned() + ",";
    next.around == stub.around
        && stub.own.closing.is_none()
        && (next.own.text == stub.own.text || next.own.text.starts_with(&continued))
}

struct Writer<'w> {
    rules: &'static StubRules,
    hooks: &'static dyn GuideHooks,
    lines: Vec<String>,
    /// The scopes that are open, outermost first.
    open: Vec<Scope<'w>>,
    /// The last declaration took several lines, so a blank line follows it.
    is_after_long: bool,
}

struct Scope<'w> {
    part: &'w Part,
    /// The scope is a listed declaration itself, and does not only stand around one.
    is_listed: bool,
    /// How many lines were written before its first member.
    start: usize,
    /// The label of its current section.
    label: Option<&'static str>,
    is_past_enum_members: bool,
}

impl<'w> Writer<'w> {
    fn declare(&mut self, api: &'w Api) {
        let (stub, comment) = (&api.detail.stub, &self.rules.line_comment);
        let is_same =
            |(open, part): &(&Scope, &Part)| open.part.definition == part.definition && open.part.text == part.text;
        let already_open = self.open.iter().zip(&stub.around).take_while(is_same).count();
        self.close_down_to(already_open);
        // A member that is removed together with its class needs no line of its own.
        if api.status == Edit::Deleted && self.open.iter().any(|scope| scope.is_listed) {
            return;
        }
        for part in &stub.around[already_open..] {
            self.separate(part, true);
            let note = if part.is_existing { format!("  {comment} existing") } else { String::new() };
            self.write(&format!("{}{note}", split_attributes(&part.text).1));
            self.enter(part, false);
        }

        let has_members = stub.own.closing.is_some();
        let is_long = api.doc.is_some() || api.old_signature.is_some() || has_members || stub.own.text.contains('\n');
        self.separate(&stub.own, is_long);
        let (old_signature, text) = contrast(api);
        if let Some(old_signature) = old_signature {
            self.write(&format!("{comment} was: {old_signature}"));
        }
        let doc = api.new_doc();
        if api.kind != DefinitionKind::Declaration
            && let Some(docstring) = doc.and_then(|doc| self.hooks.docstring_literal(doc))
        {
            // The docstring takes the place of the empty body.
            self.write(self.rules.empty_block.as_ref().and_then(|empty| text.strip_suffix(empty)).unwrap_or(&text));
            let start = self.lines.len();
            for line in docstring.lines() {
                self.write(&format!("{INDENT}{line}"));
            }
            if has_members {
                self.enter(&stub.own, true).start = start;
            }
        } else {
            if let Some(doc) = doc {
                self.write(&self.doc_comment(doc));
            }
            self.write(&text);
            if has_members {
                self.enter(&stub.own, true);
            }
        }
    }

    /// Writes what must stand between the last member and this one: a semicolon, a blank line or a section's label.
    fn separate(&mut self, part: &Part, is_long: bool) {
        let is_first = self.lines.len() == self.open.last().map_or(0, |scope| scope.start);
        let (mut new_label, mut ends_enum_members) = (None, false);
        if let Some(scope) = self.open.last_mut() {
            if !part.is_enum_member && !scope.is_past_enum_members {
                scope.is_past_enum_members = true;
                ends_enum_members = scope.part.text.split_whitespace().any(|word| word == "enum");
            }
            if part.label.is_some() && part.label != scope.label {
                (scope.label, new_label) = (part.label, part.label);
            }
        }
        if ends_enum_members && self.rules.semicolon_after_constants {
            self.write(";");
        }
        let has_indented_labels = self.rules.sections.as_ref().is_some_and(|sections| sections.indented);
        // An indented label would be lost among the members without blank lines around it.
        let is_set_off = new_label.is_some() && has_indented_labels;
        if !is_first && (is_long || self.is_after_long || is_set_off) {
            self.lines.push(String::new());
        }
        self.is_after_long = is_long;
        match new_label {
            Some(label) if is_set_off => self.write(&format!("{label}\n\n")),
            Some(label) => self.lines.push(INDENT.repeat(self.open.len() - 1) + label),
            None => {}
        }
    }

    fn enter(&mut self, part: &'w Part, is_listed: bool) -> &mut Scope<'w> {
        let label = match &self.rules.sections {
            Some(sections) if sections.starts_public => Some(sections.public.as_str()),
            _ => None,
        };
        let depth = self.open.len();
        self.open.push(Scope { part, is_listed, start: self.lines.len(), label, is_past_enum_members: false });
        &mut self.open[depth]
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(scope) = self.open.pop()
        {
            let closing = scope.part.closing.as_deref().unwrap_or_default();
            if self.lines.len() == scope.start {
                let empty = self.rules.empty_block.as_deref().unwrap_or(closing);
                let (on_header, below) = empty.split_once('\n').unwrap_or((empty, ""));
                self.lines[scope.start - 1] += on_header;
                self.write(below);
            } else {
                self.write(closing);
            }
            self.is_after_long = true;
        }
    }

    fn write(&mut self, text: &str) {
        let indent = INDENT.repeat(self.open.len());
        self.lines.extend(text.lines().map(|line| format!("{indent}{}", line.replace('\t', INDENT))));
    }

    /// The doc as a comment that nothing in it can close or continue.
    fn doc_comment(&self, doc: &str) -> String {
        let marker = &self.rules.doc_line;
        if !marker.is_empty() {
            return doc.lines().map(|line| format!("{marker} {}\n", line.trim_end_matches('\\'))).collect();
        }
        let doc = doc.replace("*/", "* /").replace("/*", "/ *");
        if doc.contains('\n') {
            format!("/**\n{} */", doc.lines().map(|line| format!(" * {line}\n")).collect::<String>())
        } else {
            format!("/** {doc} */")
        }
    }
}

/// The old signature on one line, and the new stub. If only attributes change, those that stay are left out of both.
fn contrast(api: &Api) -> (Option<String>, String) {
    let stub = &api.detail.stub.own.text;
    let Some(old_signature) = &api.old_signature else { return (None, stub.clone()) };
    let (old_attributes, old_rest) = split_attributes(old_signature);
    let (new_attributes, new_rest) = split_attributes(&api.signature);
    let removed = lines_only_in(old_attributes, new_attributes, " ");
    if old_rest == new_rest && !removed.is_empty() {
        (Some(removed), lines_only_in(new_attributes, old_attributes, "\n") + split_attributes(stub).1)
    } else {
        (Some(removed + &old_rest.replace('\n', " ")), stub.clone())
    }
}

/// The lines of `text` that `other` lacks, each followed by `end`.
fn lines_only_in(text: &str, other: &str, end: &str) -> String {
    text.lines().filter(|line| !other.lines().any(|known| known == *line)).flat_map(|line| [line, end]).collect()
}
