//! Cython in the commands. Its definitions, edges and stubs are tested through the fixtures, as every language's are.

use serde_json::Value;

use crate::support::Project;

const FAST: &str = "\
# cython: boundscheck=False
cdef extern from *:
    \"\"\"
    #define SCALE 2
    \"\"\"
    int SCALE

cdef double norm(double x) noexcept nogil:
    \"\"\"The length.\"\"\"
    return <double>x * SCALE

cdef class Grid:
    def __cinit__(self, int size):
        pass

    cpdef double reach(self, int steps=1):
        return norm(steps)

cdef class Ring:
    cpdef double reach(self, int steps=1):
        return 1 / steps

def total(int a, b):
    return a
";
const HEADER: &str =
    "cdef double norm(double x) noexcept nogil\n\ncdef class Grid:\n    cpdef double reach(self, int steps=*)\n";
const APP: &str = "from kit.fast import Grid, total\n\ndef main():\n    return total(1, 2) + Grid(1).reach()\n";

fn project() -> Project {
    Project::repository(&[("kit/__init__.py", ""), ("kit/fast.pyx", FAST), ("kit/fast.pxd", HEADER), ("app.py", APP)])
}

/// Commits the files as they are, and runs the command on that commit.
fn on_commit(project: &Project, command: &str) -> Value {
    project.commit();
    project.command(&format!("{command} HEAD~1..HEAD --json")).json()
}

fn texts<'v>(rows: &'v Value, key: &str) -> Vec<&'v str> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap()).collect()
}

#[test]
fn directives_and_verbatim_c_are_code_and_other_comments_and_docstrings_are_not() {
    let project = project();
    for (old, new, is_cosmetic) in [
        ("boundscheck=False", "boundscheck=True", false),
        ("cdef extern", "#distutils : language = c++\ncdef extern", false),
        ("SCALE 2", "SCALE 3", false),
        ("noexcept nogil", "nogil", false),
        ("def total", "### {{if FAST}}\ndef total", false),
        ("def total", "# Slow in cython: see the notes.\ndef total", true),
        ("The length.", "How long it is.", true),
        ("<double>x * SCALE", "<double> x*SCALE", true),
    ] {
        let before = project.read("kit/fast.pyx");
        project.write("kit/fast.pyx", before.replacen(old, new, 1));
        assert_eq!(on_commit(&project, "oracle")["files"][0]["cosmetic"], is_cosmetic, "{new}");
    }
}

#[test]
fn a_prototype_is_no_changed_function_and_a_template_is_reported() {
    let project = project();
    project.write("kit/fast.pyx", FAST.replace("(double x)", "(float x)"));
    project.write("kit/fast.pxd", HEADER.replace("(double x)", "(float x)"));
    project.write("kit/take.pxi.in", "{{for name in names}}\ndef take_{{name}}(): pass\n{{endfor}}\n");
    let footprint = on_commit(&project, "oracle");
    assert_eq!(texts(&footprint["functions"], "id"), ["kit/fast.pyx::norm"]);
    assert_eq!(texts(&footprint["warnings"], "path"), ["kit/take.pxi.in"]);

    project.write("kit/fast.pyx", project.read("kit/fast.pyx") + "\ncdef {{name}}_t take_{{name}}():\n    pass\n");
    assert_eq!(texts(&on_commit(&project, "oracle")["warnings"], "path"), ["kit/fast.pyx"]);
}

#[test]
fn a_guide_shows_each_declaration_under_the_header_that_makes_it_valid() {
    let project = project();
    let more = "\ncdef extern from \"a.h\" nogil:\n    enum:\n        MOST = 9\n    cppclass Box:\n        int size()\n\n\
                cdef int steps(int n) except -1\ncdef int sides(int n=*)\n";
    project.write("kit/fast.pxd", format!("{HEADER}{more}"));
    let bodies = "\ncdef int steps(int n) except -1:\n    \"\"\"Counts.\"\"\"\n    return 7\n\ncdef int sides(int n=4):\n    return 7\n";
    project.write("kit/fast.pyx", format!("{FAST}{bodies}"));
    project.commit();
    let guide = project.command("guide HEAD~1..HEAD").success();
    for wanted in [
        "```cython\ncdef extern from \"a.h\" nogil:\n    cdef enum:\n        MOST\n\n    cppclass Box:\n        int size()\n",
        "# Counts.\ncdef int steps(int n) except -1\n",
        "cdef int sides(int n=4):\n    pass\n",
    ] {
        assert!(guide.contains(wanted), "{wanted}\n{guide}");
    }
}

#[test]
fn a_frame_leads_to_the_method_of_the_class_that_it_names() {
    let project = project();
    let text = "Traceback (most recent call last):\n  File \"app.py\", line 4, in main\n    return total(1, 2)\n  \
                File \"kit/fast.pyx\", line 17, in kit.fast.Ring.reach\nZeroDivisionError: float division\n";
    let places = project.pipe_in("", "locate --text - --json", text).json();
    let is_cited = |function: &&Value| texts(&function["evidence"], "kind").contains(&"frame");
    let mut cited: Vec<_> =
        places["functions"].as_array().unwrap().iter().filter(is_cited).map(|it| &it["id"]).collect();
    cited.retain(|id| *id != "app.py::main");
    assert_eq!(cited, ["kit/fast.pyx::Ring.reach"]);
}

#[test]
fn omissions_find_a_lost_import_and_nothing_that_the_build_may_supply() {
    let project = project();
    let causes = || texts(&project.command("omissions --json").json()["findings"], "cause").join(" ");
    project.write("kit/fast.pyx", FAST.replace("def total", "def sum_of"));
    assert_eq!(causes(), "kit/fast.pyx::total");

    project.remove("kit/fast.pyx");
    project.write("kit/fast.pyx.tp", FAST);
    assert_eq!(causes(), "");

    project.remove("kit/fast.pyx.tp");
    project.write("kit/fast.pyx", FAST);
    let uses = "from kit.fast import Table\nclass Fine(Grid): pass\nFine(3)\nGrid(1).generated()\n";
    project.write("app.py", format!("{APP}{uses}"));
    assert_eq!(causes(), "");
}
