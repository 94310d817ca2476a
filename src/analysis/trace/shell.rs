//! Splits a command line into its simple commands, with tree-sitter's grammar of Bash. Nothing is run or expanded.
//! Only the kinds of node that are listed here are understood.

use std::cell::{Cell, RefCell};

use tree_sitter::{Node, Parser, Tree};

use super::vocabulary::VOCABULARY;

/// Commands that are nested deeper are not understood.
const DEEPEST: usize = 200;
/// How often the parser may read a line over. It goes back to the start of a here-document's line for each `$` in it.
const MOST_READINGS: usize = 64;
const CHUNK_BYTES: usize = 256;

/// Commands that run in order, as their operators say.
const SEQUENCES: &str = "list pipeline redirected_statement";
/// What they hold may run any number of times.
const BRANCHES: &str = "case_item case_statement compound_statement do_group elif_clause else_clause for_statement \
    if_statement negated_command test_command while_statement declaration_command unset_command variable_assignment \
    variable_assignments";
const SUBSHELLS: &str = "subshell command_substitution process_substitution";
/// They do nothing but for the commands in them.
const WORDS: &str = "ansi_c_string binary_expression brace_expression command_name comment concatenation expansion \
    extglob_pattern herestring_redirect number raw_string regex simple_expansion special_variable_name string \
    string_content test_operator unary_expression variable_name word";

#[derive(Clone, Debug, Default)]
pub struct Word {
    /// Without its quotes.
    pub text: String,
    /// The shell would expand it, so its value is not known.
    pub is_dynamic: bool,
    /// It has neither quotes nor escapes.
    pub is_bare: bool,
}

impl Word {
    /// Whether it may stand for any text, and not only for the names of files.
    pub fn is_variable(&self) -> bool {
        self.is_dynamic && self.text.contains(['$', '`'])
    }
}

/// A command without words stands for the end of a construct, such as a loop.
#[derive(Clone, Debug, Default)]
pub struct Command {
    pub words: Vec<Word>,
    /// The file that its output goes to, and whether that is appended to.
    pub output: Option<(Word, bool)>,
    /// Other files that it writes, such as that for its errors.
    pub side_outputs: Vec<Word>,
    pub here_document: Option<Word>,
    /// Its input comes from a file, so it does not run if that is missing.
    pub reads_file: bool,
    /// It reads the output of the command before it.
    pub is_piped: bool,
    /// It follows `&&`.
    pub needs_success: bool,
    /// It stands in a loop, a branch or a subshell, so how often it ran is not known.
    pub is_uncertain: bool,
    /// If the line succeeded, it ran and succeeded.
    pub decides_status: bool,
    /// The number of the statement at the top of the line that holds it.
    pub statement: usize,
    /// Tells the outermost subshells apart.
    pub subshell: Option<usize>,
}

#[derive(Default)]
pub struct Line {
    pub commands: Vec<Command>,
    /// Otherwise the commands are only a guess.
    pub is_understood: bool,
}

pub fn split(text: &str) -> Line {
    let text = format!("{text}\n");
    let Some(tree) = parse(&text, &Cell::new(0)) else { return Line::default() };
    let root = tree.root_node();
    let line = Line { commands: Vec::new(), is_understood: !root.has_error() && !text.contains("\r\n") };
    let mut walk = Walk { text: &text, line, context: Command::default(), has_alternative: false };
    let mut first = 0;
    for child in root.children(&mut root.walk()) {
        if child.kind() == "&" {
            walk.line.commands[first..].iter_mut().for_each(|command| command.is_uncertain = true);
            walk.has_alternative = true;
        } else if child.is_named() && child.kind() != "comment" {
            (first, walk.has_alternative) = (walk.line.commands.len(), false);
            walk.context = Command { statement: first, ..Command::default() };
            walk.visit(child, 0);
        }
    }
    let mut feeds_pipe = false;
    for command in walk.line.commands[first..].iter_mut().rev() {
        command.decides_status = !walk.has_alternative && !feeds_pipe && !command.is_uncertain;
        feeds_pipe = command.is_piped;
    }
    walk.line
}

/// `None` if it takes more work than the length of the text allows. `read` counts the bytes given to the parser.
fn parse(text: &str, read: &Cell<usize>) -> Option<Tree> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new({
            let mut parser = Parser::new();
            parser.set_language(&tree_sitter_bash::LANGUAGE.into()).expect("the grammar fits the library");
            parser
        });
    }
    let is_spent = || read.get() > MOST_READINGS * (text.len() + CHUNK_BYTES);
    let mut chunk = |at: usize, _| {
        let rest = if is_spent() { &[] } else { text.as_bytes().get(at..).unwrap_or_default() };
        let chunk = &rest[..rest.len().min(CHUNK_BYTES)];
        read.set(read.get() + chunk.len());
        chunk
    };
    let tree = PARSER.with_borrow_mut(|parser| parser.parse_with_options(&mut chunk, None, None));
    if is_spent() { None } else { tree }
}

