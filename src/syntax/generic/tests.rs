//! Each line of a file in `fixtures/cosmetic` is a pair of texts, with `\n` and `\r` for line ends. `A <=> B` says
//! that they differ only cosmetically, and `A <!> B` that they do not. The file's name gives the language.
//!
//! Each line of a file in `fixtures/trees` is a text that the language's direct parser must read, with `⏎` for line ends.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn languages() -> impl Iterator<Item = &'static Language> {
    Language::all().iter().filter(|language| language.is_generic())
}

#[test]
fn every_query_is_valid_for_tree_sitter_and_every_listed_kind_exists() {
    for language in languages() {
        Query::<DefinitionCapture>::assert_valid(language, &language.queries.concat());
        Query::<ReferenceCapture>::assert_valid(language, language.reference_query.unwrap());
        assert_eq!(Kinds::new(&language.parser(), &language.grammar().tree).err(), None);
    }
}

#[test]
fn an_overlong_heredoc_name_is_a_syntax_error_and_harms_no_string() {
    for language in languages() {
        let Some(opener) = &language.grammar().tree.heredoc_opener else { continue };
        let long = "A".repeat(300);
        let errors = |text: String| language.front_end.parse(language, &text).unwrap().errors;
        assert!(errors(format!("x = {opener}{long}\ntext\n{long}\n")) > 0);
        assert!(errors(format!("x = {opener}~'TEXT\n{long}\nTEXT\n")) > 0);
        assert_eq!(errors(format!("x = '{opener}'\n{long}\n")), 0);
    }
}

#[test]
fn only_what_cannot_change_behaviour_is_cosmetic() {
    for language in languages().filter(|language| !language.is_schema) {
        let path = format!("{}/fixtures/cosmetic/{}.txt", env!("CARGO_MANIFEST_DIR"), language.name);
        let hashes = |text: &str| {
            let text = text.replace("\\n", "\n").replace("\\r", "\r");
            language.front_end.fingerprint(language, &text).unwrap().iter().map(|mark| mark.hash).collect::<Vec<_>>()
        };
        for line in std::fs::read_to_string(path).unwrap().lines().filter(|line| !line.is_empty()) {
            let cosmetic = line.split_once(" <=> ");
            let (before, after) = cosmetic.or(line.split_once(" <!> ")).unwrap();
            assert_eq!(hashes(before) == hashes(after), cosmetic.is_some(), "{line}");
        }
    }
}

