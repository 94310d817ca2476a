//! Cuts an outline into small parts, so that few shapes remain and each is parsed only once.
//!
//! A statement is written with stand-ins for its names, and with its bracket groups cut out. The parser tells what
//! each group is, such as a block or an object, and so in which frame its members are parsed in their turn. Every
//! token of the uncut outline still reaches the parser. Definitions nest by their tokens, so they stay the same.

use std::ops::Range;

use super::{Dialect, Mark, Part, Writer};
use crate::syntax::language::{Frame, Language, Words};
use crate::syntax::query::Reading;
use crate::syntax::token::{Kind, Tokens};
use crate::syntax::work::BUDGET;

/// A cut may fall inside a statement, as after `if (a)`. So often is a part that has errors joined with the next.
const MOST_JOINS: usize = 3;

/// The members of a file or group that are still to be read.
struct Members {
    tokens: Range<usize>,
    /// The innermost bracket around them.
    enclosing: Option<usize>,
    frame: Frame<'static>,
}

/// A group that was cut out of the part being written.
struct Hole {
    opener: usize,
    /// `None` if its frame is known without the parser.
    bytes: Option<Range<u32>>,
    members: Members,
}

enum Outcome {
    Read,
    Errors,
    /// The grammar has no frame for some hole, which is now listed as uncut.
    NoFrame,
}

struct Cutter<'a> {
    language: &'static Language,
    writer: Writer<'a>,
    known_words: &'static Words<()>,
    holes: Vec<Hole>,
    /// In order, the openers of the groups that stay in the part being written.
    uncut: Vec<usize>,
    work: usize,
}

/// A member that the parser cannot read, neither alone nor with those after it.
pub struct Unreadable {
    pub tokens: Range<usize>,
    /// The end of the last member that it was joined with.
    pub joined_end: usize,
    pub frame: Frame<'static>,
}

/// Gives each part with its reading to `found`.
pub fn read_in_parts(
    dialect: Dialect,
    tokens: &Tokens,
    mut found: impl FnMut(&Reading, &Part),
) -> Result<(), Unreadable> {
    let mut cutter = Cutter {
        language: dialect.language,
        writer: Writer::new(dialect, tokens),
        known_words: dialect.language.known_words(),
        holes: Vec::new(),
        uncut: Vec::new(),
        work: 0,
    };
    let mut pending = vec![Members { tokens: 0..tokens.len(), enclosing: None, frame: Frame::default() }];
    while let Some(members) = pending.last_mut() {
        if members.tokens.is_empty() {
            pending.pop();
            continue;
        }
        members.tokens.start = cutter.read_first(members, &mut found)?;
        pending.extend(cutter.holes.drain(..).rev().map(|hole| hole.members));
    }
    Ok(())
}

