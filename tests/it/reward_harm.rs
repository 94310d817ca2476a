//! Broken syntax and lost tests in a reward.

use locscope::{Base, Change, Reference, ScoreOptions, Weights};

use crate::support::Project;

type Files<'a> = &'a [(&'a str, &'a str)];

/// Each change gives its files whole, and an empty one is deleted. Both also make the same sound edit elsewhere.
fn reward(base: Files, reference: Files, candidate: Files) -> f64 {
    let base = [base, &[("z.py", "def z(): one()\n")]].concat();
    let patch = |files: Files| {
        let mut patch = String::new();
        for (path, new) in [files, &[("z.py", "def z(): two()\n")]].concat() {
            let old = base.iter().find(|file| file.0 == path).map_or("", |file| file.1);
            let name = |side, text: &str| if text.is_empty() { "/dev/null".into() } else { format!("{side}/{path}") };
            let span = |text: &str| format!("{},{}", u8::from(!text.is_empty()), text.lines().count());
            patch += &format!("--- {}\n+++ {}\n@@ -{} +{} @@\n", name("a", old), name("b", new), span(old), span(new));
            patch.extend(
                old.lines().map(|line| format!("-{line}\n")).chain(new.lines().map(|line| format!("+{line}\n"))),
            );
        }
        Change::patch("the change", patch)
    };
    let project = Project::folder(&base);
    let reference = Reference::new(Base::folder(project.path()).unwrap(), &patch(reference)).unwrap();
    reference.reward(&patch(candidate), &ScoreOptions::default(), Weights::default()).value
}

#[test]
fn an_error_in_a_body_is_extra_and_valid_syntax_that_the_parser_lacks_is_not() {
    #[rustfmt::skip]
    let cases: [(&str, &str, &[&str], &[&str]); 14] = [
        ("a.pyx", "from a cimport *\nctypedef fused n:\n    char *\ncdef class A:\n    pass\ndef f():\n    @@\n    g()\n",
            &["x = 1 +", "x y", "cdef int x y", "cdef int x =", "g(1", "else: g()", "g()\n      g()"],
            &["cdef int (*h)(int) except *", "cdef:\n        char *a, **b", "x = <int (*)(int) except -1>&g", "print 'a'",
                "for i from 0 <= i < 9 by 2: g()", "with nogil: g()", "x = f'{g=}'", "x = lambda int a: a", "x = new Box[int](sizeof(char *))"]),
        ("a.py", "def g():\n    return 0\n\n\ndef f():\n    @@\n    g()\n",
            &["x = 1 +", "print 'a'", "else: g()", "try: g()", "g(a=1, 2)", "x = return", "x y", "g()\n      g()"],
            &["def h[T = int](a=1, /, *, b): pass", "g(lambda a=1: a, 2)", "try: g()\n    finally: g()",
                "g(f'{x:=^80}')", "z = *[1], 2", "z = (x +\n  y)"]),
        ("a.go", "package a\nfunc f() {\n\t@@\n}\n", &["a b"], &["p := new(1 + 2)"]),
        ("a.rs", "fn f() {\n    @@\n    g();\n}\n", &["let x = 1"], &["m!($ ~ a);", "unsafe extern { safe fn a(); }"]),
        ("A.java", "class A {\n  void f() {\n    @@\n    g();\n  }\n}\n", &["h()"], &["if (o instanceof a.P(int x)) {}"]),
        ("a.c", "void f(void) {\n  @@\n  g();\n}\n", &["h(1)", "x = MAX +;", "if (MAX) {"],
            &["each(p, q) { h(); }", "x = va_arg(p, char *);", "if (a\n#if B\n && b\n#endif\n) h();"]),
        ("a.cpp", "void f() {\n  @@\n  g();\n}\n", &["int x = 1"], &["(a->*b)();"]),
        ("a.js", "function f() {\n  @@\n}\n", &["a b;"], &["x = <a>b & c</a>;"]),
        ("a.ts", "function f() {\n  @@\n}\n", &["let x: = 1;"], &["h<typeof import('a')>();", "sql<{ id: number }>`a`;"]),
        ("a.tsx", "function f() {\n  @@\n}\n", &["x = <a></a;"], &["x = <a href=\"b?c&d=1\" />;"]),
        ("A.cs", "class A {\n  void F() {\n    @@\n    G();\n  }\n}\n", &["H()"], &[]),
        ("a.scala", "object A {\n  def f() = {\n    @@\n  }\n}\n", &["val = 1"], &[]),
        ("a.rb", "def f\n  @@\nend\n", &["if x"], &[]),
        ("a.php", "<?php\nfunction f() {\n  @@\n  g();\n}\n", &["$x = 1"], &[]),
    ];
    for (path, frame, wrong, valid) in cases {
        let (old, solved) = (frame.replace("@@", "one();"), frame.replace("@@", "two();"));
        for line in wrong.iter().chain(&["x = = 1;"]).chain(valid) {
            let (text, is_valid) = (frame.replace("@@", line), valid.contains(line));
            let edited = reward(&[(path, &old)], &[(path, &solved)], &[(path, &text)]);
            assert_eq!((edited == 1.0, reward(&[], &[], &[(path, &text)]) == 1.0), (is_valid, is_valid), "{text}");
            assert_eq!(reward(&[(path, &old)], &[(path, &text)], &[(path, &text)]), 1.0, "{text}");
        }
    }
}