struct Walk<'w> {
    text: &'w str,
    line: Line,
    /// A command without words, which says under what conditions the next one runs.
    context: Command,
    /// The statement may succeed although a command in it fails.
    has_alternative: bool,
}

impl Walk<'_> {
    fn visit(&mut self, node: Node<'_>, depth: usize) {
        let is = |kinds: &str| kinds.split(' ').any(|kind| kind == node.kind());
        match node.kind() {
            _ if depth > DEEPEST => self.line.is_understood = false,
            "|" | "|&" => self.context.is_piped = true,
            "&&" => (self.context.needs_success, self.context.is_piped) = (true, false),
            "||" => (self.context.is_uncertain, self.has_alternative, self.context.is_piped) = (true, true, false),
            _ if !node.is_named() => {}
            "command" => self.command(node, depth),
            "file_redirect" => self.redirect(node),
            "heredoc_redirect" => self.here_document(node, depth),
            _ if is(SEQUENCES) || is(WORDS) => self.children(node, depth),
            _ => {
                self.line.is_understood &= is(BRANCHES) || is(SUBSHELLS);
                self.check_variable(node);
                let outer = self.context.clone();
                self.context.is_uncertain = true;
                if is(SUBSHELLS) {
                    self.context.subshell.get_or_insert(node.start_byte());
                }
                self.children(node, depth);
                self.line.commands.push(Command { is_uncertain: true, ..outer.clone() });
                self.context = outer;
            }
        }
    }

    fn children(&mut self, node: Node<'_>, depth: usize) {
        node.children(&mut node.walk()).for_each(|child| self.visit(child, depth + 1));
    }

    /// Some variables change what `git`, `cd` and the shell itself do, and others let a test rewrite its source.
    fn check_variable(&mut self, node: Node<'_>) {
        let text = &self.text[node.byte_range()];
        let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(0));
        let updates = VOCABULARY.harmless.updating_variables.iter().any(|part| name.contains(part));
        self.line.is_understood &= !(updates && rest.starts_with('='));
        let steers = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX", "GIT_EXTERNAL", "CDPATH", "BASH_ENV", "PROMPT_COMMAND"];
        self.line.is_understood &= !steers.iter().any(|name| text.starts_with(name));
    }

    fn command(&mut self, node: Node<'_>, depth: usize) {
        let (mut words, mut redirects, mut end) = (Vec::new(), Vec::new(), None);
        for child in node.named_children(&mut node.walk()) {
            // The grammar sometimes joins two lines, or splits one word.
            if let Some(end) = end.replace(child.end_byte()) {
                let gap = self.text.get(end..child.start_byte()).unwrap_or_default().replace("\\\n", "");
                self.line.is_understood &= !gap.is_empty() && gap.trim_matches([' ', '\t']).is_empty();
            }
            match child.kind() {
                "file_redirect" => redirects.push(child),
                "variable_assignment" | "herestring_redirect" => {
                    self.check_variable(child);
                    self.children(child, depth);
                }
                _ => {
                    if words.iter().take(4).any(|word: &Word| word.text == "env") {
                        self.check_variable(child);
                    }
                    words.push(self.word(child));
                    self.visit(child, depth + 1);
                }
            }
        }
        self.line.commands.push(Command { words, ..self.context.clone() });
        redirects.into_iter().for_each(|child| self.redirect(child));
    }

    /// The grammar attaches a redirection to a whole list, and the shell to the list's last command.
    fn redirect(&mut self, node: Node<'_>) {
        let mut targets: Vec<_> =
            node.children_by_field_name("destination", &mut node.walk()).map(|it| self.word(it)).collect();
        let written = &self.text[node.byte_range()];
        let operator = &written[..written.find(|c| !"012<>&|".contains(c)).unwrap_or(written.len())];
        let (Some(target), Some(command)) = (targets.pop(), self.line.commands.last_mut()) else {
            return self.line.is_understood = false;
        };
        let is_alone = command.output.is_none() && command.side_outputs.is_empty();
        self.line.is_understood &= targets.is_empty() && !runs_commands(written) && !command.is_output_moved(operator);
        match operator {
            "<" => command.reads_file = true,
            "2>&1" | ">&2" | "1>&2" => {}
            _ if ["/dev/null", "/dev/stderr"].contains(&&*target.text) => {}
            ">" | ">>" if is_alone => command.output = Some((target, operator == ">>")),
            ">" | ">>" | "1>" | "2>" | "2>>" | "&>" | "&>>" => command.side_outputs.push(target),
            _ => self.line.is_understood = false,
        }
    }

    fn here_document(&mut self, node: Node<'_>, depth: usize) {
        let child = |kind: &str| node.children(&mut node.walk()).find(|child| child.kind() == kind);
        let (Some(start), Some(end), Some(command)) =
            (child("heredoc_start"), child("heredoc_end"), self.line.commands.last_mut())
        else {
            return self.line.is_understood = false;
        };
        // The grammar's body lacks the white space at its start.
        let between = self.text.get(start.end_byte()..end.start_byte()).unwrap_or_default();
        let text = between.split_once('\n').map_or("", |(_, body)| body);
        let is_quoted = self.text[start.byte_range()].contains(['\'', '"', '\\']);
        let is_expanded = text.contains(['$', '`']) || text.contains("\\\\") || text.contains("\\\n");
        let is_dynamic = !is_quoted && is_expanded || child("<<-").is_some();
        // The grammar also takes a line that only holds the delimiter among other text for the last.
        let ends_alone = between.ends_with('\n') && self.text[end.end_byte()..].starts_with('\n');
        let is_first = command.here_document.replace(Word { text: text.into(), is_dynamic, is_bare: false }).is_none();
        self.line.is_understood &= is_first && ends_alone && (is_quoted || !runs_commands(text));
        for rest in node.children(&mut node.walk()).filter(|it| !it.kind().starts_with("heredoc_")) {
            let is_word = WORDS.split(' ').any(|kind| kind == rest.kind());
            self.line.is_understood &= !is_word && rest.end_byte() < end.start_byte() - text.len();
            self.visit(rest, depth + 1);
        }
    }

    fn word(&self, node: Node<'_>) -> Word {
        let written = &self.text[node.byte_range()];
        let is_bare = !written.contains(['\'', '"', '\\']);
        match shlex::split(written).as_deref() {
            Some([text]) => Word { text: text.clone(), is_dynamic: self.is_expanded(node, 0), is_bare },
            _ => Word { text: written.to_owned(), is_dynamic: true, is_bare },
        }
    }

    fn is_expanded(&self, node: Node<'_>, depth: usize) -> bool {
        match node.kind() {
            "word" => {
                let text = &self.text[node.byte_range()];
                text.contains(['*', '?', '{', '[']) || text.starts_with('~')
            }
            "raw_string" | "string_content" => false,
            "command_name" | "concatenation" | "number" | "string" if depth < DEEPEST => {
                node.named_children(&mut node.walk()).any(|child| self.is_expanded(child, depth + 1))
            }
            _ => true,
        }
    }
}

