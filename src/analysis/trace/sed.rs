//! Replays the common scripts of GNU `sed -i`: the commands `s`, `d`, `a`, `i` and `c`, with addresses. Any other
//! script gives `None`.

use std::borrow::Cow;

use regex::{Captures, Regex};

enum Address {
    Line(usize),
    Last,
    Pattern(Regex),
}

enum Verb {
    Substitute { pattern: Regex, replacement: String, is_global: bool },
    Delete,
    Append(String),
    Insert(String),
    Change(String),
}

struct Command {
    first: Option<Address>,
    last: Option<Address>,
    verb: Verb,
    /// Its range has begun, and has not ended.
    is_inside: bool,
}

pub fn apply(file: &str, script: &str, is_extended: bool) -> Option<String> {
    let mut commands = Script { rest: script, is_extended }.commands()?;
    let (count, mut result) = (file.split_terminator('\n').count(), String::with_capacity(file.len()));
    for (number, line) in (1..).zip(file.split_terminator('\n')) {
        let (mut line, mut appended) = (Some(Cow::from(line)), String::new());
        for command in &mut commands {
            let Some(text) = &mut line else { break };
            if !command.selects(text, number, count) {
                continue;
            }
            match &command.verb {
                Verb::Substitute { pattern, replacement, is_global } => {
                    let expand = |found: &Captures<'_>| expand(replacement, found);
                    *text = pattern.replacen(text, usize::from(!is_global), expand).into_owned().into();
                }
                Verb::Append(added) => appended += added,
                Verb::Insert(added) => result += added,
                Verb::Change(added) if !command.is_inside => {
                    result += added;
                    line = None;
                }
                Verb::Delete | Verb::Change(_) => line = None,
            }
        }
        let has_end = number < count || file.ends_with('\n') || !appended.is_empty();
        result.extend(line.iter().flat_map(|line| [&**line, if has_end { "\n" } else { "" }]).chain([&*appended]));
    }
    Some(result)
}

impl Command {
    fn selects(&mut self, text: &str, number: usize, count: usize) -> bool {
        let fits = |address: &Address| match address {
            Address::Line(line) => number == *line,
            Address::Last => number == count,
            Address::Pattern(pattern) => pattern.is_match(text),
        };
        let is_selected = self.is_inside || self.first.as_ref().is_none_or(fits);
        self.is_inside = is_selected
            && match &self.last {
                None => false,
                Some(Address::Line(line)) => number < *line,
                // A pattern that ends a range is first tried on the range's second line.
                Some(Address::Pattern(_)) if !self.is_inside => true,
                Some(last) => !fits(last),
            };
        is_selected
    }
}

fn expand(replacement: &str, found: &Captures<'_>) -> String {
    let (mut text, mut characters) = (String::new(), replacement.chars());
    let group = |number: usize| found.get(number).map_or("", |group| group.as_str());
    while let Some(character) = characters.next() {
        match (character, if character == '\\' { characters.next() } else { None }) {
            ('&', _) => text += group(0),
            (_, Some(digit @ '0'..='9')) => text += group(digit as usize - '0' as usize),
            (_, Some(escaped)) => text.push(unescaped(escaped)),
            _ => text.push(character),
        }
    }
    text
}

fn unescaped(character: char) -> char {
    match character {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        other => other,
    }
}

struct Script<'s> {
    rest: &'s str,
    is_extended: bool,
}

