//! Omissions in the code that a change writes, and the changes that only seem to break something.

use locscope::{Base, Change, Work};

use crate::growth::{assert_linear, lines};
use crate::support::Project;

/// The findings as `path:line kind`, each with the file that is wanted, once the files are written.
fn findings(base: &[(&str, &str)], written: &[(&str, &str)]) -> Vec<String> {
    let project = Project::repository(base);
    written.iter().for_each(|(path, text)| project.write(path, text));
    let found = project.command("omissions --json").json();
    let spell = |it: &serde_json::Value| {
        let place = format!("{}:{} {}", it["path"], it["line"], it["kind"]).replace('"', "");
        it["wanted_in"].as_str().map_or(place.clone(), |wanted| format!("{place} {wanted}"))
    };
    found["findings"].as_array().unwrap().iter().map(spell).collect()
}

/// Adds a file, in which just the lines that end in `!` must get a finding that wants the library.
#[track_caller]
fn check_calls(library: (&str, &str), (path, marked): (&str, &str)) {
    let wrong = (1..).zip(marked.lines()).filter(|(_, line)| line.ends_with(" !"));
    let wanted: Vec<_> = wrong.map(|(line, _)| format!("{path}:{line} call {}", library.0)).collect();
    let manifests = [("go.mod", "module m\n"), ("Cargo.toml", "[package]\nname = 'm'\n")];
    assert_eq!(findings(&[&[library], &manifests[..]].concat(), &[(path, &marked.replace(" !\n", "\n"))]), wanted);
}

#[test]
fn the_commas_of_a_lambda_part_no_parameters_or_arguments() {
    let library = "def pair(items, accept=lambda old, new: True): pass\n";
    let user = "from lib import pair\npair([])\npair([], lambda old, new: False)\npair([], lambda: 1, 2) !\n";
    check_calls(("lib.py", library), ("app.py", user));
}

#[test]
fn new_calls_in_python() {
    let library = "import click
from dataclasses import dataclass
def levy(amount, rate=1): pass
@click.command()
def tool(name): pass
class Till:
    def __init__(self, size): pass
    def pay(self, coin): pass
    def open(self): pass
    def pick(self, cls): pass
    def replace(self, other): pass
class Safe(Till):
    def open(self, key=None): pass
class Group(click.Group): pass
@dataclass
class Config:
    name: str
    size: int = 0
";
    let user = "from lib import levy, tool, Till, Safe, Group, Config
def run(till: Till, more):
    levy() !
    levy(1, fee=2) !
    levy(1, rate=lambda a, b=1: a)
    levy(*more)
    tool()
    Till(1, 2) !
    Safe(size=1, depth=2) !
    Safe(1)
    Group(1, 2)
    till.pay(1, 2) !
    Till.pay(till, 1)
    till.open(key=1)
    till.pick(int)
    if isinstance(till, str): till.replace('a', 'b')
    Config('a', size=1)
    Config('a', colour=1) !
";
    check_calls(("lib.py", library), ("use.py", user));
    let test = "import pytest, lib\ndef test():\n    with pytest.raises(TypeError):\n        lib.levy()\n";
    check_calls(("lib.py", library), ("tests/test_lib.py", test));
}

#[test]
fn new_calls_in_java() {
    let library = "class Till implements AutoCloseable {
  Till(int size) {}
  void pay(int coin) {}
  void pay(int coin, int count) {}
  void close(int code) {}
  Till self() { return this; }
  static void reset() {}
}
class Box extends Thread { void join(int a, int b, int c) {} }
class Plain {}
record Pair(int a, int b) {}
";
    let user = "class Shop extends Till {
  Till till;
  Shop() {
    super(1, 2); !
  }
  void run(Box box) {
    new Till(1, 2); !
    new Till(1);
    till.pay(1, 2, 3); !
    till.pay(1, 2);
    till.close();
    till.self().pay(); !
    pay(); !
    Till.reset(1); !
    box.join();
    new Plain(1); !
    new Pair(1, 2);
    new Pair(1, 2, 3); !
  }
}
";
    check_calls(("Till.java", library), ("Shop.java", user));
}

