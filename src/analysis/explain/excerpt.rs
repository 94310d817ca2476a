//! The start of a change's diff, for a reader who wants to see what was done at a place.

use std::collections::BTreeMap;

use imara_diff::InternedInput;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::analysis::footprint::diff::bounded_diff;
use crate::base::text::decode_any;
use crate::base::{ChangedFile, Content};

/// These bounds hold an ordinary fix whole, and keep a row small when a change has thousands of lines.
const MOST_LINES: usize = 400;
const MOST_LINES_OF_A_FILE: usize = 80;
const MOST_CHARACTERS_OF_A_LINE: usize = 200;
/// The unchanged lines that are shown on each side of a change.
const CONTEXT: u32 = 2;

/// What the two changes did to the files that count, by path.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Diffs {
    pub reference: BTreeMap<String, Excerpt>,
    pub candidate: BTreeMap<String, Excerpt>,
}

/// The start of one file's diff.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// Each starts with a space, `-` or `+`, or is `@@ N`, where `N` is the number of the base's next line.
    pub lines: Vec<String>,
    /// The number of lines that were cut off.
    pub omitted: usize,
}

/// Earlier files are served first. A file without text has no excerpt.
pub fn excerpts<'f>(files: impl Iterator<Item = &'f ChangedFile>) -> BTreeMap<String, Excerpt> {
    let mut room = MOST_LINES;
    let mut excerpts = BTreeMap::new();
    for file in files {
        let (Some(before), Some(after)) = (text(file.before.as_ref()), text(file.after.as_ref())) else { continue };
        let excerpt = Excerpt::of(&before, &after, room.min(MOST_LINES_OF_A_FILE));
        room -= excerpt.lines.len();
        excerpts.insert(file.path.clone(), excerpt);
    }
    excerpts
}

/// A file that does not exist is empty.
fn text(content: Option<&Content>) -> Option<String> {
    match content {
        None => Some(String::new()),
        Some(Content::Bytes(bytes)) => Some(decode_any(bytes).text.into_owned()).filter(|text| !text.contains('\0')),
        Some(Content::Opaque) => None,
    }
}

impl Excerpt {
    fn of(before: &str, after: &str, room: usize) -> Self {
        let mut input = InternedInput::default();
        input.update_before(before.lines());
        input.update_after(after.lines());
        let (mut diff, _) = bounded_diff(&input);
        diff.postprocess_lines(&input);
        let hunks: Vec<_> = diff.hunks().collect();

        let mut excerpt = Self { lines: Vec::new(), omitted: 0 };
        let old = |line: u32| input.interner[input.before[line as usize]];
        let new = |line: u32| input.interner[input.after[line as usize]];
        // The base's lines above this one have been shown or passed over.
        let mut next = 0;
        for (index, hunk) in hunks.iter().enumerate() {
            let start = hunk.before.start.saturating_sub(CONTEXT).max(next);
            if index == 0 || start > next {
                excerpt.push("@@ ", &(start + 1).to_string(), room);
            }
            let limit = hunks.get(index + 1).map_or(input.before.len() as u32, |following| following.before.start);
            next = limit.min(hunk.before.end + CONTEXT);
            (start..hunk.before.start).for_each(|line| excerpt.push(" ", old(line), room));
            hunk.before.clone().for_each(|line| excerpt.push("-", old(line), room));
            hunk.after.clone().for_each(|line| excerpt.push("+", new(line), room));
            (hunk.before.end..next).for_each(|line| excerpt.push(" ", old(line), room));
        }
        excerpt
    }

    fn push(&mut self, mark: &str, line: &str, room: usize) {
        if self.lines.len() == room {
            self.omitted += 1;
            return;
        }
        self.lines.push(match line.char_indices().nth(MOST_CHARACTERS_OF_A_LINE) {
            Some((end, _)) => format!("{mark}{}…", &line[..end]),
            None => format!("{mark}{line}"),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::Excerpt;

    #[test]
    fn near_changes_share_their_context_and_a_cut_is_counted() {
        let (before, after) = ("a\nb\nc\nd\ne\nf\ng\nh\ni\n", "A\nb\nC\nd\ne\nf\ng\nh\ni\nj\n");
        let whole = ["@@ 1", "-a", "+A", " b", "-c", "+C", " d", " e", "@@ 8", " h", " i", "+j"];
        assert_eq!(Excerpt::of(before, after, 80).lines, whole);
        let cut = Excerpt::of(before, after, 3);
        assert_eq!((cut.lines.len(), cut.omitted), (3, 9));
    }
}
