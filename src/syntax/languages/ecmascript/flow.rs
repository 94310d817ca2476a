//! Flow, written as TypeScript. The two declare things alike and differ in their types, so each type becomes a name.

use super::stand_ins;
use crate::syntax::language::Keyword;
use crate::syntax::outline::Writer;
use crate::syntax::token::{Kind, Tokens};

/// Bounds each search, in tokens outside brackets.
const LONGEST: usize = 2000;

pub fn stand_in(writer: &mut Writer, at: usize) -> Option<usize> {
    let written = match writer.tokens.kind(at) {
        Kind::Name => word(writer, at),
        Kind::OpenParen if writer.tokens.text(at) == "(" => parentheses(writer, at),
        Kind::Less | Kind::LeftArrow => type_parameters(writer, at),
        Kind::Colon => annotation(writer, at),
        Kind::Operator if is_variance(writer, at) => Some(at + 1),
        _ => None,
    };
    written.or_else(|| stand_ins::stand_in(writer, at))
}

fn word(writer: &mut Writer, at: usize) -> Option<usize> {
    let tokens = writer.tokens;
    if tokens.kind_before(at) == Kind::Dot || tokens.starts_line(at + 1) {
        return None;
    }
    match tokens.text(at) {
        _ if opens_component(tokens, at) => {
            writer.out.put_token("function", at);
            Some(at + 1)
        }
        "type" => alias(writer, at, at),
        "opaque" if tokens.text(at + 1) == "type" => alias(writer, at, at + 1),
        "declare" => declaration(writer, at),
        "as" if tokens.text(at + 1) != "const" => typed(writer, at, "as "),
        "mixins" if tokens.kind(at + 1) == Kind::Name => end_of_type(tokens, at + 1, false),
        "proto" if tokens.kind(at + 2) == Kind::Colon && writer.is_in_container() => Some(at + 1),
        // `enum Status of string {`
        "of" if tokens.text(at.wrapping_sub(2)) == "enum" => Some(at + 2),
        "match" => match_expression(writer, at),
        _ => None,
    }
}

/// `component Name(` or `hook useName(`.
fn opens_component(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.text(at), "component" | "hook")
        && tokens.kind(at + 1) == Kind::Name
        && matches!(tokens.kind(at + 2), Kind::OpenParen | Kind::Less)
}

/// Writes `text` for the token at `at`, and a name for the type after it.
fn typed(writer: &mut Writer, at: usize, text: &str) -> Option<usize> {
    let end = end_of_type(writer.tokens, at + 1, true)?;
    writer.out.put_token(text, at);
    writer.out.put("a", at + 1..end);
    Some(end)
}

/// `type Name<T> = Value`, and `opaque type Name: Bound = Value`, whose bound and value may both be absent.
fn alias(writer: &mut Writer, start: usize, keyword: usize) -> Option<usize> {
    let tokens = writer.tokens;
    let name = keyword + 1;
    let after_name = after_angles(tokens, name + 1).unwrap_or(name + 1);
    let is_opaque = start < keyword;
    let has_bound = is_opaque && tokens.kind(after_name) == Kind::Colon;
    let sign = if has_bound { end_of_type(tokens, after_name + 1, true)? } else { after_name };
    let has_value = tokens.kind(sign) == Kind::Assign;
    if tokens.kind(name) != Kind::Name || !has_value && !is_opaque {
        return None;
    }
    let value = if has_value { sign + 1..end_of_type(tokens, sign + 1, true)? } else { sign..sign };
    writer.out.put("type ", start..name);
    writer.out.put_token("a", name);
    if after_name > name + 1 {
        writer.out.put("<a>", name + 1..after_name);
    }
    writer.out.fill("=");
    writer.out.put("a", value.clone());
    Some(value.end)
}

/// `declare export ...` and `declare module.exports: Type`.
fn declaration(writer: &mut Writer, at: usize) -> Option<usize> {
    let tokens = writer.tokens;
    let opens_definition =
        |word: usize| matches!(tokens.text(word), "class" | "function" | "async") || opens_component(tokens, word);
    let (text, end) = match (tokens.text(at + 1), tokens.text(at + 2)) {
        ("module", ".") => ("", end_of_type(tokens, at + 5, true)?),
        ("export", "default") if opens_definition(at + 3) => ("export declare", at + 3),
        ("export", "default") => ("", end_of_type(tokens, at + 3, true)?),
        ("export", "{" | "*") => ("export", at + 2),
        ("export", _) => ("export declare", at + 2),
        _ => return None,
    };
    if !text.is_empty() {
        writer.out.put(text, at..end);
    }
    Some(end)
}

