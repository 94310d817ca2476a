use super::*;
use crate::footprint::tests::samples::SAMPLES;
use crate::footprint::tests::{edited, file};
use crate::report::{guide_json, guide_markdown};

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
        ("a.rs", "macro_rules! m { () => { SECRET } }\n", "macro_rules! m"),
        ("a.ts", "export const f = (a: A): B => SECRET;\nexport type T = A | B;\n",
            "export const f = (a: A): B => | export type T = A | B"),
        ("a.js", "export const n = SECRET;\nexport async function f(a) { SECRET }\n",
            "export const n | export async function f(a)"),
    ];
    for (path, text, wanted) in cases {
        assert_eq!(signatures(path, text, &GuideOptions::default().private(true)), wanted, "{path}");
    }
}

#[test]
fn new_changed_and_removed_declarations_are_listed_and_edited_bodies_are_not() {
    for sample in &SAMPLES {
        let [old, new] = sample.parameters.map(|parameters| format!("shut({parameters})"));
        let after = sample.text_of(&["open", "peek", "shut"]).replace(&old, &new).replace("nepo", "other");
        let guide = Guide::of(&[file(sample.path, &sample.text(), &after)], &GuideOptions::default().private(true));
        let listed: Vec<_> = guide.apis.iter().map(|api| (&*api.name, api.status)).collect();
        assert_eq!(listed, [("peek", Edit::Added), ("shut", Edit::Modified), ("lock", Edit::Deleted)]);
        assert!(guide.apis[1].signature.contains(&new) && guide.apis[1].old_signature.as_ref().unwrap().contains(&old));
        assert!(!guide_markdown(&guide).contains("_work"));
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
fn markdown_and_json_show_the_tree_and_the_specs() {
    let kept = "def kept(): pass\n";
    let changed = [
        edited("p/q/a.py", "class A:\n    def f(s): pass\n", "f(s): pass", "f(s, n): pass\n    def g(s): pass"),
        file("p/q/old.py", kept, ""),
        file("p/q/r/new.py", "", kept),
    ];
    let guide = Guide::of(&changed, &GuideOptions::default());
    let wanted = "## Modification file tree\n\n```text\np/q/\n├── a.py  (modified)\n\
        ├── old.py  (renamed to p/q/r/new.py)\n└── r/\n    └── new.py  (new, from p/q/old.py)\n```\n\n\
        ## API specs\n\n### `p/q/a.py`\n\nNew:\n\n```python\n# in A\n    def g(s)\n```\n\n\
        Changed:\n\n```python\n# in A\n    # was: def f(s)\n    def f(s, n)\n```\n";
    assert_eq!(guide_markdown(&guide), wanted);
    let json = serde_json::to_value(guide_json(&guide)).unwrap();
    let api = serde_json::json!({"id": "p/q/a.py::A.f", "path": "p/q/a.py", "name": "f", "kind": "function",
        "status": "modified", "signature": "def f(s, n)", "old_signature": "def f(s)"});
    assert_eq!((&json["schema"], &json["tree"][1]["status"], &json["apis"][0]), (&1.into(), &"renamed".into(), &api));
}
