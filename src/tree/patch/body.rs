//! Reads one hunk. Its counts are believed only where the lines that follow bear them out.

use super::{Hunk, Line, Repair, Repairs, Sign, names};

/// One side of `@@ -start,count +start,count @@`.
#[derive(Clone, Copy)]
struct Range {
    start: usize,
    count: usize,
}

/// The hunk that `lines` starts with, unless it changes nothing, and how many lines it took. `is_prefixed` says
/// that its file's header is written as git writes it.
pub fn read(lines: &[&[u8]], number: usize, is_prefixed: bool, repairs: &mut Repairs) -> (Option<Hunk>, usize) {
    let (ranges, rest) = (ranges(lines[0]), &lines[1..]);
    let counted = ranges.and_then(|ranges| counted_length(rest, ranges, is_prefixed));
    let intact = counted.filter(|&length| !goes_on(&rest[length..]));
    let length = intact.unwrap_or_else(|| recounted_length(rest));
    let lines = body_lines(&rest[..length], repairs);
    if lines.iter().all(|line| line.sign == Sign::Context) {
        repairs.insert(Repair::IdleHunk);
        return (None, length + 1);
    }
    // Where the counts are met and changes go on, only the file can tell whether the counts were wrong.
    let overrun = counted.filter(|&counted| counted < length);
    let counted_lines = overrun.map(|counted| rest[..counted].iter().filter(|line| line[0] != b'\\').count());
    if ranges.is_some() && intact.is_none() && overrun.is_none() {
        repairs.insert(Repair::Recounted);
    }
    let starts = ranges.map(|[old, new]| (old.start, new.start));
    (Some(Hunk { starts, intact: intact.is_some(), lines, counted_lines, line: number }), length + 1)
}

fn ranges(header: &[u8]) -> Option<[Range; 2]> {
    let header = String::from_utf8_lossy(header);
    let mut fields = header.trim_start_matches('@').split('@').next()?.split_ascii_whitespace();
    let mut range = |sign: char| {
        let field = fields.next()?.strip_prefix(sign)?;
        let (start, count) = field.split_once(',').unwrap_or((field, "1"));
        Some(Range { start: start.parse::<u32>().ok()? as usize, count: count.parse().unwrap_or(1) })
    };
    Some([range('-')?, range('+')?])
}

/// How many lines meet the counts exactly, if any number does.
fn counted_length(lines: &[&[u8]], [old, new]: [Range; 2], is_prefixed: bool) -> Option<usize> {
    let (mut old, mut new, mut length) = (old.count, new.count, 0);
    let mut has_change = false;
    while old > 0 || new > 0 {
        let line = lines.get(length)?;
        // Counts that are too high must not swallow the next header. But a hunk may also end by removing `-- x` and
        // adding `++ y`.
        if starts_file(&lines[length..]) && is_surely_header(&lines[length..], is_prefixed || !has_change) {
            return None;
        }
        has_change |= is_change(line);
        match line[0] {
            b'\\' => {}
            b'-' => old = old.checked_sub(1)?,
            b'+' => new = new.checked_sub(1)?,
            _ if is_body(line) => (old, new) = (old.checked_sub(1)?, new.checked_sub(1)?),
            _ => return None,
        }
        length += 1;
    }
    Some(length + usize::from(lines.get(length).is_some_and(|line| line[0] == b'\\')))
}

/// Of two lines that start with `---` and `+++`. It takes more proof where the patch writes its headers as git does, or
/// where the hunk would change nothing without the two.
fn is_surely_header(lines: &[&[u8]], needs_proof: bool) -> bool {
    let [old, new] = [lines[0], lines[1]].map(|line| line[3..].trim_ascii());
    if old.starts_with(b"a/") || old.starts_with(b"/dev/null") {
        return true;
    }
    if needs_proof || old.ends_with(b";") {
        return false;
    }
    let (Some(old), Some(new)) = (names::side(old).name, names::side(new).name) else { return true };
    // One file's two names differ by a prefix, or by an ending such as `.orig`.
    old.starts_with(&new) || new.starts_with(&old) || names::prefixes(&old, &new).is_some()
}

/// Whether more changes follow, after the counts ran out.
fn goes_on(lines: &[&[u8]]) -> bool {
    let lines = &lines[..extent(lines)];
    let unbroken = &lines[..lines.iter().take_while(|line| is_body(line)).count()];
    without_closing_list(unbroken).iter().any(|line| is_change(line))
}

