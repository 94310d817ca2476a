use crate::support::Project;

/// The findings, as `path:line kind`, once `old` becomes `new` in the first file.
fn findings(files: &[(&str, &str)], old: &str, new: &str) -> String {
    let project = Project::repository(files);
    assert!(files[0].1.contains(old), "{old}");
    project.write(files[0].0, files[0].1.replace(old, new));
    let found = project.command("omissions --json").json();
    let spell = |it: &serde_json::Value| format!("{}:{} {}", it["path"], it["line"], it["kind"]).replace('"', "");
    found["findings"].as_array().unwrap().iter().map(spell).collect::<Vec<_>>().join(", ")
}

fn check(files: &[(&str, &str)], cases: &[(&str, &str, &str)]) {
    cases.iter().for_each(|(old, new, wanted)| assert_eq!(findings(files, old, new), *wanted, "{old} to {new}"));
}

#[test]
fn python() {
    let library = "from abc import abstractmethod\ndef f(a, b=1): pass\nclass Base:\n  def run(self): pass\n";
    let user = "from lib import f, Base\ndef g():\n  f(1, b=2)\n  f(*g())\n  f()\nclass Sub(Base): pass\n";
    check(
        &[("lib.py", library), ("use.py", user)],
        &[
            ("def f(", "def h(", "use.py:1 removed, use.py:3 removed, use.py:4 removed, use.py:5 removed"),
            ("def f(a, b=1): pass", "from os import getcwd as f", ""),
            ("b=1", "c=1", "use.py:3 call"),
            ("b=1", "b=1, c=2", ""),
            ("a, b=1", "a, z, b", "use.py:3 call"),
            ("  def run", "  @abstractmethod\n  def run", "use.py:6 implementer"),
        ],
    );
}

#[test]
fn a_call_that_is_edited_and_keeps_a_removed_name_is_found() {
    let library = "def old(n): pass\ndef g():\n  old(1)\n";
    check(&[("a.py", library)], &[(library, "def new(n): pass\ndef g():\n  old(2)\n", "a.py:3 removed")]);
}

#[test]
fn java() {
    let shape = "interface Shape {\n  int area(int unit);\n}\n";
    let others = "abstract class Flat implements Shape {}\nclass Box extends Flat {\n  @Override public int area(int unit) { return 1; }\n  int twice(Shape s) { return s.area(2); }\n}\n";
    check(
        &[("Shape.java", shape), ("Box.java", others)],
        &[
            ("unit);", "unit);\n  int sides();", "Box.java:2 implementer"),
            ("unit);", "unit);\n  default int sides() { return 0; }", ""),
            ("int unit", "int unit, int more", "Box.java:3 implementer, Box.java:4 call"),
            ("int unit", "int scale", ""),
            ("unit);", "unit);\n  int area(String unit);", "Box.java:2 implementer"),
            ("unit);", "unit);\n  String toString();", ""),
            ("  int area(int unit);\n", "", "Box.java:3 implementer, Box.java:4 removed"),
        ],
    );
}

#[test]
fn java_constructors_and_types() {
    let user = "class B {\n  String name;\n  Object f() { return new A(name); }\n}\nclass Name {}\n";
    let cases = [
        ("String s", "String s, int n", "B.java:3 call"),
        ("String", "Name", "B.java:3 call"),
        ("String", "Object", ""),
    ];
    check(&[("A.java", "class A { A(String s) {} }\n"), ("B.java", user)], &cases);
}

#[test]
fn go() {
    let library = "package p\ntype Shape interface {\n\tArea() int\n}\nfunc F(a int) {}\n";
    let user = "package p\ntype Box struct{}\nfunc (b Box) Area() int { F(1); return 1 }\ntype Outer struct{ Shape }\n";
    check(
        &[("a.go", library), ("b.go", user)],
        &[
            ("Area() int", "Area() int\n\tSides() int", "b.go:2 implementer"),
            ("Area() int", "Area() float64", "b.go:3 implementer"),
            ("a int", "a, b int", "b.go:3 call"),
            ("a int", "a int, more ...int", ""),
        ],
    );
}