impl Command {
    /// Whether a further redirection takes its output from the file that it went to.
    fn is_output_moved(&self, operator: &str) -> bool {
        self.output.is_some() && !operator.starts_with(['2', '<'])
    }
}

fn runs_commands(text: &str) -> bool {
    text.contains('`') || ["$(", "<(", ">("].iter().any(|mark| text.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::{Cell, parse, split};

    #[test]
    fn quotes_and_here_documents_hide_what_looks_like_commands() {
        let line = "cd src && cat <<'END' > 'a b.py'\n  rm $x; ls\nEND\ngrep -n 'a | b' *.py 2>/dev/null | head";
        let found = split(line).commands;
        let words: Vec<Vec<_>> = found.iter().map(|it| it.words.iter().map(|word| &*word.text).collect()).collect();
        assert_eq!(words, [&["cd", "src"][..], &["cat"], &["grep", "-n", "a | b", "*.py"], &["head"]]);
        let body = found[1].here_document.as_ref().unwrap();
        assert_eq!((&*body.text, body.is_dynamic), ("  rm $x; ls\n", false));
        assert_eq!(found[1].output.as_ref().unwrap().0.text, "a b.py");
        assert!(found[2].output.is_none() && found[2].words[3].is_dynamic && found[3].is_piped);
    }

    #[test]
    fn the_parser_reads_a_long_line_a_bounded_number_of_times() {
        let [small, large] = [1000, 10_000].map(|count| {
            let read = Cell::new(0);
            parse(&format!("cat > out.js <<END\n{}\nEND\n", "f($a, [1, 2]); ".repeat(count)), &read);
            read.get()
        });
        assert!(large < 11 * small, "{small} {large}");
    }
}