fn recounted_length(lines: &[&[u8]]) -> usize {
    let lines = &lines[..extent(lines)];
    // A line without a mark ends the hunk, unless changes follow it: to stop there would lose them silently.
    let last_change = lines.iter().rposition(|line| is_change(line) && !is_list_item(line) && !is_rule(line));
    let certain = last_change.map_or(0, |at| at + 1);
    let unbroken = lines[certain..].iter().take_while(|line| is_body(line)).count();
    let length = certain + without_closing_list(&lines[certain..certain + unbroken]).len();
    length - lines[..length].iter().rev().take_while(|line| is_empty(line)).count()
}

/// How many lines stand before the next thing that cannot be part of a hunk.
fn extent(lines: &[&[u8]]) -> usize {
    let is_boundary = |at: &usize| {
        let (line, rest) = (lines[*at], &lines[*at..]);
        let opens = line.starts_with(b"@@") || line.starts_with(b"diff --git ") || starts_commit(line);
        opens || starts_file(rest) || is_wrapping(line) || starts_signature(rest)
    };
    (0..lines.len()).find(is_boundary).unwrap_or(lines.len())
}

/// Drops an empty line and the list of remarks after it, whose dashes remove nothing.
fn without_closing_list<'a, 'l>(lines: &'a [&'l [u8]]) -> &'a [&'l [u8]] {
    let closing = lines.iter().rev().take_while(|line| is_empty(line) || is_list_item(line) || is_rule(line)).count();
    let start = lines.len() - closing;
    lines[start..].iter().position(|line| is_empty(line)).map_or(lines, |gap| &lines[..start + gap])
}

fn body_lines(written: &[&[u8]], repairs: &mut Repairs) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::with_capacity(written.len());
    for &line in written {
        let (sign, text) = match line[0] {
            b'+' => (Sign::Added, &line[1..]),
            b'-' => (Sign::Removed, &line[1..]),
            b' ' => (Sign::Context, &line[1..]),
            b'\\' => {
                lines.last_mut().map(|last| last.text.pop_if(|byte| *byte == b'\n'));
                continue;
            }
            _ => {
                repairs.extend((!is_empty(line)).then_some(Repair::UnmarkedContext));
                (Sign::Context, line)
            }
        };
        lines.push(Line { sign, text: text.to_vec() });
    }
    lines
}

pub fn starts_with_sides(lines: &[&[u8]]) -> bool {
    match lines {
        // Python's `difflib` writes no names unless it is given some, and then the spaces may be trimmed.
        [b"---\n", b"+++\n", hunk, ..] => hunk.starts_with(b"@@"),
        [old, new, ..] => old.starts_with(b"--- ") && new.starts_with(b"+++ "),
        _ => false,
    }
}

fn starts_file(lines: &[&[u8]]) -> bool {
    starts_with_sides(lines) && lines.get(2).is_some_and(|line| line.starts_with(b"@@"))
}

/// The first line of a commit, in `git format-patch` or `git log -p`.
pub fn starts_commit(line: &[u8]) -> bool {
    let id = line.strip_prefix(b"From ").or_else(|| line.strip_prefix(b"commit "));
    id.is_some_and(|id| id.iter().take_while(|byte| byte.is_ascii_hexdigit()).count() >= 40)
}

/// A fence, or a tag that holds a patch.
pub fn is_wrapping(line: &[u8]) -> bool {
    ["```", "~~~", "<patch>", "</patch>", "<diff>", "</diff>"].iter().any(|mark| line.starts_with(mark.as_bytes()))
}

/// The `-- ` before git's version, at the foot of a mail.
fn starts_signature(lines: &[&[u8]]) -> bool {
    lines[0].trim_ascii_end() == b"--"
        && lines.get(1).is_some_and(|next| next[0].is_ascii_alphanumeric() && !next.starts_with(b"diff "))
}

/// An empty line counts: it is context whose space was trimmed.
fn is_body(line: &[u8]) -> bool {
    matches!(line[0], b' ' | b'\\') || is_change(line) || is_empty(line)
}

fn is_change(line: &[u8]) -> bool {
    matches!(line[0], b'+' | b'-')
}

fn is_empty(line: &[u8]) -> bool {
    matches!(line, b"\n" | b"\r\n")
}

fn is_list_item(line: &[u8]) -> bool {
    matches!(line, [b'-', b' ', first, ..] if !first.is_ascii_whitespace())
}

fn is_rule(line: &[u8]) -> bool {
    line.trim_ascii_end() == b"---"
}