#[test]
fn new_calls_in_scala_and_csharp() {
    let library = "case class Pair(a: Int, b: Int = 0)\nclass Till(size: Int) {\n  def pay(coin: Int): Unit = {}\n  def all: Map[Int, Int] = null\n}\n";
    let user = "object Shop {\n  def run(till: Till): Unit = {\n    Pair(1)\n    Pair(1, 2, 3) !\n    new Till(1, 2) !\n    till.pay(1, 2) !\n    till.all(1)\n  }\n}\n";
    check_calls(("Till.scala", library), ("Shop.scala", user));
    let library = "class Till { public void Pay(int coin, int count = 1) {}\nvoid Put(\n#if A\nint a\n#else\nlong a\n#endif\n) {} }\nstruct Coin { public Coin(int n) {} }\nrecord Pair(int A, int B);\n";
    let user = "class Shop {\n  void Run(Till till) {\n    till.Pay(1);\n    till.Put(1);\n    new Run(1, 2);\n    till.Pay(1, 2, 3); !\n    new Coin();\n    new Pair(1, 2, 3); !\n    new Pair(1, 2);\n  }\n}\n";
    check_calls(("Till.cs", library), ("Shop.cs", user));
}

#[test]
fn new_calls_in_go_and_rust() {
    let library = "package p\ntype Till struct{}\ntype Size int\nfunc (t Till) Pay(a, b int) {}\nfunc Two() (int, int) { return 1, 2 }\n";
    let user = "package p\nfunc run(t Till) {\n\tt.Pay(1, 2, 3) !\n\tTill.Pay(t, 1, 2)\n\tt.Pay(\nTwo(),\n)\n\tTwo(1) !\n\t_ = Size(1)\n}\n";
    check_calls(("a.go", library), ("b.go", user));
    let library = "mod user;\npub struct Till;\nimpl Till { pub fn pay(&self, n: u8) {} }\nimpl Till { getters! { pub fn size(&Self) -> u8; } }\npub fn each(f: fn(u8, u8)) {}\n";
    let user = "use crate::{Till, each};\nfn run(t: Till) {\n  t.pay(1, 2); !\n  Till::pay(&t, 1);\n  each(|a, b| ());\n  t.size();\n  each(); !\n}\n";
    check_calls(("src/lib.rs", library), ("src/user.rs", user));
}

#[test]
fn new_calls_in_typescript() {
    let library = "export class Till { constructor(size: number) {} pay(coin: number, note?: string) {} done(it: void) {} }\nexport const typed: (a: number) => void = () => {};\n";
    let user = "import { Till, typed } from './lib';\nfunction run(till: Till) {\n  new Till(1, 2); !\n  till.pay(1, 'a');\n  till.pay(); !\n  till.done();\n  typed(1);\n}\n";
    check_calls(("lib.ts", library), ("use.ts", user));
    check_calls(("lib.ts", library), ("use.ts", "import { Till } from './lib';\n// @ts-expect-error\nnew Till();\n"));
    check_calls(("lib.ts", library), ("use.js", "import { Till } from './lib';\nnew Till();\n"));
}

#[test]
fn new_calls_in_c_and_cpp() {
    let user =
        "#include \"a.h\"\nvoid run(void) {\n  add(1, 2); !\n  add(1);\n  any(1);\n  add(\n#if A\n1,\n#endif\n2);\n}\n";
    check_calls(("a.h", "int add(int n);\nint any();\n"), ("b.c", user));
    let library = "class Till {\n public:\n  Till(int a, int b);\n  void pay(int coin, int count = 1);\n};\n";
    let user = "#include \"a.hpp\"\nvoid run(Till* till) {\n  till->pay(1);\n  till->pay(1, 2, 3); !\n  new Till(*till);\n  new Till(1, 2, 3); !\n}\n";
    check_calls(("a.hpp", library), ("b.cc", user));
}

