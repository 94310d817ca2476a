//! A definition's own text: its whole lines, less the functions and classes nested in it, the comments above those
//! and the blank lines around them.

use std::ops::Range;

use super::lines::LineIndex;
use crate::extract::Parsed;
use crate::model::{Definition, DefinitionKind};

/// Whether a definition has text of its own, which then is not its parent's.
pub fn owns_text(definition: &Definition) -> bool {
    matches!(definition.kind, DefinitionKind::Function | DefinitionKind::Class | DefinitionKind::Extension)
}

/// For each definition, the byte ranges of its own text in order. Empty where it has none.
pub fn own_ranges(parsed: &Parsed, lines: &LineIndex) -> Vec<Vec<Range<usize>>> {
    let definitions = &parsed.definitions;
    let spans = definitions.iter().flat_map(|it| [it.span.start_byte as usize, it.span.end_byte as usize]);
    let mut edges: Vec<_> = spans.collect();
    edges.sort_unstable();
    let layout = Layout { parsed, text: parsed.tokens.text, lines, edges };

    let mut holes = vec![Vec::new(); definitions.len()];
    let mut holders: Vec<Option<usize>> = Vec::with_capacity(definitions.len());
    for definition in definitions {
        let parent = definition.parent.map(|parent| parent as usize);
        let holder =
            parent.and_then(|parent| if owns_text(&definitions[parent]) { Some(parent) } else { holders[parent] });
        holders.push(holder);
        if let Some(holder) = holder.filter(|_| owns_text(definition)) {
            holes[holder].push(layout.padded(layout.extent(definition)));
        }
    }
    let own =
        |(definition, holes)| if owns_text(definition) { subtract(layout.extent(definition), holes) } else { vec![] };
    definitions.iter().zip(holes).map(own).collect()
}

struct Layout<'a> {
    parsed: &'a Parsed<'a>,
    text: &'a str,
    lines: &'a LineIndex,
    /// Where any definition starts or ends, in order.
    edges: Vec<usize>,
}

impl Layout<'_> {
    /// The span, grown to the ends of its lines where no other definition shares them. The last `\n` stays outside.
    fn extent(&self, definition: &Definition) -> Range<usize> {
        let (start, end) = (definition.span.start_byte as usize, definition.span.end_byte as usize);
        let line_start = self.lines.start(self.lines.line_at(start));
        let next_line = self.lines.start(self.lines.line_at(end.saturating_sub(1).max(start)) + 1);
        let line_end = next_line - usize::from(self.text[..next_line].ends_with('\n'));
        let start = if self.has_edge(line_start..start) { start } else { line_start };
        start..if self.has_edge(end + 1..line_end + 1) { end } else { line_end }
    }

    fn has_edge(&self, range: Range<usize>) -> bool {
        self.edges.get(self.edges.partition_point(|&edge| edge < range.start)).is_some_and(|&edge| edge < range.end)
    }

    /// With the comments and blank lines above, and the blank lines below.
    fn padded(&self, extent: Range<usize>) -> Range<usize> {
        let mut first = self.lines.line_at(extent.start);
        let start = if self.lines.start(first) == extent.start {
            let code_above = self.last_code_line_before(extent.start);
            while first - 1 > code_above && !self.is_directive(first - 1) {
                first -= 1;
            }
            self.lines.start(first)
        } else {
            self.text.get(..extent.start).map_or(extent.start, |head| head.trim_end_matches([' ', '\t']).len())
        };
        if self.text.as_bytes().get(extent.end) != Some(&b'\n') {
            return start..extent.end;
        }
        let mut next = self.lines.line_at(extent.end) + 1;
        while next <= self.lines.count() && self.line(next).trim().is_empty() {
            next += 1;
        }
        start..self.lines.start(next)
    }

    fn last_code_line_before(&self, offset: usize) -> u32 {
        let tokens = &self.parsed.tokens.list;
        let earlier = &tokens[..tokens.partition_point(|token| (token.start as usize) < offset)];
        earlier.last().map_or(0, |token| self.lines.line_at((token.end as usize).saturating_sub(1)))
    }

    /// Directives have no tokens, yet they are code.
    fn is_directive(&self, line: u32) -> bool {
        self.parsed.language.grammar().syntax.preprocessor
            && (self.line(line).trim_start().starts_with('#') || self.line(line - 1).trim_end().ends_with('\\'))
    }

    fn line(&self, line: u32) -> &str {
        &self.text[self.lines.bytes(line..line + 1)]
    }
}

fn subtract(whole: Range<usize>, mut holes: Vec<Range<usize>>) -> Vec<Range<usize>> {
    holes.sort_unstable_by_key(|hole| hole.start);
    let mut rest = Vec::new();
    let mut at = whole.start;
    for hole in holes {
        rest.push(at..hole.start.min(whole.end));
        at = at.max(hole.end);
    }
    rest.push(at..whole.end);
    rest.retain(|range| !range.is_empty());
    rest
}
