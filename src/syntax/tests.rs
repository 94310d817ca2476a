//! Checks `fixtures/definitions`, where the line of each name ends in a comment such as
//! `def: function Shape.area -1+4 private`: the kind, the id, how many lines the span starts before and ends after the
//! name, the visibility unless it is public, and `test` for a test. Whatever is not expected fails.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Parsed, Route, fingerprint, parse_whole};
use crate::base::{Binding, Traits, Visibility, Work};
use crate::syntax::language::Language;

fn fixtures() -> Vec<(&'static Language, String)> {
    fixtures_in("definitions")
}

fn fixtures_in(folder: &str) -> Vec<(&'static Language, String)> {
    let folder = std::fs::read_dir(format!("{}/fixtures/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| (language(path.to_str().unwrap()), std::fs::read_to_string(path).unwrap())).collect()
}

fn language(path: &str) -> &'static Language {
    Language::of_path(path).unwrap()
}

fn parse<'t>(language: &'static Language, text: &'t str) -> Parsed<'t> {
    super::parse(language, text).unwrap()
}

fn described(parsed: &Parsed) -> Vec<(u32, String)> {
    let symbols = parsed.definitions.iter().filter(|definition| definition.kind.is_symbol());
    let mut rows: Vec<_> = symbols
        .map(|found| {
            let offset = |sign, lines| if lines > 0 { format!("{sign}{lines}") } else { String::new() };
            let words = [
                format!("{:?}", found.kind).to_lowercase(),
                found.id.to_string(),
                offset('-', found.line - found.span.start_line) + &offset('+', found.span.end_line - found.line),
                if found.visibility == Visibility::Public {
                    String::new()
                } else {
                    format!("{:?}", found.visibility).to_lowercase()
                },
                if found.traits.has(Traits::TEST) { "test".into() } else { String::new() },
            ];
            (found.line, words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
        })
        .collect();
    rows.sort();
    rows
}

#[test]
fn fixtures_have_exactly_the_expected_definitions_with_either_line_end() {
    for (language, text) in fixtures() {
        let notes =
            text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once(" def: ")?.1.to_owned())));
        let expected: Vec<_> = notes.collect();
        for text in [text.replace('\n', "\r\n"), text] {
            let parsed = parse(language, &text);
            assert_eq!(described(&parsed), expected, "{language:?}");
            assert_eq!(parsed.errors, 0, "{language:?}");
            assert!(parsed.route == Route::Outline || language.is_generic(), "{language:?}");
        }
    }
}

/// The files of `fixtures/syntax` hold what a parser lacks. Those called `unknown` hold what no language has.
#[test]
fn new_and_unknown_syntax_loses_no_definition() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/syntax")).unwrap() {
        let path = entry.unwrap().path();
        let (name, text) = (path.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let notes = text
            .lines()
            .zip(1..)
            .flat_map(|(line, number)| line.split(" def: ").skip(1).map(move |note| (number, note.to_owned())));
        let expected: Vec<_> = notes.collect();
        for text in [text.replace('\n', "\r\n"), text] {
            let parsed = parse(language(name), &text);
            let is_unknown = name.to_lowercase().starts_with("unknown");
            assert_eq!(described(&parsed), expected, "{name}");
            assert_eq!((parsed.errors > 0, !parsed.unclear.is_empty()), (is_unknown, is_unknown), "{name}");
        }
    }
}

#[test]
fn a_default_export_is_called_default_only_without_a_name_of_its_own() {
    let cases = [
        ("export default function () {}", vec!["function default"]),
        ("export default async function* () {}", vec!["function default"]),
        ("export default () => 1", vec!["function default"]),
        ("export default memo(props => null)", vec!["function default"]),
        ("export default function named() {}", vec!["function named"]),
        ("export default memo(function Named() {})", vec!["function Named private"]),
        ("export default { data() {} }", vec!["function data private"]),
        ("export default make(1)", vec![]),
    ];
    for (text, expected) in cases {
        for path in ["a.js", "a.ts"] {
            let found: Vec<_> = described(&parse(language(path), text)).into_iter().map(|(_, row)| row).collect();
            assert_eq!(found, expected, "{text}");
        }
    }
}

#[test]
fn only_real_directives_count_towards_the_limit_on_their_depth() {
    let function = "\nint f(void) { return 1; }\n";
    for hidden in [format!("// {}", "#if ".repeat(2000)), format!("/*\n{}*/", "#if A\n".repeat(2000))] {
        assert_eq!(parse(language("a.c"), &(hidden + function)).definitions.len(), 1);
    }
    let nested = "#if A\n".repeat(2000) + function;
    assert_eq!(super::parse(language("a.c"), &nested).unwrap_err(), super::Refusal::Conditions);
}

