//! Outlines of Cython, written in Python. `queries/cython` tells which statement stands for which declaration.

use std::ops::Range;

use super::super::outline::Writer;
use super::declarator::Declarator;
use super::lines::lines;
use super::statement::{Class, Members, Statement};
use crate::syntax::outline::Outline;
use crate::syntax::token::{Kind, Tokens};

pub fn outline(tokens: &Tokens) -> Outline {
    let mut writer = Writer::new(tokens);
    for line in lines(tokens) {
        if let Some(first) = writer.start_line(line.tokens.start) {
            write(&mut writer, first, line.tokens, line.statement);
        }
    }
    writer.finish()
}

/// `first` is the line's first token, or that of its decorators.
fn write(writer: &mut Writer, first: usize, line: Range<usize>, statement: Statement) {
    let (whole, out) = (first..line.end, &mut writer.out);
    match statement {
        Statement::Python => writer.statement(first, line),
        Statement::Empty | Statement::Block { .. } => {}
        Statement::Unreadable => {
            out.cut();
            out.put("?", line);
        }
        Statement::Include => {
            out.cut();
            out.put("import a", line);
        }
        Statement::Class(class) => write_class(writer, first, line, &class),
        Statement::Alias { base, name } => write_list(out, ["-[", "]"], whole, [("a", name), ("0", base)]),
        Statement::Fused { name } => {
            out.cut();
            out.put_token("-[", first);
            out.put_token("a", name);
            writer.open_block(line.start, false, "]", name + 1);
        }
        Statement::Property { name } => {
            out.cut();
            out.put_token("while ", first);
            out.put_token("a", name);
            out.put_token(":", name + 1);
            writer.open_block(line.start, true, "a", name + 2);
        }
        Statement::Function { base, declarator, colon } => {
            out.cut();
            out.put_token("def ", first);
            out.put("a", declarator.name.clone());
            out.put("()", declarator.parameters.clone());
            if !own_type(&base, &declarator).is_empty() {
                out.fill("->");
                out.put("a", base);
            }
            out.put_token(":", colon);
            writer.open_block(line.start, true, "a", colon + 1);
            writer.simple_statements(colon + 1..line.end);
        }
        Statement::Declarations { base, declarators } => {
            for declarator in declarators {
                let brackets = if declarator.parameters.is_empty() { ["{", "}"] } else { ["[", "]"] };
                let declared = own_type(&base, &declarator);
                let Declarator { name, parameters, value, .. } = declarator;
                let parts = [("a", name), ("0", declared), ("()", parameters), (".0", value)];
                write_list(out, brackets, whole.clone(), parts);
            }
        }
        Statement::EnumItems => write_enum_items(writer, line),
    }
}

fn own_type(base: &Range<usize>, declarator: &Declarator) -> Range<usize> {
    if declarator.is_nested { 0..0 } else { base.clone() }
}

/// Writes the stand-ins of the parts that are present, between brackets that stand for the ends of `whole`.
fn write_list<const N: usize>(
    out: &mut Outline,
    [open, close]: [&str; 2],
    whole: Range<usize>,
    parts: [(&str, Range<usize>); N],
) {
    out.cut();
    out.put_token(open, whole.start);
    for (text, tokens) in parts.into_iter().filter(|(_, tokens)| !tokens.is_empty()) {
        out.put(text, tokens);
        out.fill(",");
    }
    out.put_token(close, whole.end - 1);
}

fn write_class(writer: &mut Writer, first: usize, line: Range<usize>, class: &Class) {
    if !class.name.is_empty() {
        writer.out.cut();
        writer.out.put_token("class ", first);
        for (text, part) in [("a", &class.name), ("[a]", &class.type_parameters), ("()", &class.supertypes)] {
            if !part.is_empty() {
                writer.out.put(text, part.clone());
            }
        }
        writer.out.put_token(":", class.colon);
        writer.open_block(line.start, false, "a", class.colon + 1);
    }
    match class.members {
        Members::EnumItems => write_enum_items(writer, class.colon + 1..line.end),
        _ => writer.simple_statements(class.colon + 1..line.end),
    }
}

/// `A, B "name_in_c" = 2`
fn write_enum_items(writer: &mut Writer, items: Range<usize>) {
    let tokens = writer.tokens;
    for item in tokens.split_at_commas(items).filter(|item| !item.is_empty() && tokens.text(item.start) != "pass") {
        let sign = item.start + 1 + usize::from(tokens.kind(item.start + 1) == Kind::String);
        if tokens.kind(item.start).is_word() && (sign >= item.end || tokens.kind(sign) == Kind::Assign) {
            let parts = [("a", item.start..item.start + 1), (".0", sign + 1..item.end)];
            write_list(&mut writer.out, ["(", ")"], item, parts);
        } else {
            write(writer, item.start, item, Statement::Unreadable);
        }
    }
}
