//! Outlines of Python: definitions, imports and the assignments outside functions.
//!
//! Definitions nest by their tokens, so each stands alone in the outline, with one stand-in for its whole body.

use std::ops::Range;

use crate::syntax::language::Keyword;
use crate::syntax::outline::Outline;
use crate::syntax::token::{Kind, Tokens};

pub fn outline(tokens: &Tokens) -> Outline {
    let mut writer = Writer::new(tokens);
    for line in tokens.logical_lines() {
        if let Some(first) = writer.start_line(line.start) {
            writer.statement(first, line);
        }
    }
    writer.finish()
}

struct Block {
    /// Of the header, in the source.
    indentation: usize,
    is_function: bool,
    /// The piece of the outline that stands for the body.
    body: usize,
}

pub struct Writer<'a> {
    pub tokens: &'a Tokens<'a>,
    pub out: Outline,
    blocks: Vec<Block>,
    /// Where the decorators of the coming definition start.
    decorators: Option<usize>,
}

impl<'a> Writer<'a> {
    pub fn new(tokens: &'a Tokens<'a>) -> Self {
        Self { tokens, out: Outline::default(), blocks: Vec::new(), decorators: None }
    }

    pub fn finish(mut self) -> Outline {
        self.close_blocks(0, self.tokens.len());
        self.out.fill("\n");
        self.out
    }

    /// Gives the first token of the line or of its decorators, and nothing for a line that is a decorator.
    pub fn start_line(&mut self, start: usize) -> Option<usize> {
        self.close_blocks(self.tokens.column(start), start);
        if self.tokens.kind(start) == Kind::At {
            self.decorators.get_or_insert(start);
            return None;
        }
        Some(self.decorators.take().unwrap_or(start))
    }

    pub fn statement(&mut self, first: usize, line: Range<usize>) {
        let tokens = self.tokens;
        let keyword = line.start + usize::from(tokens.kind(line.start) == Kind::Keyword(Keyword::Modifier));
        let start = match tokens.kind(keyword) {
            Kind::Keyword(Keyword::Function | Keyword::Class) => self.header(first, keyword..line.end),
            Kind::Keyword(
                Keyword::If | Keyword::For | Keyword::Try | Keyword::Catch | Keyword::With | Keyword::Other,
            ) => self.block_colon(keyword..line.end).map_or(line.start, |colon| colon + 1),
            _ => line.start,
        };
        self.simple_statements(start..line.end);
    }

    pub fn simple_statements(&mut self, range: Range<usize>) {
        let (tokens, mut statement) = (self.tokens, range.start);
        for end in tokens.top_level(range.clone()).filter(|&at| tokens.kind(at) == Kind::Semicolon).chain([range.end]) {
            self.simple_statement(statement..end);
            statement = end + 1;
        }
    }

    fn block_colon(&self, range: Range<usize>) -> Option<usize> {
        let tokens = self.tokens;
        let is_simple = tokens.kind(range.start) == Kind::Keyword(Keyword::Other)
            && !matches!(tokens.text(range.start), "else" | "finally");
        if is_simple { None } else { tokens.top_level(range).find(|&at| tokens.kind(at) == Kind::Colon) }
    }

    /// Writes the stand-in for a body that starts at the token `body`. `header` is a token on its header's first line.
    pub fn open_block(&mut self, header: usize, is_function: bool, stand_in: &str, body: usize) {
        let indentation = self.tokens.column(header);
        self.blocks.push(Block { indentation, is_function, body: self.out.start_piece(stand_in, body) });
    }

    /// Ends the blocks that a line with this indentation is outside of.
    fn close_blocks(&mut self, indentation: usize, end: usize) {
        while let Some(block) = self.blocks.pop_if(|block| block.indentation >= indentation) {
            self.out.end_piece(block.body, end);
        }
    }

    /// Writes a `def` or `class` line, and returns where its body starts.
    fn header(&mut self, first: usize, rest: Range<usize>) -> usize {
        let tokens = self.tokens;
        let (keyword, name) = (rest.start, rest.start + 1);
        let is_function = tokens.kind(keyword) == Kind::Keyword(Keyword::Function);
        let colon = self.block_colon(rest.clone());
        let body = colon.map_or(rest.end, |colon| colon + 1);
        self.out.cut();
        self.out.put(tokens.text(keyword), first..name);
        self.out.fill(" ");
        self.out.put_token(if tokens.kind(name) == Kind::Name { "a" } else { tokens.text(name) }, name);
        let mut at = name + 1;
        if tokens.kind(at) == Kind::OpenSquare {
            self.out.put("[a]", at..tokens.after(at));
            at = tokens.after(at);
        }
        if tokens.kind(at) == Kind::OpenParen {
            self.out.put_emptied(tokens, at);
            at = tokens.after(at);
        }
        if let Some(colon) = colon {
            if tokens.kind(at) == Kind::Arrow {
                self.out.fill("->");
                self.out.put("a", at + 1..colon);
            }
            self.out.put_token(":", colon);
        }
        self.open_block(first, is_function, "a", body);
        body
    }

    fn simple_statement(&mut self, range: Range<usize>) {
        let tokens = self.tokens;
        let (start, end) = (range.start, range.end);
        let in_function = self.blocks.last().is_some_and(|block| block.is_function);
        match (tokens.kind(start), tokens.kind(start + 1)) {
            _ if range.len() < 2 => {}
            (Kind::Keyword(Keyword::Import), _) => {
                self.out.cut();
                self.out.put("import a", range);
            }
            (Kind::Name, Kind::Keyword(Keyword::Import)) if tokens.text(start) == "lazy" => {
                self.simple_statement(start + 1..end);
            }
            (Kind::Name, Kind::Assign | Kind::Colon) if !in_function && range.len() > 2 => self.assignment(range),
            (Kind::Name, Kind::Name) if !in_function && tokens.text(start) == "type" => {
                if let Some(assign) = self.assign_in(&range) {
                    self.out.cut();
                    self.out.put_token("type ", start);
                    self.out.put_token("a", start + 1);
                    if assign > start + 2 {
                        self.out.put("[a]", start + 2..assign);
                    }
                    self.out.fill("=");
                    self.out.put("a", assign + 1..end);
                }
            }
            _ => {}
        }
    }

    fn assign_in(&self, range: &Range<usize>) -> Option<usize> {
        self.tokens.top_level(range.clone()).find(|&at| self.tokens.kind(at) == Kind::Assign)
    }

    fn assignment(&mut self, range: Range<usize>) {
        let assign = self.assign_in(&range).unwrap_or(range.end);
        self.out.cut();
        self.out.put_token("a", range.start);
        for (separator, part) in [(":", range.start + 2..assign), ("=", assign + 1..range.end)] {
            if !part.is_empty() {
                self.out.fill(separator);
                self.out.put("a", part);
            }
        }
    }
}