#[test]
fn new_calls_in_php_and_ruby() {
    let library = "<?php\nclass Till {\n  function __construct($size) {}\n  function pay($coin) {}\n}\n";
    let user = "<?php\nfunction run(Till $till) {\n  new Till(); !\n  $till->pay(); !\n  $till->pay(1, 2);\n}\n";
    check_calls(("a.php", library), ("b.php", user));
    let library = "class Till\n  def initialize(size); end\n  def pay(options); end\nend\n";
    let user = "require_relative 'a'\nTill.new(1, 2) !\ntill = Till.new(1)\ntill.pay(1, 2) !\ntill.pay(a: 1, b: 2)\n";
    check_calls(("a.rb", library), ("b.rb", user));
}

#[test]
fn an_old_call_must_fit_a_changed_record_or_dataclass() {
    let record = [("Pair.java", "record Pair(int a) {}\n"), ("B.java", "class B { Object it = new Pair(1); }\n")];
    assert_eq!(findings(&record, &[("Pair.java", "record Pair(int a, int b) {}\n")]), ["B.java:1 call"]);
    let class = "from dataclasses import dataclass\nfrom typing import ClassVar\n@dataclass\nclass Pair:\n  a: int\n";
    let base = [("lib.py", class), ("use.py", "from lib import Pair\nPair(1)\nPair()\n")];
    assert_eq!(findings(&base, &[("lib.py", &format!("{class}  b: int\n"))]), ["use.py:2 call"]);
    assert_eq!(findings(&base, &[("lib.py", &format!("{class}  b: int = 0\n  c: ClassVar[int]\n"))]), [""; 0]);
}

#[test]
fn an_edited_override_must_fit_its_base() {
    let class = |parameters: &str| {
        format!("class Box implements Shape {{\n  @Override public void draw({parameters}) {{}}\n}}\n")
    };
    let base = [("Shape.java", "interface Shape { default void draw(int a) {} }\n"), ("Box.java", &class("int a"))];
    assert_eq!(findings(&base, &[("Box.java", &class("int a, int b"))]), ["Box.java:2 implementer Shape.java"]);
    assert_eq!(findings(&base, &[("Box.java", &class("int b"))]), [""; 0]);
    let block = |more: &str| format!("struct A;\nimpl crate::Shape for A {{ fn draw(&self{more}) {{}} }}\n");
    let base = [("lib.rs", "mod a;\ntrait Shape { fn draw(&self); }\n"), ("a.rs", &block(""))];
    assert_eq!(findings(&base, &[("a.rs", &block(", n: u8"))]), ["a.rs:2 implementer lib.rs"]);
}

#[test]
fn a_call_is_new_if_its_arguments_are_and_not_if_it_only_moves() {
    let base = [("lib.py", "def f(a): pass\n"), ("use.py", "from lib import f\nf(\n  1,\n)\nf()\n")];
    let edited = "from lib import f\nf(\n  1,\n  2,\n)\nx = f()\n";
    assert_eq!(findings(&base, &[("use.py", edited)]), ["use.py:2 call lib.py"]);
}

#[test]
fn a_syntax_error_is_reported_as_that_and_nothing_rests_on_it() {
    let base = [("lib.py", "def f(a):\n  pass\n"), ("use.py", "from lib import f\nf(1)\n")];
    for (text, line) in [("def f((a):\n  pass\n", 1), ("def f(a)\n  pass\n", 2), ("x = 1\n'''\ndef f(a):\n  pass\n", 2)]
    {
        assert_eq!(findings(&base, &[("lib.py", text)]), [format!("lib.py:{line} syntax")]);
    }
    let written = [("lib.py", "x = 1\n'''\ndef g(): pass\n"), ("new.py", "from lib import g\ng()\n")];
    assert_eq!(findings(&base, &written), ["lib.py:2 syntax"]);
    assert_eq!(findings(&base, &[("A.java", "class A {\n  void f() {\n}\n")]), ["A.java:2 syntax"]);
}