/// `match (value) { pattern => result }`, which a method called `match` is told from by its arrows.
fn match_expression(writer: &mut Writer, at: usize) -> Option<usize> {
    let tokens = writer.tokens;
    let arms = tokens.after(at + 1);
    let is_match = tokens.kind(at + 1) == Kind::OpenParen
        && !tokens.touches_previous(at + 1)
        && tokens.kind(arms) == Kind::OpenBrace
        && !writer.is_in_container()
        && tokens.top_level(tokens.inside(arms)).any(|arm| tokens.kind(arm) == Kind::FatArrow);
    if !is_match {
        return None;
    }
    writer.out.put("a", at..tokens.after(arms));
    Some(tokens.after(arms))
}

/// Writes one name for parameters, and for whatever else holds no definition. A result type goes with its parameters.
fn parentheses(writer: &mut Writer, open: usize) -> Option<usize> {
    let tokens = writer.tokens;
    let (close, after) = (tokens.mate(open), tokens.after(open));
    let previous = tokens.kind_before(open);
    let result = end_of_result(writer, open);
    let follows_name = matches!(previous, Kind::Name | Kind::Greater | Kind::Keyword(Keyword::Function));
    let is_parameters = result.is_some()
        || tokens.kind(after) == Kind::FatArrow
        || follows_name && tokens.kind(after) == Kind::OpenBrace && !writer.opens_container(after);
    if close == open || !is_parameters && writer.holds_definition(open) {
        return None;
    }
    let keyword = open.wrapping_sub(1 + usize::from(previous == Kind::Keyword(Keyword::Await)));
    let is_loop = tokens.kind(keyword) == Kind::Keyword(Keyword::For) && result.is_none() && !writer.is_in_container();
    writer.out.put_token("(", open);
    writer.out.fill(if is_loop { "a of a" } else { "a" });
    writer.out.put_token(")", close);
    if let Some(end) = result {
        writer.out.put(":a", after..end);
    }
    Some(result.unwrap_or(after))
}

/// The end of the `: Type`, `: %checks` or `renders Type` after the parameters at `open`.
fn end_of_result(writer: &Writer, open: usize) -> Option<usize> {
    let tokens = writer.tokens;
    let after = tokens.after(open);
    let start = match tokens.text(after) {
        ":" => after + 1,
        "renders" => after,
        _ => return None,
    };
    let end = |takes_arrows: bool| {
        let end = if tokens.text(start) == "%" { start } else { end_of_type(tokens, start, takes_arrows)? };
        Some(match (tokens.text(end), tokens.text(end + 1), tokens.text(end + 2)) {
            ("%", "checks", "(") => tokens.after(end + 2),
            ("%", "checks", _) => end + 2,
            _ => end,
        })
    };
    if is_declared_function(writer, open) {
        return end(true);
    }
    // Anywhere else the colon may be a conditional's, unless a body follows.
    let may_be_arrow = tokens.kind_before(open) != Kind::Name || tokens.text(open - 1) == "async";
    let before_block = end(true).filter(|&end| tokens.kind(end) == Kind::OpenBrace);
    before_block.or_else(|| end(false).filter(|&end| may_be_arrow && tokens.kind(end) == Kind::FatArrow))
}

/// Whether the parameters at `open` are those of a function with a keyword, or of a member of a class or interface.
fn is_declared_function(writer: &Writer, open: usize) -> bool {
    let tokens = writer.tokens;
    let mut name = open.wrapping_sub(1);
    if tokens.kind(name) == Kind::Greater {
        let opens = |&at: &usize| after_angles(tokens, at) == Some(open);
        name = (0..name).rev().take(LONGEST / 10).find(opens).unwrap_or(0).wrapping_sub(1);
    }
    let keyword = name.wrapping_sub(1 + usize::from(tokens.kind_before(name) == Kind::Star));
    let is_function = |at: usize| tokens.kind(at) == Kind::Keyword(Keyword::Function);
    is_function(name)
        || is_function(keyword)
        || opens_component(tokens, keyword)
        || tokens.kind(name) != Kind::Assign && starts_member(writer, tokens.mate(name))
}

/// Whether a member's name could stand at `at`.
fn starts_member(writer: &Writer, at: usize) -> bool {
    let tokens = writer.tokens;
    let follows_separator_or_modifier = matches!(
        tokens.kind_before(at),
        Kind::OpenBrace | Kind::CloseBrace | Kind::Semicolon | Kind::Comma | Kind::Name | Kind::Operator | Kind::Star
    );
    writer.is_in_container() && (follows_separator_or_modifier || tokens.starts_line(at))
}

