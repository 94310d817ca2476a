//! The commands and scripts that are known to change no file of the project. Any other may change every file.

use super::programs::Invocation;
use super::shell::{Command, Word};
use super::vocabulary::{VOCABULARY, lists};
use crate::base::file_name;

impl Invocation<'_> {
    /// Its redirections are not looked at.
    pub fn is_harmless(&self) -> bool {
        let rules = &VOCABULARY.harmless;
        let starts = |entries: &[String]| entries.iter().any(|entry| self.starts_with(entry));
        if lists(&rules.builders, self.program) {
            return self.asks_about_itself() || self.has_only_known_goals();
        }
        if starts(&rules.runners) || self.is_installed() && starts(&rules.checks) {
            return !self.has_any(&rules.updating_options);
        }
        if !self.is_installed() {
            return false;
        }
        if let Some(options) = rules.writing_options.get(self.program)
            && (self.has_any(options) || self.arguments.iter().any(Word::is_variable))
        {
            return false;
        }
        let (programs, operands) = (&VOCABULARY.programs, self.operands());
        match self.program {
            _ if self.asks_about_itself() => true,
            "sed" => self.sed_scripts().iter().all(|it| !it.is_dynamic && rules.printing_sed.is_match(&it.text)),
            "awk" | "gawk" => !self.arguments.iter().any(|word| rules.writing_awk.is_match(&word.text)),
            // Unless it is told otherwise, it writes the file `tags`.
            "ctags" => self.has("-x"),
            "cmake" => {
                let is_known = |target: &Word| target.text == "all" || lists(&rules.goals, &target.text);
                let mut targets =
                    self.arguments.iter().skip_while(|word| !["--target", "-t", "--"].contains(&&*word.text));
                self.starts_with("cmake --build")
                    && targets.all(|word| is_known(word) || word.text.starts_with('-') && !word.text.contains('='))
                    && !self.arguments.iter().any(|word| word.text.starts_with("--target="))
            }
            "find" => self.finds_harmlessly(),
            // A second operand is the file that they write.
            "uniq" | "xxd" => operands.len() < 2 && !self.is_fed && !operands.iter().any(|word| word.is_dynamic),
            "source" | "." => operands.first().is_some_and(|word| word.text.ends_with("bin/activate")),
            _ if self.matches(&programs.rewrite).is_some() => {
                let only_reports = programs.reporting_options.iter().any(|option| self.has(option));
                only_reports && starts(&rules.formatters) && !self.has("--apply")
            }
            _ if self.matches(&programs.fixers).is_some() => !self.has_any(&programs.fixing_options),
            _ => [&programs.look, &programs.search, &programs.review, &programs.manuals, &rules.programs]
                .iter()
                .any(|entries| starts(entries)),
        }
    }

    /// Whether it only asks for the program's version or usage.
    pub fn asks_about_itself(&self) -> bool {
        let is_known = || self.matches(&VOCABULARY.programs.verify).is_some() || self.program == "git";
        match self.arguments {
            [only] if ["-V", "-v", "-version", "version", "help", "-h"].contains(&&*only.text) => {
                is_known() && self.program != "make" && only.text != "-v"
                    || [("python", "-V"), ("node", "-v")].contains(&(self.program, &*only.text))
            }
            [only] => ["--version", "--help"].contains(&&*only.text),
            [_, last] => last.text == "--help" && is_known(),
            _ => false,
        }
    }

    /// Whether it is the program that its name says, and no script of that name.
    pub fn is_installed(&self) -> bool {
        let folder = self.name.text.strip_suffix(file_name(&self.name.text)).unwrap_or_default();
        let is_of_system = folder.starts_with('/') && folder.ends_with("/bin/");
        let is_of_packages = ["env/bin/", "node_modules/.bin/", "vendor/bin/"].iter().any(|it| folder.ends_with(it));
        !self.name.is_dynamic && (folder.is_empty() || is_of_system || is_of_packages)
    }

    /// Whether the command starts with the entry's words. After a `$`, only options may follow.
    fn starts_with(&self, entry: &str) -> bool {
        let (mut words, mut own) = (entry.split(' '), self.arguments.iter().map(|word| &*word.text));
        words.next() == Some(self.program)
            && words.all(|word| if word == "$" { own.all(|it| it.starts_with('-')) } else { own.next() == Some(word) })
    }

    /// A long option may be cut short or have a value, and a letter may stand among others, except in Go's
    /// options, which are words after one dash.
    fn has_any(&self, options: &[String]) -> bool {
        let spells = |word: &str, option: &str| match (word.strip_prefix("--"), option.strip_prefix("--")) {
            (Some(given), Some(name)) => {
                let given = given.split('=').next().unwrap_or_default();
                let is_variant = given.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_lowercase));
                !given.is_empty() && name.starts_with(given) || is_variant
            }
            (None, None) if option.len() == 2 && self.program != "go" => {
                word.starts_with('-') && word.contains(&option[1..])
            }
            _ => word == option,
        };
        self.arguments.iter().any(|word| options.iter().any(|option| spells(&word.text, option)))
    }

    fn has_only_known_goals(&self) -> bool {
        let rules = &VOCABULARY.harmless;
        let (mut words, mut has_goal) = (self.arguments.iter(), false);
        while let Some(word) = words.next() {
            if lists(&rules.builder_options_with_values, &word.text) {
                words.next();
            } else if !word.text.starts_with('-') {
                if !lists(&rules.goals, word.text.rsplit(':').next().unwrap_or_default()) {
                    return false;
                }
                has_goal = true;
            }
        }
        has_goal && !self.has_any(&rules.updating_options)
    }

    fn finds_harmlessly(&self) -> bool {
        let starts_command = |word: &Word| ["-exec", "-execdir", "-ok", "-okdir"].contains(&&*word.text);
        self.arguments.split(starts_command).skip(1).all(|rest| {
            let words = rest.iter().take_while(|word| word.text != ";" && word.text != "+").cloned().collect();
            Invocation::of(&Command { words, ..Command::default() }, &self.folder).is_some_and(|mut it| {
                it.is_fed = true;
                it.is_harmless()
            })
        })
    }
}

/// Whether a Python script has no means of its own to write a file. It may call the project, as a test does.
pub fn is_harmless_python(code: &str, is_of_project: impl Fn(&str) -> bool) -> bool {
    let rules = &VOCABULARY.harmless;
    let is_known = |module: &str| {
        let top = module.trim().split(['.', ' ']).next().unwrap_or_default();
        lists(&rules.python_modules, top) || !top.is_empty() && is_of_project(top)
    };
    let imports_are_known = rules.python_import.captures_iter(code).all(|found| match found.name("from") {
        Some(module) => is_known(module.as_str()),
        None => found["modules"].split(',').all(is_known),
    });
    imports_are_known && !rules.writing_python.is_match(code)
}