#[test]
fn code_that_may_be_valid_or_is_broken_on_purpose_is_no_syntax_error() {
    let written = [
        ("A.java", "future class A { void f() { a |> b; } }\n"),
        ("a.c", "void f() {\n#if A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n}\n"),
        ("parser/fixtures/open.py", "f(\n"),
        ("old.py", "g(\nx = 1\n"),
    ];
    assert_eq!(findings(&[("old.py", "g(\n")], &written), [""; 0]);
}

#[test]
fn a_definition_that_something_else_stands_in_for_is_not_missed() {
    let check = |base: &[(&str, &str)], new: &str| assert_eq!(findings(base, &[(base[0].0, new)]), [""; 0], "{new}");
    let header = ("a.h", "class A {\n  ~A();\n};\n");
    check(&[("a.cc", "#include \"a.h\"\nA::~A() {}\n"), header], "#include \"a.h\"\nA::~A() = default;\n");
    for import in ["loads", "*"] {
        let old = format!("try:\n  from fast import {import}\nexcept ImportError:\n  def loads(): pass\nloads()\n");
        check(&[("a.py", &old)], &format!("from fast import {import}\nloads()\n"));
    }
    let user = ("b.c", "#include \"a.h\"\nvoid f(void) { CHECK(1); }\n");
    check(&[("a.h", "#define CHECK(a) a\n"), user], "#include <check.h>\n");
    check(&[("a.h", "#include <check.h>\n#ifndef CHECK\n#define CHECK(a) a\n#endif\n"), user], "#include <check.h>\n");
    let user = "func f() int { return min(1, 2) }\n";
    check(
        &[("a.go", &format!("package p\nfunc min(a, b int) int {{ return a }}\n{user}"))],
        &format!("package p\n{user}"),
    );

    let classes =
        |base: &str, body: &str| format!("import click\nclass A({base}): pass\nclass B(A):\n  {body}\nB().main()\n");
    check(&[("a.py", &classes("click.Group", "def main(self): pass"))], &classes("click.Group", "pass"));
    let (old, new) = (classes("object", "def main(self): pass"), classes("object", "pass"));
    assert_eq!(findings(&[("a.py", &old)], &[("a.py", &new)]), ["a.py:5 removed"]);
}

#[test]
fn a_package_from_outside_may_replace_one_of_the_same_name() {
    let user = "package app\nimport \"m/lib/text\"\nfunc Run() {\n\ttext.Pad()\n}\n";
    let base = [("go.mod", "module m\n"), ("lib/text/pad.go", "package text\nfunc Pad() {}\n"), ("app/run.go", user)];
    let emptied = ("lib/text/pad.go", "package text\n");
    assert_eq!(findings(&base, &[emptied]), ["app/run.go:4 removed"]);
    assert_eq!(findings(&base, &[emptied, ("app/run.go", &user.replace("m/lib", "example.com/kit"))]), [""; 0]);
}

#[test]
fn a_renaming_is_resolved_once_and_links_no_unrelated_file() {
    let work_beside = |count: usize| {
        let project =
            Project::repository(&[("lib.py", "def old(): pass\n"), ("app.py", "import lib\ndef run(): lib.old()\n")]);
        (0..count).for_each(|at| project.write(&format!("other{at}.py"), "def one(): pass\ndef two(): one()\n"));
        let patch = "--- a/lib.py\n+++ b/lib.py\n@@ -1 +1 @@\n-def old(): pass\n+def new(): pass\n";
        let applied = Base::folder(project.path()).unwrap().apply(&Change::patch("renaming", patch)).unwrap();
        let (found, work) =
            Work::of([Work::TablesFilled, Work::FilesLinked], || applied.omissions(None).unwrap()).unwrap();
        assert_eq!(found.findings.len(), 1);
        work
    };
    // The tables are filled for the base and for the changed tree, and each has two files that matter.
    let [tables, linked] = work_beside(40);
    assert!(tables == 2 && (1..=4).contains(&linked), "{tables} tables, {linked} files");
    assert_eq!(work_beside(0), [tables, linked]);
}

