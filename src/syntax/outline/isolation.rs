//! An outline in which each member of a file or class is parsed alone, so that one which the parser cannot read
//! spoils no other. Definitions nest by their tokens, so a member needs only a frame that stands for no token.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::braces::Writer;
use super::marks::Mark;
use super::{Dialect, Outline};
use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

pub struct Isolated {
    pub outline: Outline,
    /// The tokens of the member that ends at each of the outline's cuts.
    pub members: Vec<Range<usize>>,
    /// The tokens of the plain members that the outline tells nothing about.
    pub skipped: Vec<Range<usize>>,
}

/// The members of a file or container that are still to be written.
pub struct Body<'a> {
    pub brace: Option<usize>,
    pub range: Range<usize>,
    /// What each member must follow to be parsed alone.
    pub frame: &'a str,
}

impl Isolated {
    /// The members that start at a token in `plain` are reduced to their kind, name and extent.
    pub fn of(dialect: Dialect, tokens: &Tokens, plain: &FxHashSet<usize>) -> Self {
        let mut writer = Writer::new(dialect, tokens);
        let (mut members, mut skipped) = (Vec::new(), Vec::new());
        let mut pending = vec![Body { brace: None, range: 0..tokens.len(), frame: "" }];
        while let Some(Body { brace, range, frame }) = pending.pop() {
            let mut start = range.start;
            while start < range.end {
                let member = start..writer.end_of_member(start..range.end);
                writer.open = brace.into_iter().collect();
                writer.out.fill(frame);
                let is_plain = plain.contains(&start);
                let container = if is_plain { writer.plain_container(&member) } else { None };
                if let Some(brace) = container {
                    pending.extend(writer.braced_body(brace));
                    skipped.push(start..brace);
                } else if !is_plain || writer.plain_function(&member).is_none() {
                    writer.member(member.clone(), &mut pending);
                }
                if is_plain && container.is_none() {
                    skipped.push(member.clone());
                }
                writer.out.fill(if frame.is_empty() { "" } else { "\n}" });
                writer.out.cut();
                start = member.end;
                members.push(member);
            }
        }
        Self { outline: writer.out, members, skipped }
    }
}