fn direct_fixtures() -> Vec<(&'static Language, String)> {
    let files = std::fs::read_dir(format!("{}/fixtures/trees", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut texts = Vec::new();
    for path in files.map(|file| file.unwrap().path()) {
        let language = languages().find(|language| path.file_stem().unwrap() == language.name).unwrap();
        texts.extend(std::fs::read_to_string(path).unwrap().lines().map(|line| (language, line.replace('⏎', "\n"))));
    }
    texts
}

/// The nodes with their depths, but for those in literals; the fingerprint; and the facts, which show the code in literals.
fn reading(parsed: Parsed) -> (Vec<String>, Vec<u64>, Facts) {
    let (tree, parser) = (parsed.tree.as_ref().unwrap(), parsed.language.parser());
    let kinds = &Prepared::of(parsed.language).kinds;
    let (mut rows, mut ends, mut index) = (Vec::new(), Vec::new(), 0);
    while let Some(node) = tree.nodes.get(index) {
        while ends.pop_if(|end| *end as usize <= index).is_some() {}
        let (kind, field) = (kinds.get(node.kind), parser.field_name_for_id(node.field));
        rows.push(format!("{} {field:?} {} {} {:?}", ends.len(), kind.name, node.is_named, node.bytes));
        ends.push(node.end);
        index = if kind.is_literal { node.end as usize } else { index + 1 };
    }
    let marks = fingerprint::marks(Source { language: parsed.language, tree, tokens: &parsed.tokens });
    (rows, marks.iter().map(|mark| mark.hash).collect(), Facts { route: Route::WholeFile, ..references::read(parsed) })
}

/// Whether the direct parser took the text. If so, it must agree with tree-sitter.
fn is_read_directly(language: &'static Language, text: &str) -> bool {
    let direct = language.front_end.parse(language, text).ok().filter(|parsed| parsed.route == Route::Outline);
    let Some(direct) = direct else { return false };
    assert_eq!(reading(direct), reading(language.front_end.parse_whole(language, text).unwrap()), "{text}");
    true
}

#[test]
fn a_direct_parser_builds_the_same_tree_with_either_line_end() {
    for (language, text) in direct_fixtures() {
        assert!(is_read_directly(language, &text), "{text}");
        assert!(is_read_directly(language, &text.replace('\n', "\r\n")), "{text}");
    }
}

#[test]
fn ruby_that_tree_sitter_cannot_read_loses_no_definition() {
    let ruby = Language::of_path("a.rb").unwrap();
    for method in [
        "def first = raise Error, \"no\"",
        "private def self.first(a) = puts a, b: 1 rescue nil",
        "def first = log.warn \"no\" if true",
        "def first(&)\n  rows.each 1, & # all\nend",
        "def first(*, &)\n  each(\n    *,\n    &\n  )\nend",
        "def first(key)\n  find key:\nend",
        "def first\n  <<~A\n    #{f do\n      <<~B\n        end\n      B\n    end}\n  A\nend",
        "def first\n  <<~A\n    #{<<~B.strip} #{<<~A}\n      #{<<-C}\n      C\n    B\n    A\n    end\n  A\nend",
        "def first\n  a\n    && b\n    || c\n    or d\nend",
        "def first(v) = case v\n  in {a:} then 1\n  in a:\n    2\nend\ndef other = puts 1",
    ] {
        let text = format!("class Cart\n{method}\ndef last\n  1 # one\nend\nend\n__END__\nend\n");
        for text in [text.replace('\n', "\r\n"), text] {
            let parsed = ruby.front_end.parse(ruby, &text).unwrap();
            let ids: Vec<_> = parsed.definitions.iter().map(|it| &*it.id).filter(|id| *id != "Cart.other").collect();
            assert_eq!((ids, parsed.errors), (vec!["Cart", "Cart.first", "Cart.last"], 0), "{text}");
            let hashes = |text: &str| {
                ruby.front_end.fingerprint(ruby, text).unwrap().iter().map(|mark| mark.hash).collect::<Vec<_>>()
            };
            assert_eq!(hashes(&text), hashes(&text.replace("# one", "# two")), "{text}");
        }
    }
}

#[test]
fn a_direct_parser_declines_deep_nesting_without_overflowing_the_stack() {
    let language = Language::of_path("a.php").unwrap();
    for opener in ["[", "(", "{", "!", "f(", "$a = ", "if ($a) ", "fn() => ", "\"{$a[", "new class { const A = "] {
        assert!(!is_read_directly(language, &format!("<?php {}", opener.repeat(2000))));
    }
    let ruby = Language::of_path("a.rb").unwrap();
    for opener in
        ["[", "(", "f ", "!", "a = ", "if ", "def f\n", "\"#{", "alias :\"#{", "a, (", "<<A\n#{", "f { |(", "a in ["]
    {
        assert!(!is_read_directly(ruby, &opener.repeat(300)));
    }
    // Each of these patterns is first read as an array, with all those in it.
    assert!(!is_read_directly(language, &format!("<?php {}1{};", "[$a[".repeat(20), "]] = 1".repeat(20))));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_direct_parser_declines_a_damaged_text_or_builds_the_same_tree(at in 0..4096usize, length in 1..6usize) {
        for (language, mut text) in direct_fixtures() {
            let start = text.floor_char_boundary(at % text.len());
            text.replace_range(start..text.floor_char_boundary(start + length), "");
            is_read_directly(language, &text);
        }
    }
}