impl Cutter<'_> {
    /// Reads the first of the members, and returns its end.
    fn read_first(&mut self, members: &Members, found: &mut impl FnMut(&Reading, &Part)) -> Result<usize, Unreadable> {
        self.uncut.clear();
        let first_end = self.end_of_member(members, members.tokens.start);
        let (mut end, mut joins, mut is_last_try) = (first_end, 0, false);
        while self.work <= BUDGET {
            end = self.write_part(members, end);
            match self.read_part(found) {
                Outcome::Read => return Ok(end),
                Outcome::NoFrame => {}
                Outcome::Errors if joins < MOST_JOINS && end < members.tokens.end => {
                    (end, joins) = (self.end_of_member(members, end), joins + 1);
                }
                Outcome::Errors if is_last_try || self.holes.is_empty() => break,
                // Some group cannot be empty.
                Outcome::Errors => {
                    self.uncut.extend(self.holes.iter().map(|hole| hole.opener));
                    (end, joins, is_last_try) = (first_end, 0, true);
                }
            }
            self.uncut.sort_unstable();
        }
        Err(Unreadable { tokens: members.tokens.start..first_end, joined_end: end, frame: members.frame })
    }

    fn end_of_member(&self, members: &Members, start: usize) -> usize {
        let rest = start..members.tokens.end;
        if members.frame.is_list {
            let item = self.writer.tokens.split_at_commas(rest.clone()).next();
            return item.map_or(rest.end, |item| rest.end.min(item.end + 1));
        }
        let own_end = self.writer.hooks.end_of_part(&self.writer, rest.clone());
        own_end.unwrap_or_else(|| self.writer.end_of_member(rest))
    }

    fn read_part(&mut self, found: &mut impl FnMut(&Reading, &Part)) -> Outcome {
        let part = self.writer.out.as_part();
        let read = |reading: &Reading| {
            self.work += reading.work;
            if reading.errors > 0 {
                return Outcome::Errors;
            }
            let uncut_before = self.uncut.len();
            for hole in &mut self.holes {
                let Some(bytes) = &hole.bytes else { continue };
                match reading.frame_of(bytes) {
                    Some(frame) => hole.members.frame = frame,
                    None => self.uncut.push(hole.opener),
                }
            }
            if self.uncut.len() > uncut_before {
                return Outcome::NoFrame;
            }
            found(reading, &part);
            Outcome::Read
        };
        Reading::with(self.language, part.text, read).unwrap_or_else(|_| {
            self.work += BUDGET + 1;
            Outcome::Errors
        })
    }

    /// Writes the members up to `end` in their frame. Returns the true end, as a stand-in may reach further.
    fn write_part(&mut self, members: &Members, mut end: usize) -> usize {
        let (tokens, start) = (self.writer.tokens, members.tokens.start);
        self.holes.clear();
        self.writer.start_part(start, members.enclosing, members.frame.before);
        let unbraced = self.writer.hooks.members_without_braces(&self.writer, &(start..end)).map(|body| body.range);
        let value = self.writer.hooks.value_to_cut_out(&self.writer, &(start..end));
        let mut at = start;
        while at < end {
            if let Some((first, frame)) = value
                && first == at
                && self.uncut.binary_search(&at).is_err()
            {
                self.writer.out.put(" a", at..end);
                let members = Members { tokens: at..end, enclosing: members.enclosing, frame };
                self.holes.push(Hole { opener: at, bytes: None, members });
                break;
            }
            if let Some(inside) = unbraced.as_ref().filter(|inside| inside.start == at + 1)
                && self.uncut.binary_search(&at).is_err()
            {
                let first_byte = self.writer.out.text.len();
                self.writer.out.put("{}", at..end);
                self.add_hole(at, first_byte, inside.clone(), None);
                break;
            }
            if self.writer.opens_rest_of_file(&(start..end), at) {
                self.writer.out.put(";", at..tokens.len());
                break;
            }
            if self.writer.marks[at] == Mark::Hidden {
                at += 1;
                continue;
            }
            if at > start {
                self.writer.separate(at);
            }
            at = match self.writer.hooks.stand_in(&mut self.writer, at) {
                Some(next) => next.max(at + 1),
                None => self.shorten(tokens, at).unwrap_or_else(|| self.writer.write_without_stand_in(at)),
            };
            if at > end && end < members.tokens.end {
                end = self.end_of_member(members, at.min(members.tokens.end - 1));
            }
        }
        self.writer.out.fill(members.frame.after);
        self.writer.out.fill("\n");
        end
    }

    /// Writes one spelling for all names and for all numbers, and cuts out a group.
    fn shorten(&mut self, tokens: &Tokens, at: usize) -> Option<usize> {
        let stand_in = match tokens.kind(at) {
            Kind::Name if self.is_plain_name(at) => {
                let end = self.end_of_qualifier(at);
                self.writer.out.put("a", at..end);
                return Some(end);
            }
            Kind::Integer => "0",
            Kind::Float => "0.0",
            Kind::Char => "'a'",
            Kind::Label => "'a",
            Kind::OpenParen | Kind::OpenSquare | Kind::OpenBrace | Kind::Less => return self.cut_out(at),
            _ => return None,
        };
        self.writer.out.put_token(stand_in, at);
        Some(at + 1)
    }

    /// The end of the `a.b.c` in `a.b.c.d`, which parses wherever `a.d` does. No query looks into it.
    fn end_of_qualifier(&self, start: usize) -> usize {
        let tokens = self.writer.tokens;
        let mut end = start + 1;
        if !matches!(tokens.kind(end), Kind::Dot | Kind::Scope) {
            return end;
        }
        let continues = |at: usize| tokens.bytes(at) == tokens.bytes(start + 1) && tokens.kind(at + 1) == Kind::Name;
        while continues(end) && continues(end + 2) && self.is_plain_name(end + 1) {
            end += 2;
        }
        end
    }

    /// Whether the parser takes the word as it takes any other name.
    fn is_plain_name(&self, at: usize) -> bool {
        let tokens = self.writer.tokens;
        let bytes = tokens.list[at].start as usize..tokens.list[at].end as usize;
        let word = tokens.bytes(at);
        word.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
            && word.last().is_some_and(|&last| last.is_ascii_alphanumeric() || last == b'_')
            && word.is_ascii()
            && self.known_words.get_in(tokens.text.as_bytes(), bytes).is_none()
    }

    fn cut_out(&mut self, open: usize) -> Option<usize> {
        let (writer, tokens) = (&self.writer, self.writer.tokens);
        let (close, filler) = if tokens.mate(open) > open && writer.hooks.can_be_emptied(writer, open) {
            if !writer.holds_definition(open) {
                self.writer.out.put_emptied(tokens, open);
                return Some(tokens.after(open));
            }
            (tokens.mate(open), "")
        } else {
            writer.hooks.group_to_cut_out(writer, open)?
        };
        if close <= open + 2 || self.uncut.binary_search(&open).is_ok() {
            return None;
        }
        let enclosing = if tokens.kind(open) == Kind::Less { writer.enclosing() } else { Some(open) };
        let out = &mut self.writer.out;
        let first_byte = out.text.len();
        out.put_token(tokens.text(open), open);
        out.fill(filler);
        out.put_token(tokens.text(close), close);
        self.add_hole(open, first_byte, open + 1..close, enclosing);
        Some(close + 1)
    }

    fn add_hole(&mut self, opener: usize, first_byte: usize, tokens: Range<usize>, enclosing: Option<usize>) {
        let bytes = Some(first_byte as u32..self.writer.out.text.len() as u32);
        self.holes.push(Hole { opener, bytes, members: Members { tokens, enclosing, frame: Frame::default() } });
    }
}