#[test]
fn rust() {
    let library = "mod user;\npub trait Shape { fn area(&self) -> u8; }\ntrait Solid: Shape {}\nimpl Solid for A {}\npub struct A;\nimpl A { pub fn m(&self, n: u8) {} }\n";
    let user = "use crate::{A, Shape};\nstruct B;\nimpl Shape for B { fn area(&self) -> u8 { 1 } }\nfn f(a: A) {\n  a.m(1);\n  A::m(&a, 1);\n}\n";
    check(
        &[("src/lib.rs", library), ("src/user.rs", user), ("Cargo.toml", "[package]\nname = \"a\"\n")],
        &[
            ("u8; }", "u8; fn sides(); }", "src/user.rs:3 implementer"),
            ("n: u8", "n: u8, k: u8", "src/user.rs:5 call, src/user.rs:6 call"),
            ("n: u8", "n: u16", ""),
            ("{ fn area", "{ async fn area", "src/user.rs:3 implementer"),
        ],
    );
}

#[test]
fn c() {
    let (code, header) = ("#include \"a.h\"\nint f(int n) { return n; }\n", "int f(int);\n");
    let user = ("b.c", "#include \"a.h\"\nint g(void) { return f(1); }\n");
    check(
        &[("a.c", code), ("a.h", header), user],
        &[
            ("int n", "int n, int k", "a.h:1 prototype, b.c:2 call"),
            ("int n", "char *n", "a.h:1 prototype"),
            ("int n", "const int m", ""),
            ("int n", "unsigned int n", "a.h:1 prototype"),
            ("int f(int n)", "typedef int id;\nint f(id n)", ""),
            ("int f(int n) { return n; }", "", "a.h:1 prototype"),
        ],
    );
    check(&[("a.h", header), ("a.c", code)], &[("(int)", "(long)", "a.c:2 prototype")]);
}

#[test]
fn findings_fail_the_command_only_when_asked_and_a_deleted_file_counts() {
    let project = Project::repository(&[("a.ts", "export const n = 1;\n"), ("b.ts", "import './a';\n")]);
    project.remove("a.ts");
    assert!(project.command("omissions").success().contains("b.ts:1: imports `a.ts`, which the change removes\n"));
    project.commit();
    assert_eq!(project.command("omissions HEAD~..HEAD --check").code, 1);
}

#[test]
fn ruby() {
    let library = "class A\n  def f(n); end\n  def g(a: 1, b: 2); end\n  def to_s; end\nend\n";
    let user = "require_relative 'a'\nA.new.f(1)\nA.new.g a: 1, b: 2\nA.new.to_s\n";
    check(
        &[("a.rb", library), ("b.rb", user)],
        &[
            ("f(n)", "f(n, m)", "b.rb:2 call"),
            ("f(n)", "h(n)", "b.rb:2 removed"),
            ("def f(n); end", "matcher :f", ""),
            ("def f(n); end", "def method_missing(*); end", ""),
            ("a: 1, b: 2", "options", ""),
            ("def to_s; end", "", ""),
        ],
    );
}

#[test]
fn php() {
    let library = "<?php\ninterface Shape {\n  function area($unit);\n}\nfunction f($a) {}\nclass Spare {}\n";
    let user = "<?php\nuse Spare; class Box implements Shape {\n  function area($unit) { f(1); }\n}\n";
    check(
        &[("a.php", library), ("b.php", user)],
        &[
            ("f($a)", "f($a, $b)", "b.php:3 call"),
            ("f($a)", "f()", ""),
            ("class Spare {}", "", ""),
            ("f($a)", "g($a)", "b.php:3 removed"),
            ("$unit)", "$unit, $more = 1)", "b.php:3 implementer"),
            ("$unit);", "$unit);\n  function sides();", "b.php:2 implementer"),
        ],
    );
}

