use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::analysis::footprint::tests::samples::samples;
use crate::analysis::footprint::tests::{edited, file};
use crate::analysis::footprint::{Edit, Footprint};
use crate::base::{ChangedFile, DefinitionKind, Role};
use crate::syntax::language::Language;
use crate::syntax::{self, token::Kind};

fn signatures(path: &str, text: &str, options: &GuideOptions) -> String {
    let apis = Guide::of(&[file(path, "", text)], options).apis;
    apis.into_iter().map(|api| api.signature).collect::<Vec<_>>().join(" | ")
}

#[test]
#[rustfmt::skip]
fn signatures_hold_no_body_initializer_or_comment() {
    let cases = [
        ("a.py", "@cached\ndef f(\n    a: int,  # SECRET\n    b=1,\n) -> int:\n    return SECRET\nX: int = SECRET\n",
            "@cached\ndef f(a: int, b=1) -> int | X: int"),
        ("a.c", "#define M(a, b) SECRET\n#define N (SECRET)\nint a = SECRET, b;\nint f(int n /* SECRET */) { SECRET; }\n",
            "#define M(a, b) | #define N | int a | int a, b | int f(int n)"),
        ("a.cc", "struct A : B {\n  A(int n) : x(SECRET) {}\n  int x{SECRET};\n  void g() const;\n};\nA a(1, \"SECRET\");\n",
            "struct A : B | A(int n) | int x | void g() const | A a"),
        ("A.java", "enum A implements I {\n  X(SECRET) { };\n  int n = SECRET;\n  <T> T f(T t) throws E { SECRET(); }\n}\n",
            "enum A implements I | X | int n | <T> T f(T t) throws E"),
        ("A.scala", "object A {\n  val n: Int = SECRET\n  def f(a: Int): Int = SECRET\n}\n",
            "object A | val n: Int | def f(a: Int): Int"),
        ("a.go", "package a\nvar N int = SECRET\nfunc (a *A) F(n int) error { return SECRET }\n",
            "var N int | func (a *A) F(n int) error"),
        ("a.go", "package a\ntype I interface {\n\tF(n int)\n}\n", "type I interface | F(n int)"),
        ("a.rs", "pub const N: u8 = SECRET;\n#[inline]\npub fn f<T>(t: T) -> T where T: Copy { SECRET }\n",
            "pub const N: u8 | #[inline]\npub fn f<T>(t: T) -> T where T: Copy"),
        ("a.rs", "macro_rules! m { () => { SECRET } }\n", "macro_rules! m { () => {}; }"),
        ("a.ts", "export const f = (a: A): B => SECRET;\nexport type T = A | B;\n",
            "export const f = (a: A): B => | export type T = A | B"),
        ("a.ts", "function f(a: 'x'): void;\nfunction f(a: A) { SECRET }\n", "function f(a: 'x'): void | function f(a: A)"),
        ("a.js", "export const n = SECRET;\nexport async function f(a) { SECRET }\n",
            "export const n | export async function f(a)"),
    ];
    for (path, text, wanted) in cases {
        assert_eq!(signatures(path, text, &GuideOptions::default().private(true)), wanted, "{path}");
    }
}

#[test]
fn new_changed_and_removed_declarations_are_listed_and_edited_bodies_are_not() {
    for sample in samples() {
        let [old, new] = sample.parameters.each_ref().map(|parameters| format!("shut({parameters})"));
        let after = sample.text_of(&["open", "peek", "shut"]).replace(&old, &new).replace("nepo", "other");
        let guide = Guide::of(&[file(&sample.path, &sample.text(), &after)], &GuideOptions::default().private(true));
        let listed: Vec<_> = guide.apis.iter().map(|api| (&*api.name, api.status)).collect();
        assert_eq!(listed, [("peek", Edit::Added), ("shut", Edit::Modified), ("lock", Edit::Deleted)]);
        assert!(guide.apis[1].signature.contains(&new) && guide.apis[1].old_signature.as_ref().unwrap().contains(&old));
        assert!(!guide.markdown().contains("_work"));
    }
}