#[test]
fn work_grows_with_the_size_of_the_change() {
    assert_linear(Work::Comparisons, 50, |count| {
        let library = |name: &str| lines(count, |at| format!("def {name}{at}(x): pass\ndef h{at}(x): pass\n"));
        let user = |arguments: &str| {
            let calls = lines(count, |at| format!("lib.f{at}({arguments})\nlib.h{at}({arguments})\n"));
            format!("import lib\n{calls}")
        };
        let untouched = lines(count, |at| format!("from lib import f{at}\ndef use{at}(): f{at}(1)\n"));
        let project = Project::repository(&[("lib.py", &library("f")), ("a.py", &user("1")), ("b.py", &untouched)]);
        let sections =
            [("lib.py", library("f"), library("g")), ("a.py", user("1"), user("1, 2"))].map(|(path, old, new)| {
                let marked =
                    |sign: char, text: &str| text.lines().map(|line| format!("{sign}{line}\n")).collect::<String>();
                let size = old.lines().count();
                format!(
                    "--- a/{path}\n+++ b/{path}\n@@ -1,{size} +1,{size} @@\n{}{}",
                    marked('-', &old),
                    marked('+', &new)
                )
            });
        let applied =
            Base::folder(project.path()).unwrap().apply(&Change::patch("renames", sections.concat())).unwrap();
        assert!(applied.omissions(None).unwrap().findings.len() >= 4 * count);
    });
}

#[test]
fn csharp_changes_that_still_compile() {
    let types = "class Cup {} class Jar {} class Id { public static implicit operator Id(string text) => null; }";
    let check = |old: &str, new: &str, code: &str, wanted: &[&str]| {
        let user = format!("class Use {{ void Run(Box box, List<Cup> cups, dynamic late) {{\n{code}\n}} }}");
        let base = [("Types.cs", types), ("Box.cs", old), ("Use.cs", &user)];
        assert_eq!(findings(&base, &[("Box.cs", new)]), wanted, "{new}");
    };
    let with = |member: &str| format!("class Box {{ public {member} }}");
    let (cup, jar, text) = (with("void Put(Cup it) {}"), with("void Put(Jar it) {}"), with("void Put(string it) {}"));
    check(&cup, &jar, "box.Put(new());", &[]);
    check(&cup, &jar, "box?.Put(new Cup());", &["Use.cs:2 call"]);
    check(&text, &with("void Put(Id it) {}"), "box.Put(\"a\");", &[]);
    check(&with("void Put(int it) {}"), &text, "box.Put(1);", &["Use.cs:2 call"]);

    let extended = |member: &str| format!("class Box {{}} static class More {{ {member} }}");
    let extension = |name: &str| extended(&format!("public static void {name}(this List<Cup> all, int size) {{}}"));
    check(&extension("Chunk"), &extended(""), "cups.Chunk(2);", &[]);
    check(&extension("Stack"), &extended(""), "cups.Stack(2);", &["Use.cs:2 removed"]);
    let block = extended("extension(Box box) { public void Put(Cup it) {} public int Size => 0; }");
    check(&with("void Put(Cup it) {} public int Size => 0;"), &block, "box.Put(null); var size = box.Size;", &[]);
}

#[test]
fn any_part_of_a_csharp_class_may_implement_a_new_method() {
    let base = [
        ("I.cs", "interface I {}"),
        ("A.cs", "partial class Whole : I {}\npartial class Half : I {}\npartial class Open : I {}"),
        ("B.cs", "partial class Whole { public void Run() {} } partial class Half {} abstract partial class Open {}"),
    ];
    assert_eq!(findings(&base, &[("I.cs", "interface I { void Run(); }")]), ["A.cs:2 implementer"]);
}