#[test]
fn a_lost_brace_spoils_only_its_own_function() {
    let text = "int a(void) {\n  if (x) {\n    y();\n}\n\nint b(void) {\n  return 1;\n}\n";
    let parsed = parse(language("a.c"), text);
    assert_eq!(described(&parsed), [(1, "function a +3".into()), (6, "function b +2".into())]);
    assert!(parsed.errors > 0);
}

#[test]
fn only_the_broken_part_of_a_file_is_unclear() {
    let cases = [
        ("a.c", "EXPORT(int) a(void) { return 1; }\nMODULE(b)\n", vec![]),
        ("a.c", "int a(void) {\n  if (x) {\n    y();\n}\n\nint b(void) {\n  return 1;\n}\n", vec![2, 3, 4]),
        ("a.py", "def a():\n  pass\n'''\ndef b():\n  pass", vec![3, 4, 5]),
        ("a.java", "class A {\n  void a() {}\n  void % b() {}\n  void c() {}\n}\n", vec![3]),
    ];
    for (path, text, expected) in cases {
        let line = |byte: usize| text[..byte].matches('\n').count() + 1;
        let unclear = parse(language(path), text).unclear;
        let lines: Vec<_> = unclear.iter().flat_map(|bytes| line(bytes.start)..=line(bytes.end - 1)).collect();
        assert_eq!(lines, expected, "{text}");
    }
}

#[test]
fn members_that_differ_only_in_their_names_are_parsed_once() {
    let cases = [
        (
            "a.rs",
            "impl Shape {\n",
            "  #[inline]\n  pub fn areaN(&self) -> unitsN::Area { fn nestedN() {} nestedN() }\n",
        ),
        ("a.cs", "namespace Shapes;\nclass Shape {\n", "  [Pure] public Units.AreaN AreaN(int scale) => N;\n"),
        ("a.ts", "interface Shape {\n", "  areaN<TN>(scale: TN): Result<AreaN, [TN, ErrorN]>\n"),
        ("a.jsx", "const shapes = {\n", "  drawN() { const partN = () => <ShapeN size={N}>N m</ShapeN> },\n"),
        (
            "a.scala",
            "class Shape { self: Drawn =>\n",
            "  def areaN[TN](a: TN)(implicit u: UnitN): AreaN = a.sizeN * N\n",
        ),
    ];
    for (path, header, member) in cases {
        let bytes_parsed = |members: usize| {
            let members = (0..members).map(|index| member.replace('N', &index.to_string()));
            let text = format!("{header}{}}}\n", members.collect::<String>());
            let (parsed, [bytes]) = Work::of([Work::BytesParsed], || parse(language(path), &text)).unwrap();
            assert_eq!((parsed.route, parsed.errors), (Route::Outline, 0), "{path}");
            assert_eq!(described(&parsed), described(&parse_whole(language(path), &text).unwrap()), "{path}");
            bytes
        };
        assert!(bytes_parsed(2) > 0);
        assert_eq!(bytes_parsed(2), bytes_parsed(50), "{path}");
    }
}

#[test]
fn rarer_forms_need_no_parse_of_the_whole_file() {
    let cases = [
        ("a.ts", "import fs = require('fs')\ndeclare const key: unique symbol\n"),
        ("a.ts", "const size = <number>(<unknown>text)\n"),
        ("a.ts", "class Shape\n  implements\n    Drawn {\n  draw() {}\n}\n"),
        ("a.js", "if (ready)\n  run()\nelse\n  exports.stop = function () {}\n"),
    ];
    for (path, text) in cases {
        let parsed = parse(language(path), text);
        assert_eq!((parsed.route, parsed.errors), (Route::Outline, 0), "{text}");
        assert_eq!(described(&parsed), described(&parse_whole(language(path), text).unwrap()), "{text}");
    }
}

/// On the real text, the parser takes the second signature for type arguments of the first.
#[test]
fn a_generic_signature_may_follow_one_that_returns_a_function() {
    let parsed = parse(language("a.ts"), "interface Dual {\n  (n: number): <A>(a: A) => A\n  <A>(a: A): A\n}\n");
    assert_eq!((described(&parsed), parsed.errors), (vec![(1, "class Dual +3 private".into())], 0));
}