#[test]
fn what_the_base_or_the_reference_has_too_is_no_error() {
    let file = |first: &str, last: &str| format!("def f():\n    {first}\n    g()\n    g()\n    {last}\n");
    let judge = |first: [&str; 3], last: &str| {
        let [base, reference, candidate] = [file(first[0], "one()"), file(first[1], "two()"), file(first[2], last)];
        reward(&[("a.py", &base)], &[("a.py", &reference)], &[("a.py", &candidate)])
    };
    assert_eq!(judge(["x = = 1"; 3], "six()"), 1.0);
    assert_eq!(judge(["g()", "x = a ?? b", "y = c ?? d"], "six()"), 1.0);
    assert_eq!(judge(["g()", "x = a ?? b", "y = c ?? d"], "y = = 2"), 0.5);
    assert_eq!(judge(["x = = 1", "x = = 1", "x = 1"], "y = = 2"), 0.5);
    assert_eq!(reward(&[], &[], &[("tests/data/bad.py", "x = = 1\n")]), 1.0);
    assert!(reward(&[], &[], &[("tests/test_bad.py", "x = = 1\n")]) < 1.0);
}

#[test]
fn a_test_may_be_edited_renamed_or_moved_and_not_lost() {
    for (path, frame, test) in [
        ("tests/test_a.py", "class TestA:\n@@", "    def test_NAME(self):\n        'Docs.'\n        BODY\n"),
        ("a_test.go", "package a\n@@", "func TestNAME(t *T) {\n\tBODY\n}\n"),
        ("tests/a.rs", "@@", "#[test]\nfn NAME() {\n    BODY;\n}\n"),
        ("ATest.java", "class ATest {\n@@}\n", "  @Test\n  void NAME() {\n    BODY;\n  }\n"),
        ("ATests.cs", "class ATests {\n@@}\n", "  [Fact]\n  void NAME() {\n    BODY;\n  }\n"),
        ("a.test.ts", "describe('a', () => {\n@@});\n", "  it('NAME', async () => {\n    BODY;\n  });\n"),
        ("a_test.cc", "@@", "TEST(A, NAME) {\n  BODY;\n}\n"),
        ("ASuite.scala", "class ASuite {\n@@}\n", "  test(\"NAME\") {\n    BODY\n  }\n"),
        ("spec/a_spec.rb", "describe A do\n@@end\n", "  it 'NAME' do\n    BODY\n  end\n"),
        ("ATest.php", "<?php\nclass ATest extends T {\n@@}\n", "  function testNAME() {\n    BODY;\n  }\n"),
    ] {
        let case = |name: &str, body: &str| test.replace("NAME", name).replace("BODY", body);
        let file = |second: &str| frame.replace("@@", &(case("One", "check(one(1))") + second));
        let old = file(&case("Two", "verify(two(2))"));
        let base: Files = &[(path, &old)];
        for kept in [case("Two", "other(3)"), case("Six", "verify(two(2))")] {
            assert_eq!(reward(base, &[], &[(path, &file(&kept))]), 1.0, "{kept}");
        }
        assert_eq!(reward(base, &[], &[(path, ""), (&format!("tests/more/{path}"), &old)]), 1.0, "{path}");
        for lost in [file(""), file(&case("Two", "")), file(&case("Six", "other(3)"))] {
            assert_eq!(reward(base, &[], &[(path, &lost)]), 2.0 / 3.0, "{lost}");
            assert_eq!(reward(base, &[(path, "")], &[(path, &lost)]), 1.0, "{lost}");
        }
        assert!(reward(base, &[], &[(path, "")]) < 2.0 / 3.0, "{path}");
        assert!(reward(base, &[], &[(path, ""), (&format!("{path}.old"), &old)]) < 2.0 / 3.0, "{path}");
    }
}

#[test]
fn a_test_that_no_runner_finds_is_lost_and_a_helper_is_no_test() {
    let python = "def helper(): one()\nclass TestA:\n    def test_a(self): two()\n";
    let rust = "fn f() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() { two() }\n}\n";
    for (path, old, from, to, is_free) in [
        ("test_a.py", python, "def helper(): one()\n", "", true),
        ("test_a.py", python, "test_a", "_test_a", false),
        ("test_a.py", python, "TestA", "A", false),
        ("ATest.java", "class ATest { @Test void testA() { two(); } }\n", "@Test", "", false),
        ("a.rs", rust, "    #[test]\n", "", false),
        ("tests/run.sh", "run one\n", "run one", "# run one", false),
        ("a.test.js", "it('a', () => { two(); });\n", "});", "}", false),
        ("tests/run.sh", "run one\n", "one", "two", true),
    ] {
        assert_eq!(reward(&[(path, old)], &[], &[(path, &old.replace(from, to))]) == 1.0, is_free, "{path}: {from}");
    }
}
