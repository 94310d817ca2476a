//! Uses of names that the repository's modules and types do not have.

use crate::support::Project;

/// Each case puts its code in place of the `@@` in the first file, and expects the causes of the findings.
fn check(files: &[(&str, &str)], cases: &[(&str, &str)]) {
    let (path, template) = files[0];
    let base = template.replace("@@", "");
    let project = Project::repository(&[&[(path, base.as_str())], &files[1..]].concat());
    let mut wrong = Vec::new();
    for (code, wanted) in cases {
        project.write(path, template.replace("@@", code));
        let answer = project.command("omissions --json").json();
        let mut causes = Vec::new();
        for finding in answer["findings"].as_array().unwrap() {
            let cause = finding["cause"].as_str().unwrap();
            assert_eq!((&finding["kind"], &finding["path"]), (&"undefined".into(), &path.into()), "{code}");
            assert!(cause.starts_with(finding["wanted_in"].as_str().unwrap_or(path)), "{finding}");
            causes.push(cause);
        }
        if causes.join(", ") != *wanted {
            wrong.push(format!("{code}: {causes:?} and not {wanted}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The findings, as `path:line kind`, once `old` becomes `new` in the first file.
fn after_edit(files: &[(&str, &str)], old: &str, new: &str) -> String {
    let project = Project::repository(files);
    project.write(files[0].0, files[0].1.replace(old, new));
    let found = project.command("omissions --json").json();
    let spell = |it: &serde_json::Value| format!("{}:{} {}", it["path"], it["line"], it["kind"]).replace('"', "");
    found["findings"].as_array().unwrap().iter().map(spell).collect::<Vec<_>>().join(", ")
}

#[test]
fn python() {
    let user = "from kit import saw, lazy, starry\nfrom kit.saw import Saw, Tool, Proxy, Far\ndef work(s: Saw, t: Tool, p: Proxy, f: Far):\n    pass\n    @@\n";
    let saw = "import click\nfor GAUGE in (1, 2): pass\nclass Tool:\n    def __init__(self):\n        self.size = 1\nclass Saw(Tool):\n    def cut(self): pass\nclass Grown: pass\nimport enum\nclass Kind(enum.Enum):\n    HAND = 1\nclass Proxy:\n    def __getattr__(self, name): pass\nclass Far(click.Group): pass\n";
    check(
        &[
            ("app.py", user),
            ("kit/__init__.py", ""),
            ("kit/saw.py", saw),
            ("kit/lazy.py", "def __getattr__(name): pass\n"),
            ("kit/starry.py", "from os.path import *\n"),
            ("kit/fast.pyx", ""),
            (".gitignore", "kit/_version.py\n"),
            (
                "kit/patch.py",
                "from kit import saw\ndef patch(it, key):\n    it.patched = 1\n    setattr(saw.Grown, key, 1)\n",
            ),
        ],
        &[
            ("from kit.saw import Drill", "kit/saw.py::Drill"),
            ("from kit.drill import Drill", "kit/drill.py::drill"),
            ("saw.sharpen()", "kit/saw.py::sharpen"),
            ("s.polish()", "kit/saw.py::Saw.polish"),
            ("print(Saw().teeth)", "kit/saw.py::Saw.teeth"),
            ("from kit.saw import Kind; print(Kind.HAND.value, Kind.POWER)", "kit/saw.py::Kind.POWER"),
            ("oil(s)", "app.py::oil"),
            ("print(s.size, s.cut(), t.cut(), saw.GAUGE, saw.click, s.patched, [x for x in s.size])", ""),
            ("print(p.any, f.main(), lazy.any, starry.join, saw.Grown().any)", ""),
            ("a = b = 1; c, s.d = a, b; print(f'{c!r}')", ""),
            ("pass\nlazy import json\nprint(json)", ""),
            ("def f(mode: 'fast' = 1): pass", ""),
            ("with open('f') as s.file, open('g') as g: print(s.file)", ""),
            ("from kit import _version, order_pb2", ""),
            ("s.note = 1; print(s.note)", ""),
            ("if hasattr(s, 'teeth'): print(s.teeth)", ""),
            ("from kit import fast", ""),
            ("try:\n        from kit.saw import Drill\n    except ImportError: pass", ""),
        ],
    );
}

#[test]
fn go() {
    let user = "package main\nimport \"x.test/m/grind\"\nfunc run(o grind.Options, w grind.Wrapped, c grind.Copy) {\n\t@@\n}\n";
    let grind = "package grind\nimport \"bytes\"\ntype Options struct {\n\tCoarse bool\n}\ntype Wrapped struct {\n\tbytes.Buffer\n}\ntype Copy Options\ntype Sizes map[int]int\n";
    check(
        &[
            ("cmd/main.go", user),
            ("cmd/flags.go", "package main\nfunc parseFlags() {}\n"),
            ("go.mod", "module x.test/m\n"),
            ("grind/grind.go", grind),
            ("grind/sieve.go", "package grind\nfunc NewSieve() {}\n"),
        ],
        &[
            ("grind.FineSieve()", "grind/sieve.go::FineSieve"),
            ("o.Fine = true", "grind/grind.go::Options.Fine"),
            ("_ = grind.Options{Coarse: true, Fine: true}", "grind/grind.go::Options.Fine"),
            ("_ = []grind.Options{{Fine: true}}", "grind/grind.go::Options.Fine"),
            ("checkFlags()", "cmd/flags.go::checkFlags"),
            ("key := 1; _ = map[int]grind.Options{key: {Coarse: c.Coarse}}", ""),
            ("const small = 1; _ = grind.Sizes{small: 2}", ""),
            ("var s grind.Sizes; s.Largest()", "grind/grind.go::Sizes.Largest"),
            ("w.Reset(); parseFlags(); println(len(\"\"))", ""),
            ("outer:\n\tfor {\n\t\tbreak outer\n\t}", ""),
        ],
    );
}

#[test]
fn java() {
    let user = "package app;\nimport kit.Saw;\nimport kit.Tool;\nimport kit.Kind;\nimport kit.Bean;\nimport kit.Far;\nclass App extends Tool {\n  @@\n}\n";
    check(
        &[
            ("app/App.java", user),
            ("kit/Tool.java", "package kit;\npublic class Tool { public void use() {} }\n"),
            ("kit/Saw.java", "package kit;\npublic class Saw implements Iterable<Kind> { int teeth; }\n"),
            ("kit/Kind.java", "package kit;\npublic enum Kind { HAND }\n"),
            ("kit/Bean.java", "package kit;\nimport lombok.Data;\n@Data public class Bean { int size; }\n"),
            ("kit/Far.java", "package kit;\npublic class Far extends Thread {}\n"),
        ],
        &[
            ("int f(Saw s) { return s.teeth(); }", "kit/Saw.java::Saw.teeth"),
            ("Kind k = Kind.POWER;", "kit/Kind.java::Kind.POWER"),
            ("void f(Kind k) { switch (k) { case HAND: case POWER: } }", "kit/Kind.java::Kind.POWER"),
            ("@Override public void oil() {}", "kit/Tool.java::Tool.oil"),
            ("void f() { oil(); }", "kit/Tool.java::Tool.oil"),
            ("kit.Drill d;", "kit/Drill.java::Drill"),
            ("@Override public void use() { Kind.values(); toString(); new StringBuilder(); }", ""),
            ("void f(Bean b, Far f) { b.getSize(); f.start(); new Saw().spliterator(); java.util.List.of(); }", ""),
            ("Object o = new Thread() { @Override public void start() { interrupt(); } };", ""),
            ("kit.AutoValue_Saw s;", ""),
            ("Tool t = new Tool() { int f() { return this.g(); } int g() { return 1; } };", ""),
            ("static { for (Kind kind : Kind.values()) kind.name(); }", ""),
        ],
    );
}

#[test]
fn rust() {
    let kit = "#[derive(Clone)]\npub struct Saw { pub teeth: u8 }\npub enum Kind { Hand }\npub trait Tool { fn work(&self) {} }\n#[derive(Builder)]\npub struct Far { pub size: u8 }\n";
    check(
        &[
            ("src/app.rs", "use crate::kit::{Far, Kind, Saw, Tool};\n@@\n"),
            ("Cargo.toml", "[package]\nname = \"shop\"\n"),
            ("src/lib.rs", "mod app;\nmod kit;\nmod made;\n"),
            ("src/kit.rs", kit),
            ("src/made.rs", "make_all!();\n"),
        ],
        &[
            ("use crate::kit::Drill;", "src/kit.rs::Drill"),
            ("fn f() -> Kind { Kind::Power }", "src/kit.rs::Kind.Power"),
            ("fn f(s: &Saw) -> u8 { s.teeth() }", "src/kit.rs::Saw.teeth"),
            ("fn f(f: Far) -> u8 { f.width }", "src/kit.rs::Far.width"),
            ("fn f(width: u8) -> Saw { Saw { teeth: 1, width } }", "src/kit.rs::Saw.width"),
            ("impl Tool for Saw { fn rest(&self) {} }", "src/kit.rs::Tool.rest"),
            ("fn f(s: Saw) -> Saw { s }\nfn g(s: Saw) { s.clone(); Far::builder(); crate::made::any(); }", ""),
            ("fn f<I: Iterator<Item: Copy>>(g: fn(this: u8)) { const MOST: u8 = 1; g(MOST); }", ""),
            ("use crate::kit::FarBuilder;", ""),
            ("struct Own(Saw);\nimpl Own { fn f(self) -> u8 { let saw = self\n    .0;\n saw.teeth } }", ""),
            (
                "struct Flags(u8);\nbitflags! { impl Flags: u8 { const ON = 1; } }\nconst X: Flags = Flags::ON;\nfn f(a: Flags) { a.bits(); }",
                "",
            ),
            ("struct Own;\nimpl Own { getters!(); fn f(&self) { self.size(); } }", ""),
            ("use outside::Pipe;\nfn f(s: Saw) { s.pipe(); }", ""),
        ],
    );
}

#[test]
fn typescript() {
    let saw = "export class Saw { constructor(public teeth: number) {} }\nexport enum Kind { Hand }\nexport interface Bag { [key: string]: number }\nexport const { left, right } = pair();\nexport const Maker = freeze({ make() {} });\n";
    check(
        &[
            ("app.ts", "import { Saw, Kind, Bag, Maker } from './kit';\n@@\n"),
            ("kit/index.ts", "export * from './saw';\nexport * from './drill';\n"),
            ("kit/saw.ts", saw),
            ("kit/drill.ts", "export class Drill {}\n"),
            (
                "more.d.ts",
                "declare module './kit/saw' {\n  interface Saw { oil(): void }\n  export const extra: number;\n}\n",
            ),
            ("far.ts", "export * from 'outside';\n"),
        ],
        &[
            ("import { Glue } from './kit';", "kit/index.ts::Glue"),
            ("import { PowerDrill } from './kit';", "kit/drill.ts::PowerDrill"),
            ("function f(s: Saw) { s.cut(); }", "kit/saw.ts::Saw.cut"),
            ("const k = Kind.Power;", "kit/saw.ts::Kind.Power"),
            ("Maker.copy();", "kit/saw.ts::Maker.copy"),
            ("export { gone };", "app.ts::gone"),
            ("import { left } from './kit';\nimport { any } from './far';", ""),
            ("import { extra } from './kit';\nfunction f(s: Saw) { s.oil(); }", ""),
            ("function f(s: Saw, b: Bag) { return s.teeth + b.any; }", ""),
            ("function f(s: Saw) {\n  // @ts-expect-error\n  s.cut();\n}", ""),
        ],
    );
}

#[test]
fn scala_csharp_c_and_php() {
    check(
        &[
            ("A.scala", "package a\nclass A { def f(s: Saw) = { @@ } }\n"),
            ("Saw.scala", "package a\ncase class Saw(teeth: Int)\n"),
        ],
        &[("s.cut()", "Saw.scala::Saw.cut"), ("s.copy(s.teeth)", "")],
    );
    let kit = "class Saw {}\npartial class Part {}\nstatic class More { public static void Oil(this Saw s) {} }\n";
    check(
        &[("A.cs", "class A { void F(Saw s, Part p) { @@ } }\n"), ("Saw.cs", kit)],
        &[("s.Cut();", "Saw.cs::Saw.Cut"), ("s.Oil(); s.ToString(); p.Made(); typeof(Saw).GetMethods();", "")],
    );
    let header = "#define FIELDS int more;\nstruct saw { int teeth; };\nstruct far {\n  FIELDS\n};\n";
    check(
        &[("a.c", "#include \"saw.h\"\nvoid f(struct saw *s, struct far *g) { @@ }\n"), ("saw.h", header)],
        &[("s->width = 1;", "saw.h::saw.width"), ("s->teeth = g->more;", "")],
    );
    let kit = "<?php\nclass Saw {}\nclass Proxy { function __call($name, $all) {} }\n";
    check(
        &[("a.php", "<?php\nfunction f(Saw $s, Proxy $p) { @@ }\n"), ("Saw.php", kit)],
        &[("$s->cut();", "Saw.php::Saw.cut"), ("$p->any(); \\strlen(new \\Exception());", "")],
    );
}

#[test]
fn a_package_that_lacks_names_at_the_base_is_taken_to_be_generated() {
    let user = "package m\nfunc f() {\n\tgenerated()\n\t@@\n}\n";
    check(&[("a.go", user), ("go.mod", "module x.test/m\n")], &[("alsoGenerated()", "")]);
    let directive = "package m\n//go:generate mockgen\nfunc f() {\n\t@@\n}\n";
    check(&[("a.go", directive), ("go.mod", "module x.test/m\n")], &[("NewMock()", "")]);
}

#[test]
fn a_removed_field_is_still_used() {
    let user = "package m\nfunc f(o Options) {\n\to.Coarse = true\n\t_ = Options{Coarse: true}\n}\n";
    let files = [("a.go", "package m\ntype Options struct {\n\tCoarse bool\n}\n"), ("b.go", user)];
    assert_eq!(after_edit(&files, "Coarse", "Grade"), "b.go:3 removed, b.go:4 removed");
    let class = "class Saw:\n    def __init__(self):\n        self.teeth = 1\n";
    let files = [("saw.py", class), ("use.py", "from saw import Saw\nprint(Saw().teeth)\n")];
    assert_eq!(after_edit(&files, "teeth", "size"), "use.py:2 removed");
}

#[test]
fn an_export_outlives_its_definition() {
    let python = [("saw.py", "__all__ = ['Saw']\nclass Saw: pass\n")];
    assert_eq!(after_edit(&python, "class Saw", "class HandSaw"), "saw.py:1 removed");
    assert_eq!(after_edit(&python, "class Saw: pass", "from outside import Saw"), "");
    let typescript = [("saw.ts", "function cut() {}\nexport { cut };\n")];
    assert_eq!(after_edit(&typescript, "function cut", "function trim"), "saw.ts:2 removed");
    let rust = [("src/saw.rs", "pub struct Saw;\n"), ("src/lib.rs", "mod saw;\npub use saw::Saw;\n")];
    assert_eq!(after_edit(&rust, "Saw", "HandSaw"), "src/lib.rs:2 removed");
}

#[test]
fn a_folder_in_another_language_that_nothing_uses_may_be_broken() {
    let tool = ("src/lib.rs", "fn a() {}\nfn b() {}\nfn c() {}\nfn d() {}\nfn e() {}\nfn f() {}\n");
    let sample = ("truth/first/main.py", "print(1)\n");
    assert_eq!(after_edit(&[sample, tool], "1", "unfinished"), "");
    assert_eq!(after_edit(&[sample, tool], "(1)", "(1"), "");
    let found = "truth/first/main.py:1 undefined";
    assert_eq!(after_edit(&[sample], "1", "unfinished"), found);
    assert_eq!(after_edit(&[sample, tool, ("run.py", "import truth.first.main\n")], "1", "unfinished"), found);
}

#[test]
fn a_test_that_refers_to_no_other_file_may_be_broken() {
    let library = ("kit.py", "def cut(): pass\n");
    assert_eq!(after_edit(&[("tests/bad_name.py", "print(1)\n"), library], "1", "unknown"), "");
    let test = ("tests/test_kit.py", "import kit\nprint(1)\n");
    assert_eq!(after_edit(&[test, library], "1", "unknown"), "tests/test_kit.py:2 undefined");
}
