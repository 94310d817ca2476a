//! What a script seems to do, by the look of its text. This serves phases and sight, and the replay does not rely on it.

use super::effect::{Access, Effect, join};
use super::vocabulary::{VOCABULARY, lists};

/// How many paths or effects of a script are kept, so that running it again costs little however long it is.
pub const MOST_KEPT: usize = 64;

pub fn guess(code: &str, folder: &str) -> Effect {
    let rules = &VOCABULARY.scripts;
    let tries = tries(code);
    let access = if rules.writes.is_match(code) {
        Access::Writes
    } else if rules.reads.is_match(code) {
        Access::Reads
    } else {
        return Effect::Script { paths: Vec::new(), access: Access::None, tries };
    };
    let is_path = |word: &&str| word.len() < 300 && word.contains(['.', '/']) && !word.contains(['(', '=', '\\']);
    let mut words: Vec<_> = code.split(|c: char| c.is_whitespace() || "'\"`".contains(c)).filter(is_path).collect();
    // A word with a folder is more likely a path than `self.name` is.
    words.sort_unstable_by_key(|word| (!word.contains('/'), *word));
    words.dedup();
    Effect::Script { paths: words.iter().take(MOST_KEPT).map(|word| join(folder, word)).collect(), access, tries }
}

fn tries(code: &str) -> bool {
    let rules = &VOCABULARY.scripts;
    let is_plain =
        |module: &str| lists(&rules.plain_modules, module.trim().split(['.', ' ']).next().unwrap_or_default());
    let imports_more = VOCABULARY.harmless.python_import.captures_iter(code).any(|found| match found.name("from") {
        Some(module) => !is_plain(module.as_str()),
        None => !found["modules"].split(',').all(is_plain),
    });
    (imports_more || rules.runs.is_match(code)) && !rules.asks.is_match(code)
}

/// A line of PowerShell as one of Bash, which is near enough for a pipeline of plain commands, and whether it is one.
pub fn powershell_as_bash(line: &str) -> (String, bool) {
    (line.replace('\\', "/"), VOCABULARY.harmless.plain_powershell.is_match(line))
}