#[test]
fn an_error_in_a_group_that_is_cut_out_still_counts() {
    let cases = [
        ("a.ts", "const sizes: Map<string number, Shape> = make()\n"),
        ("a.ts", "class Shape {\n  area(): number number {}\n}\n"),
        ("a.rs", "struct Shape { width: u8 height: u8 }\n"),
        ("a.cs", "class Shape { int int width; }\n"),
        ("a.scala", "class Shape {\n  def area = width.times(2) else 0\n  def sides: List[Int, , Int] = Nil\n}\n"),
    ];
    for (path, text) in cases {
        assert!(parse(language(path), text).errors > 0, "{text}");
    }
}

#[test]
fn an_error_in_an_element_counts_where_markup_is_checked() {
    let text = "function Title() {\n  return <h1 id=>Shapes</h1>\n}\n";
    assert!(super::parse_checking_markup(language("a.jsx"), text).unwrap().errors > 0);
}

#[test]
fn a_scala_function_ends_before_the_next_statement_in_its_column() {
    let text = "object Walk {\n  def all() = {\n    def loop(n: Int): Int =\n    if (n > 0) {\n      0\n    }\n    \
                else {\n      1\n    }\n    loop(3)\n  }\n}\n";
    let rows = described(&parse(language("a.scala"), text));
    assert_eq!(rows[2], (3, "function Walk.all().loop(Int) +6 private".into()));
}

#[test]
fn imports_are_read_in_each_notation() {
    let cases = [
        (
            "a.py",
            "import a.b as c\nfrom ..d import (e as f, g,)\nfrom . import *",
            "a.b as c; ..d:e as f; ..d:g as g; .:*",
        ),
        ("a.java", "import static a.B.c; import a.*;", "a.B:c as c; a:*"),
        ("a.scala", "import a.{B => C, _}", "a:B as C; a:*"),
        ("a.cs", "global using A.B; using static A.C<int>; using D = A.E;", "A.B:*; A.C:*; A.E as D"),
        ("a.rs", "use a::{self, b::{C as D, *}}; mod e;", ":a as a; a.b:C as D; a.b:*; self.e as e"),
        ("a.go", "package p\nimport (\n\"a/b\"\nc \"d\"\n. \"e\"\n)", "a/b as ; d as c; e:*"),
        (
            "a.ts",
            "import d, { type A as B } from './x'\nexport * as n from 'y'",
            "./x:default as d; ./x:A as B; y as n",
        ),
        ("a.cc", "#include <a/b.h>\n#include \"c.h\"\nusing namespace d::e;", "<a/b.h; c.h; d.e:*"),
    ];
    for (path, text, expected) in cases {
        let imports = parse(language(path), text).imports;
        let spelled = imports.iter().map(|import| match &import.binding {
            Binding::File => import.module.to_string(),
            Binding::Module { alias } => format!("{} as {}", import.module, alias.as_deref().unwrap_or("")),
            Binding::Member { name, alias } => format!("{}:{name} as {alias}", import.module),
            Binding::Everything => format!("{}:*", import.module),
        });
        assert_eq!(spelled.collect::<Vec<_>>().join("; "), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Files are made of the fixtures' paragraphs, in any order and number, so that twins arise too.
    #[test]
    fn the_outline_and_the_whole_file_give_the_same_definitions(picks in prop::collection::vec(0..64usize, 1..6)) {
        for (language, text) in fixtures() {
            let is_readable = |paragraph: &&str| parse_whole(language, &format!("{paragraph}\n")).unwrap().errors == 0;
            let paragraphs: Vec<_> = text.split("\n\n").filter(is_readable).collect();
            prop_assert!(paragraphs.len() > 1, "{language:?}");
            let file: String = picks.iter().flat_map(|pick| [paragraphs[pick % paragraphs.len()], "\n\n"]).collect();
            prop_assert_eq!(described(&parse(language, &file)), described(&parse_whole(language, &file).unwrap()));
        }
    }

    #[test]
    fn damaged_files_give_sound_definitions(edits in prop::collection::vec((0..4096usize, 0..24usize, "[ -~\né]{0,3}"), 1..8)) {
        for (language, mut text) in fixtures().into_iter().chain(fixtures_in("syntax")) {
            for (at, length, inserted) in &edits {
                let start = text.floor_char_boundary(at % text.len());
                text.replace_range(start..text.floor_char_boundary(start + length), inserted);
            }
            let parsed = parse(language, &text);
            for (index, found) in parsed.definitions.iter().enumerate() {
                prop_assert!(text.get(found.span.start_byte as usize..found.span.end_byte as usize).is_some());
                prop_assert!(found.parent.is_none_or(|parent| (parent as usize) < index));
            }
            prop_assert!(fingerprint(language, &text).unwrap().iter().all(|mark| mark.offset as usize <= text.len()));
        }
    }
}