#[test]
fn only_what_is_public_all_the_way_up_and_no_test_is_listed_by_default() {
    let cases = [
        ("a.py", "def f():\n  def g(): pass\nclass _A:\n  def h(s): pass\n", "def f()"),
        ("a.c", "static void g(void) {}\nvoid f(void) {}\n", "void f(void)"),
        ("a.go", "package a\nfunc g() {}\nfunc F() {}\n", "func F()"),
        ("A.java", "public class A {\n  private void g() {}\n}\n", "public class A"),
        ("a.rs", "impl A {\n  pub fn f() {}\n  fn g() {}\n}\n#[cfg(test)]\npub fn t() {}\n", "pub fn f()"),
        ("a.ts", "function g() {}\nexport function f() {}\n", "export function f()"),
        ("tests/a.py", "def f(): pass\n", ""),
    ];
    for (path, text, wanted) in cases {
        assert_eq!(signatures(path, text, &GuideOptions::default()), wanted, "{path}");
    }
    assert_eq!(signatures("tests/a.py", "def f(): pass\n", &GuideOptions::default().roles([Role::Test])), "def f()");
    assert_eq!(signatures("a.py", "def f(): pass\n", &GuideOptions::default().level(GuideLevel::Tree)), "");
}

#[test]
fn the_markdown_shows_the_tree_and_the_stubs_in_their_classes() {
    let kept = "def kept(): pass\n";
    let changed = [
        edited(
            "p/q/a.py",
            "class A:\n    def f(s): pass\n",
            "f(s): pass",
            "f(s, n): pass\n    def g(s):\n        'Goes.'",
        ),
        file("p/q/old.py", kept, ""),
        file("p/q/r/new.py", "", kept),
        file("p/__init__.py", "import os\n", "import os, sys\nfrom .q import A, _b\n"),
    ];
    let text = Guide::of(&changed, &GuideOptions::default()).markdown();
    for wanted in [
        "└── q/\n    ├── a.py  (modified)\n    ├── old.py  (renamed to p/q/r/new.py)\n",
        "New:\n\n```python\nfrom .q import A\n```\n",
        "New:\n\n```python\nclass A:  # existing\n    def g(s):\n        \"\"\"Goes.\"\"\"\n```\n",
        "Changed:\n\n```python\nclass A:  # existing\n    # was: def f(s)\n    def f(s, n): ...\n```\n",
    ] {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
}

/// Each fixture's name and text.
fn fixtures(folder: &str) -> Vec<(String, String)> {
    let entries =
        std::fs::read_dir(format!("{}/fixtures/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read_to_string(entry.path()).unwrap()))
        .collect()
}

fn language_of(path: &str) -> &'static Language {
    Language::of_path(path).or(Language::of_schema(path)).unwrap()
}

fn everything(path: &str, before: &str, after: &str) -> Guide {
    Guide::of(&[file(path, before, after)], &GuideOptions::default().private(true).roles(Role::ALL.iter().copied()))
}

#[test]
fn stubs_parse_declare_the_same_names_and_keep_their_docs() {
    for (path, text) in fixtures("guide") {
        for guide in [everything(&path, "", &text), everything(&path, "", &text.replace('\n', "\r\n"))] {
            let stubs = stubs(&guide.apis.iter().collect::<Vec<_>>());
            assert!(!stubs.contains("SECRET") && !stubs.contains('\r'), "{stubs}");
            assert_eq!(syntax::parse_whole(language_of(&path), &stubs).unwrap().errors, 0, "{stubs}");
            let names = |guide: &Guide| {
                guide.apis.iter().map(|api| (api.detail.chain.clone(), api.doc.is_some())).collect::<Vec<_>>()
            };
            assert_eq!(names(&everything(&path, "", &stubs)), names(&guide), "{stubs}");
            assert!(guide.apis.iter().any(|api| api.doc.is_some()), "{path}");
        }
    }
}

/// Puts the marker into the names and plain strings of the chosen bodies and initializers.
fn plant(path: &str, text: &str, marker: &str, is_chosen: impl Fn(usize) -> bool) -> String {
    let parsed = syntax::parse(language_of(path), text).unwrap();
    let signatures = signature::Signatures::of(&parsed);
    let holds_code = |&at: &usize| {
        let is_value =
            !signatures.hooks.is_object(signatures.item(at)) && parsed.definitions[at].name.as_ref() != "Key";
        is_value && matches!(parsed.definitions[at].kind, DefinitionKind::Function | DefinitionKind::Variable)
    };
    let bodies: Vec<_> = (0..parsed.shapes.len())
        .filter(holds_code)
        .filter(|&at| is_chosen(at))
        .map(|at| &parsed.shapes[at].body)
        .collect();
    let mut planted = text.to_owned();
    for (at, token) in
        parsed.tokens.list.iter().enumerate().rev().filter(|(at, _)| bodies.iter().any(|body| body.contains(at)))
    {
        let is_docstring = path.contains(".py") && parsed.tokens.kind_before(at) == Kind::Colon;
        let place = token.start as usize..token.end as usize;
        match token.kind {
            Kind::Name | Kind::Integer => planted.insert_str(place.start, marker),
            Kind::String if !is_docstring && text[place.clone()].ends_with('"') && place.len() > 1 => {
                planted.insert_str(place.end - 1, marker)
            }
            _ => {}
        }
    }
    planted
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_marker_in_a_body_or_an_initializer_reaches_a_guide(marker in "Mark[a-z]{8}", chosen: u64) {
        for (path, text) in [fixtures("guide"), fixtures("definitions")].concat() {
            let [all, some] = [u64::MAX, chosen].map(|bits| plant(&path, &text, &marker, |at| bits >> (at % 64) & 1 == 1));
            prop_assert!(all.contains(&marker), "{}", path);
            for (before, after) in [("", &*all), ("", &some), (&some, ""), (&text, &all)] {
                let guide = everything(&path, before, after);
                let written = guide.markdown() + &format!("{:?}", guide.apis);
                prop_assert!(!written.contains(&marker), "{}", guide.markdown());
            }
        }
    }
}

#[test]
fn a_budget_drops_docs_before_declarations_and_says_so() {
    let text: String =
        (0..200).map(|n| format!("def f{n}(a, b):\n    '''Does it.\n\n    At some length, too.'''\n")).collect();
    let guide = everything("a.py", "", &text);
    assert_eq!(guide.within(guide.markdown().len()).unwrap(), guide);
    for (bytes, last) in [(9000, "docs past their first paragraph"), (6000, "docs"), (1000, "signatures")] {
        let small = guide.within(bytes).unwrap();
        let written = small.markdown();
        assert!((bytes - 100..=bytes).contains(&written.len()) && written.contains(&format!("{last} (")), "{written}");
        assert_eq!(small.dropped.last().unwrap().0, last);
    }
    assert!(guide.within(10).is_err());
}

#[test]
fn source_text_cannot_leave_its_block() {
    let text =
        everything("`a`\n# b.py", "", "def f(a='````\x1b[2J'):\n    '''\n```\n# Title\r```\u{85}'''\n").markdown();
    let (before, block) = text.split_once("\n`````python\n").unwrap();
    assert!(before.contains("### `` `a`\\n# b.py ``\n") && !before.contains("\n# b.py"), "{text}");
    assert!(block.contains("# Title") && block.find("`````") == Some(block.len() - 6), "{text}");
    assert!(!text.contains(|character: char| character.is_control() && character != '\n'));
}

fn markdown(changed: &[ChangedFile]) -> String {
    Guide::of(changed, &GuideOptions::default()).markdown()
}

#[test]
fn docs_lose_banners_and_notes_on_the_implementation() {
    let text = "/********* Sizes *********/\nint a();\n// ------\n// Sizes\n\nint b();\n////////\n// Sizes\n////////\nint c();\n\
                /*******\n * Sizes\n *******/\nint d();\n/*******\n * Counts.\n *******/\nint e();\n\
                /// Cuts.\n///\n/// Implementation details:\n///\n/// SECRET\nint f();\n";
    let docs: Vec<_> = everything("a.h", "", text).apis.into_iter().map(|api| api.doc.unwrap_or_default()).collect();
    assert_eq!(docs, ["", "", "", "", "Counts.", "Cuts."]);
}

#[test]
fn a_member_of_an_extension_is_shown_with_its_receiver() {
    let blocks = "public static class E {\n  extension(string a) { public int F() => 1; }\n  \
                  extension<T>(T[] b) where T : class { public int G() => 1; }\n  public static int H() => 1;\n}\n";
    let wanted = "    extension(string a) {\n        public int F() => throw null;\n    }\n\n    \
                  extension<T>(T[] b) where T : class {\n        public int G() => throw null;\n    }\n\n    public static int H";
    let text = markdown(&[file("E.cs", "", blocks)]);
    assert!(text.contains(wanted), "{text}");
    let text = markdown(&[edited("E.cs", blocks, "string a", "char a")]);
    assert!(text.contains("extension(char a) {") && text.contains("was: extension(string a) public int F()"), "{text}");

    let text = markdown(&[file("e.scala", "", "extension (a: String)\n  def f: Int = 1\ndef g: Int = 1\n")]);
    assert!(text.contains("extension (a: String) {\n    def f: Int = ???\n}\n\ndef g"), "{text}");
}

#[test]
fn an_export_of_a_type_stays_one() {
    let text = "export type * as A from 'a'; export * from 'b';\nexport {\n  type C,\n  D,\n} from 'c';\nexport type { E } from 'e';\n";
    let wanted = r#"export type * as A from "a"; | export * from "b"; | export type { C } from "c"; | export { D } from "c"; | export type { E } from "e";"#;
    assert_eq!(signatures("a.ts", text, &GuideOptions::default()), wanted);
}

#[test]
fn a_change_of_attributes_that_many_share_takes_one_line() {
    let before = "#[derive(Debug)]\npub struct A;\n#[derive(Eq, Debug)]\npub struct B;\npub struct C;\n#[derive(Eq)]\npub struct D;\n";
    let after = "#[derive(Debug, Clone)]\npub struct A;\n#[derive(Clone, Debug, Eq)]\npub struct B;\n\
                 #[derive(Clone)]\npub struct C;\n#[derive(Clone)]\npub struct D;\n";
    let guide = Guide::of(&[file("a.rs", before, after)], &GuideOptions::default());
    let text = guide.markdown();
    assert!(text.contains("Changed only by gaining `#[derive(Clone)]`: `A`, `B`, `C`.\n"), "{text}");
    assert!(text.contains("pub struct D;") && !text.contains("pub struct A"), "{text}");
    assert_eq!(guide.apis.len(), 4);
}

#[test]
fn a_definition_does_not_repeat_its_prototype() {
    let text = markdown(&[
        file("a.hpp", "", "int f(int n);\nextern int count;\n"),
        file("a.cpp", "", "// Doubles.\nint f(int n) { return 2 * n; }\nint f(char c) { return c; }\nint count = 0;\n"),
    ]);
    assert!(text.contains("// Doubles.\nint f(int n);") && text.matches("int f(int n)").count() == 1, "{text}");
    assert!(text.contains("shown for `a.hpp`: `f(int)`, `count`.\n") && text.contains("int f(char c)"), "{text}");
}

#[test]
fn methods_that_several_types_gain_alike_are_shown_once() {
    let types = "package a\ntype A int\ntype B int\ntype C int\ntype D int\n";
    let methods = "func (a A) Size() int { return 1 }\nfunc (b B) Size() int { return 1 }\n\
                   func (C) Size() int { return 1 }\n// Size is never zero.\nfunc (d D) Size() int { return 1 }\n";
    let text = markdown(&[file("a.go", types, &format!("{types}{methods}"))]);
    assert!(text.contains("- `a.go`: `A`, `B`, `C`\n\nNew:\n\n```go\nfunc (a A) Size() int\n```"), "{text}");
    assert!(text.contains("// Size is never zero.\nfunc (d D) Size() int") && !text.contains("(b B)"), "{text}");
}

#[test]
fn a_schema_stands_for_the_code_that_is_generated_from_it() {
    let changed = [
        edited("cart.proto", "message Cart {\n  int32 size = 1;\n}\n", "= 1;", "= 2;\n  string owner = 3;"),
        file("cart.pb.go", "", "package a\ntype Cart struct{}\n"),
        file("carton.pb.go", "", "package a\ntype Carton struct{}\n"),
    ];
    let guide = Guide::of(&changed, &GuideOptions::default());
    let text = guide.markdown();
    for wanted in [
        "```proto\nmessage Cart {  // existing\n    string owner = 3;\n}\n",
        "    // was: int32 size = 1\n    int32 size = 2;\n",
        "### `cart.pb.go`\n\nGenerate it from `cart.proto`.\n",
        "type Carton struct",
    ] {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
    assert!(!text.contains("type Cart struct") && guide.apis.iter().any(|api| api.id == "cart.pb.go::Cart"));
}

#[test]
fn a_schema_counts_in_a_score_as_a_file_and_no_further() {
    let changed = [file("a.proto", "", "message M {}\nservice S { rpc Get(M) returns (M); }\n")];
    let footprint = Footprint::of(&changed);
    assert_eq!([footprint.files.len(), footprint.classes.len(), footprint.functions.len()], [1, 0, 0]);
    assert!(Specification::of(&changed).declarations.is_empty());
}

#[test]
fn code_that_is_not_parsed_is_named() {
    let changed = [
        file("a.kt", "", "fun f() {}\n"),
        file("b.thrift", "", "struct B {}\n"),
        file("c.json", "", "{}\n"),
        file("d.swift", "func gone() {}\n", ""),
    ];
    let guide = Guide::of(&changed, &GuideOptions::default());
    assert_eq!(guide.unparsed, ["a.kt", "b.thrift"]);
    assert!(guide.markdown().contains("## Files without specs") && guide.markdown().ends_with("- `b.thrift`\n"));
    assert!(Guide::of(&changed, &GuideOptions::default().level(GuideLevel::Tree)).unparsed.is_empty());
}

#[test]
fn ids_are_spelled_for_a_reader() {
    let ids = ["a.cc::f(const::a::B&)#h3633b2", "a.cc::f(const::a::B&)#h0000aa#2", "a.cc::g(my_const::B)#ifdef_X"];
    let text = Guide { edits: ids.map(String::from).into(), ..Guide::default() }.markdown();
    assert!(text.ends_with("`f(const ::a::B&)` (2 of that name), `g(my_const::B)#ifdef_X`\n"), "{text}");
}

#[test]
fn methods_of_different_traits_are_not_taken_for_alike() {
    let block = |name: &str, of: &str| format!("impl {name} for {of} {{ fn fmt(&self) {{}} }}\n");
    let text = [block("Debug", "A"), block("Debug", "B"), block("Debug", "C"), block("Display", "D")].concat();
    let text = markdown(&[file("a.rs", "", &text)]);
    assert!(text.contains("- `a.rs`: `A`, `B`, `C`\n") && text.contains("impl Display for D"), "{text}");
}
