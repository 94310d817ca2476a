//! The effects of one simple command of the shell.

use super::effect::{Effect, has_drive, join};
use super::shell::{Command, Word};
use super::trajectory::{FileEdit, Operation};
use super::vocabulary::{VOCABULARY, lists};

/// The options of searches and pagers whose value is the next word, and no path.
const OPTIONS_WITH_VALUES: [&str; 12] =
    ["-A", "-B", "-C", "-g", "-m", "-t", "--exclude", "--exclude-dir", "--glob", "--include", "--max-count", "--type"];

/// A command without the programs that only start it, such as `timeout 60`.
pub struct Invocation<'c> {
    pub command: &'c Command,
    /// The program as it was written.
    pub name: &'c Word,
    /// Without its folder and version: `python` for `/usr/bin/python3.11`.
    pub program: &'c str,
    pub arguments: &'c [Word],
    /// `xargs` gives it further operands.
    pub is_fed: bool,
    /// Another program starts it, perhaps in another folder or not at all.
    pub is_wrapped: bool,
    pub folder: String,
}

impl<'c> Invocation<'c> {
    pub fn of(command: &'c Command, folder: &str) -> Option<Self> {
        let (name, arguments, folder) = (command.words.first()?, &command.words[..], folder.to_owned());
        let mut it = Self { command, name, program: "", arguments, is_fed: false, is_wrapped: false, folder };
        loop {
            (it.name, it.arguments) = it.arguments.split_first()?;
            it.program = program_of(&it.name.text);
            if it.program == "git" && it.arguments.first().is_some_and(|word| word.text == "--no-pager") {
                it.arguments = &it.arguments[1..];
            }
            if it.program == "cargo" && it.arguments.first().is_some_and(|word| word.text.starts_with('+')) {
                it.arguments = &it.arguments[1..];
            }
            while let ("git", [option, value, rest @ ..]) = (it.program, it.arguments)
                && ["-C", "-c"].contains(&&*option.text)
                && !value.is_dynamic
            {
                it.folder = if option.text == "-C" { it.path(value) } else { it.folder };
                it.arguments = rest;
            }
            while let ("python", [option, rest @ ..]) = (it.program, it.arguments)
                && ["-B", "-b", "-bb", "-u"].contains(&&*option.text)
            {
                it.arguments = rest;
            }
            let is_module = it.program == "python" && it.arguments.first().is_some_and(|word| word.text == "-m");
            let is_known_module = is_module && it.arguments.len() > 1 && Self::is_known(&it.arguments[1].text);
            let wrapper = it.matches(&VOCABULARY.programs.wrappers).or(is_known_module.then_some(1));
            let only_asks = it.program == "command" && it.arguments.first().is_some_and(|word| word.text == "-v");
            let length = match wrapper {
                Some(length) if !only_asks => length,
                _ => return Some(it),
            };
            it.is_wrapped = true;
            it.is_fed |= it.program == "xargs";
            let is_setting = |word: &&Word| {
                word.text.starts_with(|c: char| "-{".contains(c) || c.is_ascii_digit()) || word.text.contains('=')
            };
            let rest = &it.arguments[length - 1..];
            match &rest[rest.iter().take_while(is_setting).count()..] {
                [] => return Some(it),
                wrapped => it.arguments = wrapped,
            }
        }
    }

    fn is_known(program: &str) -> bool {
        let programs = &VOCABULARY.programs;
        [&programs.install, &programs.rewrite, &programs.fixers, &VOCABULARY.harmless.checks]
            .iter()
            .any(|list| lists(list, program))
    }

    pub fn path(&self, word: &Word) -> String {
        join(&self.folder, &word.text)
    }

    pub fn has(&self, option: &str) -> bool {
        self.arguments.iter().any(|word| word.text == option)
    }

    /// Whether a short option stands alone or among others, as `i` does in `-pi`.
    pub fn has_letter(&self, letter: char) -> bool {
        let letters = |word: &'c Word| word.text.strip_prefix('-')?.split('.').next();
        self.arguments.iter().filter_map(letters).any(|it| it.contains(letter) && it.chars().all(char::is_alphanumeric))
    }