#[test]
fn a_removed_name_is_excused_only_by_what_gives_it_a_meaning() {
    let (library, user) = ("def old(): pass\n", "import lib\nlib.old()\n");
    check(
        &[("lib.py", library), ("use.py", user)],
        &[(library, "NOTE = 'the old way'\nprint(NOTE, old=1)\n", "use.py:2 removed"), (library, "import old\n", "")],
    );
    let code = "fn old() {}\nfn run() { old() }\n";
    check(
        &[("lib.rs", code)],
        &[("fn old() {}", "getters!(old);", ""), ("fn old() {}", "fn new() { let old = 1; }", "lib.rs:2 removed")],
    );
}

#[test]
fn methods_are_required_through_embedded_and_inherited_interfaces() {
    let code = "package p\ntype Store interface {\n\tSave()\n}\ntype Syncer interface{ Sync() }\ntype Disk struct{}\nfunc (Disk) Save() {}\n";
    check(&[("a.go", code)], &[("\tSave()\n", "\tSave(); Syncer\n", "a.go:6 implementer")]);
    let others = "interface Syncer { void sync(); }\nclass Disk implements Store {}\n";
    check(
        &[("Store.java", "interface Store {}\n"), ("Disk.java", others)],
        &[("Store {", "Store extends Syncer {", "Disk.java:2 implementer")],
    );
}

#[test]
fn a_type_that_supplies_part_of_an_interface_need_not_supply_more() {
    let code = "package p\ntype Store interface {\n\tSave()\n\tLoad()\n}\ntype Base struct{}\nfunc (*Base) Save() {}\ntype Disk struct{ *Base }\nfunc (*Disk) Load() {}\n";
    check(&[("a.go", code)], &[("\tSave()\n", "\tSave(); Wipe()\n", "a.go:8 implementer")]);
}

#[test]
fn a_comparison_in_a_default_is_no_bracket() {
    let files =
        [("lib.py", "def f(a, b=1 < 2, c=3 > 4): pass\n"), ("use.py", "from lib import f\nf(1, 2, 3)\nf(1, c=2)\n")];
    check(
        &files,
        &[(", c=3 > 4", "", "use.py:2 call, use.py:3 call"), ("c=3 > 4", "c=3 > 4, d=min<max, e=max>min", "")],
    );
}

#[test]
fn an_unedited_argument_is_taken_to_have_the_old_type() {
    let library =
        "class Till {\n  Coin coin() { return null; }\n  void pay(Coin it) {}\n  void all(List<Coin> it) {}\n}\n";
    let user = "class Coin {} class Note {} class Shop {\n  Till till; List<Coin> coins;\n  void run() { till.pay(till.coin()); }\n  void more() { till.all(coins); }\n  void none() { till.all(emptyList()); till.pay(null); }\n}\n";
    check(
        &[("Till.java", library), ("Shop.java", user)],
        &[
            ("pay(Coin", "pay(Note", "Shop.java:3 call"),
            ("pay(Coin", "pay(String", "Shop.java:3 call"),
            ("pay(Coin", "pay(Object", ""),
            ("Coin coin() { return null; }\n  void pay(Coin", "Note coin() { return null; }\n  void pay(Note", ""),
            ("List<Coin>", "List<Note>", "Shop.java:4 call"),
            ("List<Coin>", "Collection<Coin>", ""),
        ],
    );
}

#[test]
fn an_argument_that_is_edited_on_a_later_line_is_not_judged_by_its_old_type() {
    let code = "struct A { n: u8 }\nstruct B { n: u8 }\nstruct S { b: B, a: A }\nfn take(it: &A) {}\nfn run(s: &S) {\n    take(\n        &s.a,\n    );\n}\n";
    let mended = code.replace("it: &A", "it: &B").replace("&s.a", "&s.b");
    check(&[("lib.rs", code)], &[("it: &A", "it: &B", "lib.rs:6 call"), (code, &mended, "")]);
}
