//! Outlines of C and C++.
//!
//! Macros that a parser cannot expand stand almost anywhere in a declaration, and one of them can make it lose the rest
//! of the file. So each statement is cut into its parts here, and the outline has a plain stand-in for each part.

mod class_header;
mod modules;
mod qt;
mod statement;

use std::ops::Range;

use super::made_names::may_make_name;
use crate::syntax::language::Keyword;
use crate::syntax::outline::Outline;
use crate::syntax::token::{Kind, Tokens};
use class_header::ClassHeader;
use statement::{Form, Statement};

/// Members nested deeper than this are left out, which bounds the recursion.
const DEEPEST: usize = crate::syntax::limits::DEEPEST;

pub fn outline(tokens: &Tokens) -> Outline {
    let mut writer = Writer { tokens, out: Outline::default(), depth: 0, open_blocks: 0 };
    writer.statements(0..tokens.len(), None);
    writer.out
}

struct Writer<'a> {
    tokens: &'a Tokens<'a>,
    out: Outline,
    depth: usize,
    /// Braces that the outline has open.
    open_blocks: usize,
}

impl Writer<'_> {
    /// `class` is the name of the class whose members these are.
    fn statements(&mut self, range: Range<usize>, class: Option<&str>) {
        self.depth += 1;
        let mut at = range.start;
        while at < range.end && self.depth <= DEEPEST {
            let statement = Statement::read(self.tokens, at..range.end, class);
            at = statement.tokens.end.max(at + 1);
            self.statement(statement, class);
        }
        self.depth -= 1;
    }

    fn statement(&mut self, Statement { tokens: whole, form }: Statement, class: Option<&str>) {
        let start = whole.start;
        match form {
            Form::Nothing => return,
            Form::Section => self.out.put("public:", whole),
            Form::Using => self.out.put("using a;", whole),
            Form::Linkage { brace } => return self.statements(self.tokens.inside(brace), class),
            Form::Namespace { name, brace } => {
                self.out.put("namespace ", start..name.start);
                if !name.is_empty() {
                    self.out.put("a", name);
                }
                // Definitions nest by their tokens, so the members can follow an empty stand-in.
                self.out.put_emptied(self.tokens, brace);
                self.out.cut();
                return self.statements(self.tokens.inside(brace), None);
            }
            Form::Alias { name, value } => {
                self.out.put("using ", start..name);
                self.out.put_token("a", name);
                self.out.fill("=");
                self.out.put("a", value.clone());
                self.out.put(";", value.end..whole.end);
            }
            Form::Function { declarator, brace } => {
                self.out.put("int ", start..declarator.start);
                self.out.put("a()", declarator);
                self.out.put_token("{", brace);
                self.open_blocks += 1;
                self.local_classes(self.tokens.inside(brace));
                self.open_blocks -= 1;
                self.out.put("}", self.tokens.mate(brace)..whole.end);
            }
            Form::Declaration { is_typedef, class, declarators } => {
                self.declaration(whole, is_typedef, class, &declarators)
            }
        }
        if self.open_blocks == 0 { self.out.cut() } else { self.out.fill("\n") }
    }

    fn declaration(
        &mut self,
        whole: Range<usize>,
        is_typedef: bool,
        class: Option<ClassHeader>,
        declarators: &[Range<usize>],
    ) {
        let type_end = declarators.first().map_or(whole.end, |first| first.start);
        if is_typedef {
            self.out.put("typedef ", whole.start..whole.start + 1);
        }
        match class {
            Some(header) => {
                let leads_statement = declarators.is_empty() && !is_typedef;
                if !leads_statement && !is_typedef && header.keyword > whole.start {
                    self.out.put("const ", whole.start..header.keyword);
                }
                self.class(if leads_statement { whole.start } else { header.keyword }, &header);
            }
            None => self.out.put("int ", whole.start..type_end),
        }
        for (index, declarator) in declarators.iter().enumerate() {
            self.out.fill(if index == 0 { "" } else { "," });
            self.out.put("a", declarator.clone());
        }
        self.out.put_token(";", whole.end - 1);
    }

    fn class(&mut self, start: usize, header: &ClassHeader) {
        let is_enum = self.tokens.text(header.keyword) == "enum";
        self.out.put(if is_enum { "enum " } else { "struct " }, start..header.keyword + 1);
        if !header.name.is_empty() {
            self.out.put("a", header.name.clone());
        }
        if is_enum {
            return self.block(header.brace, Self::enumerators);
        }
        if !header.bases.is_empty() {
            self.out.put(":a", header.bases.clone());
        }
        let name = header.simple_name(self.tokens);
        self.block(header.brace, |writer, inside| writer.statements(inside, Some(name)));
    }

    fn block(&mut self, brace: usize, contents: impl FnOnce(&mut Self, Range<usize>)) {
        self.out.put_token("{", brace);
        self.open_blocks += 1;
        contents(self, self.tokens.inside(brace));
        self.open_blocks -= 1;
        self.out.put_token("}", self.tokens.mate(brace));
    }

    fn enumerators(&mut self, inside: Range<usize>) {
        let tokens = self.tokens;
        let (mut start, mut last_macro) = (inside.start, "");
        for end in tokens.top_level(inside.clone()).filter(|&at| tokens.kind(at) == Kind::Comma).chain([inside.end]) {
            let is_plain = tokens.kind(start) == Kind::Name
                && !matches!(tokens.kind(start + 1), Kind::OpenParen | Kind::Greater | Kind::Scope);
            // A macro that lists constants brings its own commas, so one that a comma follows makes a single name.
            let is_made = may_make_name(tokens, start)
                && match tokens.kind(tokens.after(start + 1)) {
                    Kind::Comma | Kind::Assign => true,
                    Kind::CloseBrace => tokens.text(start) == last_macro,
                    _ => false,
                };
            if start < end && (is_plain || is_made) {
                last_macro = tokens.text(start);
                self.out.put("a", start..if is_made { tokens.after(start + 1) } else { start + 1 });
                if let Some(assign) = tokens.top_level(start..end).find(|&at| tokens.kind(at) == Kind::Assign) {
                    self.out.fill("=");
                    self.out.put("0", assign + 1..end);
                }
                self.out.fill(",");
            }
            start = end + 1;
        }
    }

    /// An alias in a function is a local, and no definition.
    fn local_using(&mut self, range: Range<usize>) {
        const LONGEST: usize = 32;
        let statement = Statement::read(self.tokens, range.start..range.end.min(range.start + LONGEST), None);
        if matches!(statement.form, Form::Using) && self.tokens.kind_before(statement.tokens.end) == Kind::Semicolon {
            self.statement(statement, None);
        }
    }

    fn local_classes(&mut self, body: Range<usize>) {
        let tokens = self.tokens;
        let mut at = body.start;
        while at < body.end {
            if tokens.list[at].kind == Kind::Keyword(Keyword::Import) {
                self.local_using(at..body.end);
            }
            let header = (tokens.list[at].kind == Kind::Keyword(Keyword::Class))
                .then(|| ClassHeader::read(tokens, at))
                .flatten();
            match header {
                Some(_) if tokens.text(at - 1) == "typedef" => {
                    let statement = Statement::read(tokens, at - 1..body.end, None);
                    at = statement.tokens.end.max(at + 1);
                    self.statement(statement, None);
                }
                Some(header) if !header.name.is_empty() => {
                    self.class(at, &header);
                    self.out.fill(";");
                    at = tokens.after(header.brace);
                }
                _ => at += 1,
            }
        }
    }
}