impl Script<'_> {
    fn commands(mut self) -> Option<Vec<Command>> {
        let mut commands = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\n', ';']);
            if self.rest.is_empty() {
                return Some(commands);
            }
            let first = self.address()?;
            let last = if self.takes(',') { Some(self.address()??) } else { None };
            self.rest = self.rest.trim_start_matches(' ');
            commands.push(Command { first, last, verb: self.verb()?, is_inside: false });
        }
    }

    fn takes(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().filter(|&character| self.takes(character))
    }

    /// The inner option is `None` where the command has no address.
    fn address(&mut self) -> Option<Option<Address>> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        Some(if !digits.is_empty() {
            Some(Address::Line(digits.parse().ok().filter(|&line| line > 0)?))
        } else if self.takes('$') {
            Some(Address::Last)
        } else if self.takes('/') {
            Some(Address::Pattern(pattern(&self.until('/')?, self.is_extended)?))
        } else {
            None
        })
    }

    fn verb(&mut self) -> Option<Verb> {
        let verb = match self.next()? {
            'a' => return self.text().map(Verb::Append),
            'i' => return self.text().map(Verb::Insert),
            'c' => return self.text().map(Verb::Change),
            'd' => Verb::Delete,
            's' => {
                let delimiter = self.next()?;
                let pattern = pattern(&self.until(delimiter)?, self.is_extended)?;
                let changes_case =
                    |text: &String| ["\\U", "\\L", "\\u", "\\l", "\\x"].iter().any(|it| text.contains(it));
                let replacement = self.until(delimiter).filter(|text| !changes_case(text))?;
                Verb::Substitute { pattern, replacement, is_global: self.takes('g') }
            }
            _ => return None,
        };
        matches!(self.next(), None | Some(';' | '\n' | ' ')).then_some(verb)
    }

    /// Escapes stay, but for that of the delimiter.
    fn until(&mut self, delimiter: char) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.next()? {
                '\\' if self.takes(delimiter) => text.push(delimiter),
                '\\' => text.extend(['\\', self.next()?]),
                '\n' => return None,
                character if character == delimiter => return Some(text),
                character => text.push(character),
            }
        }
    }

    /// The lines that `a`, `i` and `c` add.
    fn text(&mut self) -> Option<String> {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        if self.takes('\\') {
            self.takes('\n');
        }
        let mut text = String::new();
        while let Some(character) = self.next().filter(|&character| character != '\n') {
            text.extend(if character == '\\' { self.next().map(unescaped) } else { Some(character) });
        }
        (!text.is_empty()).then(|| text + "\n")
    }
}

/// A POSIX expression in the syntax of the `regex` crate.
fn pattern(posix: &str, is_extended: bool) -> Option<Regex> {
    let (mut text, mut characters) = (String::new(), posix.chars().peekable());
    while let Some(first) = characters.next() {
        let is_escaped = first == '\\';
        let character = if is_escaped { characters.next()? } else { first };
        let is_literal = match character {
            '(' | ')' | '{' | '}' | '+' | '?' | '|' => is_escaped == is_extended,
            '^' => is_escaped || !is_extended && !text.is_empty() && !text.ends_with('('),
            '$' => is_escaped || !is_extended && characters.peek().is_some(),
            '*' => is_escaped || text.is_empty() || text == "^",
            '.' | '[' => is_escaped,
            _ => true,
        };
        if is_escaped && (character.is_alphanumeric() || "<>".contains(character)) {
            text.extend(['\\', Some(character).filter(|&class| "bnrsStwW<>".contains(class))?]);
        } else if is_literal {
            text += &regex::escape(&character.to_string());
        } else if character == '[' {
            let inside: String = characters.by_ref().take_while(|&inner| inner != ']').collect();
            // The two syntaxes differ in brackets that hold these.
            if inside.is_empty() || inside == "^" || inside.contains(['[', '\\', '&', '~']) {
                return None;
            }
            text += &format!("[{inside}]");
        } else {
            text.push(character);
        }
    }
    if posix.is_empty() { None } else { Regex::new(&text).ok() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn scripts_give_what_gnu_sed_gives() {
        let file = "f(a)\n  b + b\nc\n";
        for (script, expected) in [
            (r"s/f(\(.\))/g[\1]&/", "g[a]f(a)\n  b + b\nc\n"),
            ("2s|b|x|g;$d", "f(a)\n  x + x\n"),
            ("/b + b/a\\    new\\\n  more", "f(a)\n  b + b\n    new\n  more\nc\n"),
            ("1,/b/c one", "one\nc\n"),
            ("3i top", "f(a)\n  b + b\ntop\nc\n"),
        ] {
            assert_eq!(super::apply(file, script, false).as_deref(), Some(expected), "{script}");
        }
        for script in ["/b/{n;d}", "s/a/b/2", "2r other", "s/a/\\U&/", "s/(/x"] {
            assert_eq!(super::apply(file, script, false), None, "{script}");
        }
    }
}