impl<'a> Writer<'a> {
    /// The members between these braces, unless they must stay together.
    fn braced_body(&self, brace: usize) -> Option<Body<'a>> {
        let frame = self.rules.member_frames.get(self.tokens.text(self.container_keyword(brace)?))?;
        Some(Body { brace: Some(brace), range: self.tokens.inside(brace), frame })
    }

    /// Writes a member with its containers emptied, and adds those to `pending`.
    fn member(&mut self, member: Range<usize>, pending: &mut Vec<Body<'a>>) {
        let mut unbraced = self.hooks.members_without_braces(self, &member);
        let tokens = self.tokens;
        let mut at = member.start;
        while at < member.end {
            if self.opens_rest_of_file(&member, at) {
                self.out.put(";", at..tokens.len());
                at += 1;
            } else if let Some(body) = unbraced.take_if(|body| body.range.start == at + 1) {
                self.out.put("{}", at..member.end);
                pending.push(body);
                at = member.end;
            } else if let Some(body) = self.braced_body(at) {
                self.separate(at);
                self.out.put_emptied(tokens, at);
                pending.push(body);
                at = tokens.after(at);
            } else {
                at = self.write(at);
            }
        }
    }

    /// Whether the token is the semicolon of a member such as `namespace Name;`.
    pub(super) fn opens_rest_of_file(&self, member: &Range<usize>, at: usize) -> bool {
        at + 1 == member.end
            && self.tokens.kind(at) == Kind::Semicolon
            && self.hooks.holds_rest_of_file(self.tokens, member)
    }

    /// The brace of the block that ends the member.
    fn last_block(&self, member: &Range<usize>) -> Option<usize> {
        let tokens = self.tokens;
        let last = tokens.top_level(member.clone()).filter(|&at| tokens.kind(at) != Kind::Semicolon).last()?;
        (tokens.kind(last) == Kind::OpenBrace).then_some(last)
    }

    /// Writes a class or its like as `keyword Name {}`, and returns its brace.
    fn plain_container(&mut self, member: &Range<usize>) -> Option<usize> {
        let tokens = self.tokens;
        let brace = self.last_block(member)?;
        let keyword = self.container_keyword(brace).filter(|keyword| member.contains(keyword))?;
        let name = self.hooks.container_name(tokens, keyword, brace)?;
        if tokens.kind(name) != Kind::Name || self.braced_body(brace).is_none() {
            return None;
        }
        self.out.put(tokens.text(keyword), member.start..name);
        self.out.fill(" ");
        self.out.put_token("a", name);
        self.out.put_emptied(tokens, brace);
        Some(brace)
    }

    /// Writes a function or method with a body as `keyword name() {}`.
    fn plain_function(&mut self, member: &Range<usize>) -> Option<()> {
        let tokens = self.tokens;
        let body = self.last_block(member)?;
        let header = || tokens.top_level(member.start..body).take_while(|&at| tokens.kind(at) != Kind::Assign);
        let parameters_of = |name: usize| {
            let open = match tokens.kind(name + 1) {
                Kind::Less => tokens.after_angles(name + 1)?,
                Kind::OpenSquare => tokens.after(name + 1),
                _ => name + 1,
            };
            let is_name = tokens.kind(name) == Kind::Name && !matches!(tokens.kind_before(name), Kind::At | Kind::Dot);
            (is_name && tokens.kind(open) == Kind::OpenParen).then_some((name, open))
        };
        let (word, (name, open)) = match header().find(|&at| tokens.kind(at) == Kind::Keyword(Keyword::Function)) {
            Some(keyword) => (tokens.text(keyword), parameters_of(keyword + 1)?),
            None if self.is_in_container() => (self.rules.method_opener.as_deref()?, header().find_map(parameters_of)?),
            None => return None,
        };
        self.out.put(word, member.start..name);
        self.out.fill(" ");
        self.out.put_token("a", name);
        self.out.put_emptied(tokens, open);
        self.out.put_emptied(tokens, body);
        Some(())
    }

    /// The end of the member at the start of `range`.
    pub(super) fn end_of_member(&self, range: Range<usize>) -> usize {
        let tokens = self.tokens;
        let is_indented = self.rules.keeps_indentation && tokens.starts_line(range.start);
        let column = if is_indented { tokens.column(range.start) } else { usize::MAX };
        let mut has_only_decorators = true;
        let mut at = range.start;
        loop {
            has_only_decorators &= match tokens.kind(at) {
                Kind::At => true,
                Kind::Name => matches!(tokens.kind_before(at), Kind::At | Kind::Dot),
                Kind::Dot | Kind::OpenParen | Kind::OpenSquare => at > range.start,
                _ => false,
            };
            at = if self.marks[at] == Mark::Hidden { at + 1 } else { tokens.after(at) };
            if at >= range.end {
                return range.end;
            }
            let is_boundary = if self.rules.keeps_indentation {
                tokens.starts_line(at) && tokens.column(at) <= column && self.follows_statement(at)
            } else {
                let may_follow_end = matches!(tokens.kind_before(at), Kind::Semicolon | Kind::CloseBrace)
                    || self.rules.keeps_lines && tokens.starts_line(at);
                may_follow_end && self.follows_statement(at)
            };
            if is_boundary && !has_only_decorators {
                return at;
            }
        }
    }

    /// Whether a statement ends before `at`, and another starts there.
    fn follows_statement(&self, at: usize) -> bool {
        let tokens = self.tokens;
        let is_listed = |words: &[String], at: usize| words.iter().any(|word| word == tokens.text(at));
        let names_member = matches!(tokens.kind(at + 1), Kind::Colon | Kind::Assign | Kind::Question)
            || tokens.kind(at + 1) == Kind::OpenParen && tokens.touches_previous(at + 1);
        let continues = is_listed(&self.rules.continuing_words, at) && !names_member;
        let opens = tokens.kind(at).is_word() || matches!(tokens.kind(at), Kind::At | Kind::Hash);
        let ends_line = self.rules.keeps_lines && tokens.starts_line(at);
        let takes_condition = |kind| matches!(kind, Kind::Keyword(Keyword::If | Keyword::For));
        match tokens.kind_before(at) {
            _ if continues => false,
            Kind::Semicolon => true,
            _ if ends_line && self.hooks.line_break(tokens, at).starts_with(';') => true,
            Kind::CloseBrace if ends_line || !self.rules.keeps_lines => {
                opens || matches!(tokens.text(at), "[" | "*" | "~" | "<")
            }
            Kind::Name | Kind::Integer | Kind::Float | Kind::String | Kind::Char | Kind::Greater => ends_line && opens,
            Kind::CloseParen if takes_condition(tokens.kind_before(tokens.mate(at - 1))) => false,
            Kind::CloseParen | Kind::CloseSquare => ends_line && opens,
            Kind::Keyword(Keyword::Boolean | Keyword::Null | Keyword::This) => ends_line && opens,
            _ => ends_line && opens && is_listed(&self.rules.ending_words, at - 1),
        }
    }
}