    pub fn value_of(&self, options: &[&str]) -> impl Iterator<Item = &'c Word> {
        self.arguments.windows(2).filter(|pair| options.contains(&&*pair[0].text)).map(|pair| &pair[1])
    }

    pub fn operands(&self) -> Vec<&'c Word> {
        let searches = self.program.ends_with("grep") || self.program == "rg";
        let is_value = |at: usize| at > 0 && searches && OPTIONS_WITH_VALUES.contains(&&*self.arguments[at - 1].text);
        let is_operand = |&(at, word): &(usize, &Word)| !word.text.starts_with('-') && !is_value(at);
        self.arguments.iter().enumerate().filter(is_operand).map(|(_, word)| word).collect()
    }

    /// The number of words in the longest entry that the command starts with.
    pub fn matches(&self, entries: &[String]) -> Option<usize> {
        let fits = |entry: &&String| {
            let mut own = self.arguments.iter().map(|word| &*word.text).filter(|word| !word.starts_with('-'));
            let mut words = entry.split(' ');
            words.next() == Some(self.program) && words.all(|word| own.next() == Some(word))
        };
        entries.iter().filter(fits).map(|entry| entry.split(' ').count()).max()
    }

    /// An edit of a path that the shell would expand may be one of any file below the part that is written out.
    pub fn edit(&self, target: &Word, operation: Operation) -> Effect {
        if !target.is_dynamic {
            return Effect::Edit(FileEdit::new(self.path(target), operation));
        }
        if target.is_variable() || target.text.contains("..") || target.text.starts_with(['~', '{']) {
            return Effect::Rewrite("/".to_owned());
        }
        let written = target.text.split(['*', '?', '{', '[']).next().unwrap_or_default();
        Effect::Rewrite(join(&self.folder, &written[..written.rfind('/').map_or(0, |slash| slash + 1)]))
    }

    pub fn edits(&self, targets: &[&Word], operation: &Operation) -> Vec<Effect> {
        if targets.is_empty() || self.is_fed {
            return vec![Effect::Rewrite(self.folder.clone())];
        }
        targets.iter().map(|target| self.edit(target, operation.clone())).collect()
    }

    /// Those of the program itself, without that of its redirection.
    pub fn effects(&self) -> Vec<Effect> {
        if let Some(mut effects) = self.changes() {
            effects.extend((self.is_wrapped || !self.is_installed()).then_some(Effect::Unknown));
            return effects;
        }
        let mut effects = self.guess();
        if self.is_harmless() {
            effects.retain(|effect| !effect.is_change());
        } else {
            effects.push(Effect::Unknown);
        }
        effects
    }

    /// What it seems to be for.
    fn guess(&self) -> Vec<Effect> {
        if self.asks_about_itself() {
            return Vec::new();
        }
        let (programs, operands) = (&VOCABULARY.programs, self.operands());
        if self.has("inplace") || self.program == "find" && self.has("-exec") && (self.has("-i") || self.has("-pi")) {
            return vec![Effect::Rewrite(self.folder.clone())];
        }
        let has_any = |options: &[String]| options.iter().any(|option| self.has(option));
        let fixes = if has_any(&programs.fixing_options) { self.matches(&programs.fixers) } else { None };
        let rewrites = if has_any(&programs.reporting_options) { None } else { self.matches(&programs.rewrite) };
        if let Some(length) = rewrites.or(fixes) {
            let takes_files = !["git", "patch"].contains(&self.program);
            return self.edits(if takes_files { &operands[length - 1..] } else { &[] }, &Operation::Unknown);
        }
        if self.matches(&programs.install).or(self.matches(&programs.manuals)).is_some() || self.has("--version") {
            return Vec::new();
        }
        if let Some(length) = self.matches(&programs.look).map(|length| length - 1).or(self.matches(&programs.search)) {
            return self.look(operands.get(length..).unwrap_or_default());
        }
        if self.matches(&programs.review).is_some() {
            let compares_commits =
                operands.iter().any(|word| word.text.contains(['~', '^']) || word.text.contains(".."));
            return if compares_commits { self.look(&[]) } else { vec![Effect::Review] };
        }
        let is_own_program =
            self.command.words[0].text.starts_with("./") || self.command.words[0].text.contains("bin/");
        let tries = [&programs.verify, &programs.rewrite, &VOCABULARY.harmless.checks]
            .iter()
            .any(|list| self.matches(list).is_some());
        Vec::from_iter((tries || is_own_program).then_some(Effect::Try))
    }

    fn look(&self, operands: &[&Word]) -> Vec<Effect> {
        // `find` is given its folders first, and `git show` is given `REVISION:PATH`.
        let first_option = self.arguments.iter().position(|word| word.text.starts_with('-'));
        let count = if self.program == "find" { first_option.unwrap_or(operands.len()) } else { operands.len() };
        let texts = operands.iter().take(count).map(|word| match word.text.rsplit_once(':') {
            Some((_, path)) if !has_drive(&word.text) => path,
            _ => &word.text,
        });
        let mut paths: Vec<_> =
            texts.filter(|text| text.parse::<i64>().is_err()).map(|text| join(&self.folder, text)).collect();
        let filters_input = self.command.is_piped && !self.is_fed || self.command.here_document.is_some();
        if paths.is_empty() && !filters_input || self.program == "git" {
            paths.push(self.folder.clone());
        }
        if paths.is_empty() || self.command.output.is_some() {
            return Vec::new();
        }
        [Effect::Look(paths)].into_iter().chain(self.reading(operands)).collect()
    }
}

/// PowerShell takes the names of its commands in any case, so they are given as they are listed.
fn program_of(written: &str) -> &str {
    let name = written.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".exe");
    // The digit of `flake8` is no version.
    if name == "." || lists(&VOCABULARY.programs.verify, name) {
        return name;
    }
    let listed = VOCABULARY.programs.cmdlets.iter().find(|cmdlet| cmdlet.eq_ignore_ascii_case(name));
    listed.map_or(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'), String::as_str)
}

/// The edit of a tool, with its paths made absolute. An edit that names no file may be of any.
pub fn absolute(folder: &str, FileEdit { path, operation }: FileEdit) -> Effect {
    let operation = match operation {
        _ if path.is_empty() => return Effect::Rewrite("/".to_owned()),
        Operation::CopyFrom(from) => Operation::CopyFrom(join(folder, &from)),
        other => other,
    };
    Effect::Edit(FileEdit::new(join(folder, &path), operation))
}