/// The `+` or `-` before a field.
fn is_variance(writer: &Writer, at: usize) -> bool {
    let tokens = writer.tokens;
    matches!(tokens.text(at), "+" | "-")
        && matches!(tokens.kind(tokens.after(at + 1)), Kind::Colon | Kind::Question)
        && tokens.touches_previous(at + 1)
        && starts_member(writer, at)
}

/// Type parameters and type arguments.
fn type_parameters(writer: &mut Writer, open: usize) -> Option<usize> {
    let tokens = writer.tokens;
    let follows_name = tokens.kind_before(open) == Kind::Name;
    // A comparison has a space before it, and a closing tag a slash after it.
    if follows_name && !tokens.touches_previous(open) && tokens.text(open - 1) != "async"
        || tokens.text(open + 1) == "/"
    {
        return None;
    }
    let end = after_angles(tokens, open)?;
    let ends_header = matches!(tokens.text(end), "{" | "," | "extends" | "implements" | "mixins");
    if tokens.text(end) != "(" && !(follows_name && ends_header) {
        return None;
    }
    // The comma tells them from an element.
    writer.out.put("<a,>", open..end);
    Some(end)
}

/// The type of a variable or field, or the cast in `(value: Type)`.
fn annotation(writer: &mut Writer, colon: usize) -> Option<usize> {
    let tokens = writer.tokens;
    if let Some(open) = writer.enclosing().filter(|&open| tokens.text(open) == "(") {
        let is_conditional =
            tokens.top_level(open + 1..colon).take(LONGEST).any(|at| tokens.kind(at) == Kind::Question);
        return (!is_conditional).then(|| tokens.mate(open));
    }
    let name = tokens.mate(colon.checked_sub(1 + usize::from(tokens.kind_before(colon) == Kind::Question))?);
    if tokens.kind_before(name) == Kind::Keyword(Keyword::Let) || starts_member(writer, name) {
        typed(writer, colon, ":")
    } else {
        None
    }
}

/// Unlike [`Tokens::after_angles`], this knows that the `<-` of `<-T>` opens brackets.
fn after_angles(tokens: &Tokens, open: usize) -> Option<usize> {
    let mut depth = 0;
    for at in tokens.top_level(open..tokens.len()).take(LONGEST / 4) {
        match tokens.kind(at) {
            Kind::Less | Kind::LeftArrow => depth += 1,
            kind if depth == 0 || kind == Kind::Semicolon || kind.is_closer() => return None,
            Kind::Greater if depth == 1 => return Some(at + 1),
            Kind::Greater => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The index after the type at `start`. The result of an arrow function takes no arrows: the first opens its body.
fn end_of_type(tokens: &Tokens, start: usize, takes_arrows: bool) -> Option<usize> {
    let mut at = start;
    // The `?` and `:` that the conditional types so far still lack.
    let mut awaited = 0;
    for _ in 0..LONGEST {
        at = end_of_operand(tokens, at)?;
        match tokens.text(at) {
            "|" | "&" | "is" => {}
            "=>" if takes_arrows => {}
            "renders" => continue,
            "extends" => awaited += 2,
            "?" | ":" if awaited > 0 => awaited -= 1,
            _ => return Some(at),
        }
        at += 1;
    }
    None
}

/// One operand of a union, an intersection or a function type.
fn end_of_operand(tokens: &Tokens, mut at: usize) -> Option<usize> {
    loop {
        at = match tokens.text(at) {
            "?" | "??" | "|" | "&" | "-" | "typeof" | "keyof" | "readonly" | "infer" | "interface" => at + 1,
            "renders" => at + 1 + usize::from(tokens.kind(at + 1) == Kind::Star),
            "implies" | "asserts" if tokens.kind(at + 1).is_word() => at + 1,
            "component" | "hook" if matches!(tokens.kind(at + 1), Kind::OpenParen | Kind::Less) => at + 1,
            "<" | "<-" => after_angles(tokens, at)?,
            _ => break,
        };
    }
    let is_operand = match tokens.kind(at) {
        Kind::Name | Kind::String | Kind::Integer | Kind::Float | Kind::Star => true,
        Kind::Keyword(Keyword::Null | Keyword::Boolean | Keyword::This) => true,
        kind => kind.is_opener() || tokens.text(at) == "void",
    };
    if !is_operand {
        return None;
    }
    at = tokens.after(at);
    loop {
        at = match tokens.kind(at) {
            Kind::Dot => tokens.after(at + 1),
            Kind::OpenSquare if !tokens.starts_line(at) => tokens.after(at),
            Kind::Less if !tokens.starts_line(at) => after_angles(tokens, at)?,
            _ => return Some(at.min(tokens.len())),
        };
    }
}
