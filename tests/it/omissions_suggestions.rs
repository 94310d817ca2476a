//! What `omissions` suggests, and the floors for how often it is right.

use serde_json::Value;

use crate::support::Project;

const UNITS: [&str; 5] = ["Cubit", "League", "Fathom", "Furlong", "Barleycorn"];

/// For each language: its extension, a file that defines functions, one of those, a file that calls them, and one call.
/// `@` stands for the lines of a file, and `#` for a unit's name.
const LANGUAGES: [[&str; 5]; 12] = [
    ["py", "@", "def from#(n):\n    return n\n", "from core import units\ndef run():\n@", "    units.from#(1)\n"],
    [
        "java",
        "package core;\npublic class units {\n@}\n",
        "  public static int from#(int n) { return n; }\n",
        "package app;\nimport core.units;\nclass Run {\n  void run() {\n@  }\n}\n",
        "    units.from#(1);\n",
    ],
    [
        "scala",
        "package core\nobject units {\n@}\n",
        "  def from#(n: Int): Int = n\n",
        "package app\nimport core.units\nobject Run {\n  def run(): Unit = {\n@  }\n}\n",
        "    units.from#(1)\n",
    ],
    [
        "cs",
        "namespace Core;\npublic static class units {\n@}\n",
        "  public static int From#(int n) => n;\n",
        "using Core;\nclass Run {\n  void Go() {\n@  }\n}\n",
        "    units.From#(1);\n",
    ],
    [
        "go",
        "package core\n@",
        "func From#(n int) int { return n }\n",
        "package app\nimport \"lengths/core\"\nfunc init() {\n@}\n",
        "\tcore.From#(1)\n",
    ],
    [
        "rs",
        "@",
        "pub fn from#(n: u8) -> u8 { n }\n",
        "use crate::core::units;\nfn run() {\n@}\n",
        "    units::from#(1);\n",
    ],
    [
        "ts",
        "@",
        "export function from#(n: number) { return n }\n",
        "import * as units from '../core/units'\nexport function run() {\n@}\n",
        "  units.from#(1)\n",
    ],
    [
        "js",
        "@",
        "export function from#(n) { return n }\n",
        "import * as units from '../core/units.js'\nexport function run() {\n@}\n",
        "  units.from#(1)\n",
    ],
    ["c", "@", "int from#(int n) { return n; }\n", "static void run(void) {\n@}\n", "  from#(1);\n"],
    [
        "cpp",
        "namespace units {\n@}\n",
        "int from#(int n) { return n; }\n",
        "static void run() {\n@}\n",
        "  units::from#(1);\n",
    ],
    ["rb", "module Units\n@end\n", "  def self.from#(n)\n    n\n  end\n", "def run\n@end\n", "  Units.from#(1)\n"],
    [
        "php",
        "<?php\nclass Units {\n@}\n",
        "  static function from#($n) { return $n; }\n",
        "<?php\nfunction run() {\n@}\n",
        "  Units::from#(1);\n",
    ],
];

type Files = Vec<(String, String)>;

fn listing(frame: &str, line: &str, names: &[&str]) -> String {
    frame.replace('@', &names.iter().map(|name| line.replace('#', name)).collect::<String>())
}

/// A library of units, a program that calls them all, and one that calls a single one.
fn library([extension, definitions, definition, calls, call]: [&str; 5], units: &[&str]) -> Files {
    vec![
        (format!("core/units.{extension}"), listing(definitions, definition, units)),
        (format!("app/all.{extension}"), listing(calls, call, units)),
        (format!("web/banner.{extension}"), listing(calls, call, &units[..1])),
        ("go.mod".to_owned(), "module lengths\n".to_owned()),
    ]
}

/// What is said once the `edits` are written over the `base`.
fn omissions(base: &[(impl AsRef<str>, impl AsRef<str>)], edits: &[(impl AsRef<str>, impl AsRef<str>)]) -> Value {
    let project = Project::repository(&Vec::from_iter(base.iter().map(|(path, text)| (path.as_ref(), text.as_ref()))));
    edits.iter().for_each(|(path, text)| project.write(path.as_ref(), text.as_ref()));
    project.command("omissions --json").json()
}

/// The files that are to be edited, by the findings and the suggestions.
fn named(answer: &Value) -> Vec<&str> {
    let rows = ["findings", "suggestions"].into_iter().flat_map(|key| answer[key].as_array().unwrap());
    let mut paths: Vec<_> = rows.map(|row| row["wanted_in"].as_str().or(row["path"].as_str()).unwrap()).collect();
    paths.dedup();
    paths
}

/// Each suggestion as `path:line kind`.
fn suggested(base: &[(&str, &str)], edits: &[(&str, &str)]) -> String {
    let spell = |it: &Value| format!("{}:{} {}", it["path"], it["line"], it["kind"]).replace('"', "");
    omissions(base, edits)["suggestions"].as_array().unwrap().iter().map(spell).collect::<Vec<_>>().join(", ")
}

#[test]
fn in_every_language_a_half_of_a_change_is_told_of_the_other_and_the_whole_is_left_alone() {
    let (mut caught, mut right, mut all) = (0, 0, 0);
    for language in LANGUAGES {
        let (base, whole) = (library(language, &UNITS), library(language, &[&UNITS[..], &["Parsec"]].concat()));
        assert_eq!(named(&omissions(&base, &whole)), [""; 0], "{}", language[0]);
        assert_eq!(named(&omissions(&base, &whole[..1])), [&whole[1].0], "{}", language[0]);
        let answer = omissions(&base, &whole[1..]);
        let hits = named(&answer).iter().filter(|&&path| path == whole[0].0).count();
        (caught, right, all) = (caught + hits.min(1), right + hits, all + named(&answer).len());
    }
    // These floors are for the half that calls what was never defined.
    assert!(caught >= 11 && 10 * right >= 9 * all, "{caught} are caught, and {right} of {all} files are right");
}

#[test]
fn every_fitted_weight_belongs_to_a_signal() {
    let project = Project::repository(&[("a.py", "def one(): pass\n"), ("b.py", "def two(): pass\n")]);
    project.write("a.py", "def one(): return 1\n");
    let signals = project.command("omissions --signals --json").json()["trials"]["b.py"].take();
    let fitted: toml::Table = include_str!("../../src/analysis/omissions/suggestions.toml").parse().unwrap();
    for table in [&fitted["with_history"]["weights"], &fitted["without_history"]["weights"], &fitted["rules"]] {
        table.as_table().unwrap().keys().for_each(|name| assert!(signals.get(name).is_some(), "{name}"));
    }
}

#[test]
fn a_list_in_any_kind_of_file_is_suggested_where_it_lacks_a_new_entry() {
    let code = |units: &[&str]| listing("SIZES = {\n@}\n", "    'in_#': 1,\n", units).to_lowercase();
    let (before, after) = (code(&UNITS), code(&[&UNITS[..], &["Parsec"]].concat()));
    for (path, frame, line) in [
        ("docs/units.md", "# Units\n@", "- `in-#`\n"),
        ("schema/units.json", "{\"enum\": [\n@]}\n", "  \"in#\",\n"),
        ("parser/units.g4", "unit:\n@;\n", "  | IN_#\n"),
    ] {
        let list = listing(frame, line, &UNITS);
        let base = [("core/sizes.py", &*before), (path, &list), ("docs/start.md", "Try `in_cubit`.\n")];
        assert_eq!(suggested(&base, &[("core/sizes.py", &after)]), format!("{path}:6 siblings"));
        let longer = list.clone() + &line.replace('#', "Parsec");
        assert_eq!(suggested(&base, &[("core/sizes.py", &after), (path, &longer)]), "");
    }
}

#[test]
fn a_new_file_that_nothing_uses_is_sent_to_where_those_beside_it_are_used() {
    let file = |unit: &str| (format!("src/units/{unit}.ts"), format!("export class {unit} {{}}\n"));
    let mut base = UNITS.map(file).to_vec();
    base.push(("src/index.ts".to_owned(), listing("@", "export * from './units/#'\n", &UNITS)));
    let answer = omissions(&base, &[file("Parsec")]);
    assert_eq!((named(&answer), &answer["suggestions"][0]["kind"]), (vec!["src/index.ts"], &"unused".into()));
    assert_eq!(answer["suggestions"][0]["cause"], "src/units/Parsec.ts");
}

#[test]
fn the_last_of_some_parallel_implementations_is_suggested() {
    let plain = "from bells import Bell\nclass #(Bell):\n    def ring(self, tune):\n        self.play_#(tune)\n";
    let muted = plain.replace("        self.play", "        if tune.is_muted:\n            return\n        self.play");
    let bell = |text: &str, name: &str| (format!("bells/{name}/bell.py"), text.replace('#', name));
    let mut base = ["door", "phone", "tower"].map(|name| bell(plain, name)).to_vec();
    base.push(("bells/__init__.py".to_owned(), "class Bell:\n    def ring(self, tune): ...\n".to_owned()));
    let answer = omissions(&base, &[bell(&muted, "door"), bell(&muted, "tower")]);
    assert_eq!((named(&answer), &answer["suggestions"][0]["kind"]), (vec!["bells/phone/bell.py"], &"parallel".into()));
    assert_eq!(named(&omissions(&base, &["door", "phone", "tower"].map(|name| bell(&muted, name)))), [""; 0]);
}

#[test]
fn a_generated_file_is_suggested_only_if_its_own_source_changed() {
    let made = |source: &str| format!("// Code generated by a tool. DO NOT EDIT.\n// source: {source}\npackage wire\n");
    let (bell, horn) = (made("wire/bell.proto"), made("wire/horn.proto"));
    let base = [("wire/bell.proto", "message Bell {}\n"), ("out/bell.pb.go", &bell), ("out/horn.pb.go", &horn)];
    let edit = ("wire/bell.proto", "message Bell { int32 pitch = 1; }\n");
    assert_eq!(suggested(&base, &[edit]), "out/bell.pb.go:1 generated");
    assert_eq!(suggested(&base, &[edit, ("out/bell.pb.go", &(bell.clone() + "var Pitch int\n"))]), "");
}

#[test]
fn a_file_that_almost_always_changed_with_the_edited_one_is_suggested() {
    let project = Project::repository(&[("tax/rates.py", ""), ("shop/prices.py", ""), ("shop/cart.py", "")]);
    for year in 0..12 {
        project.write("tax/rates.py", format!("rate = {year}\n"));
        project.write("shop/prices.py", format!("price = {year}\n"));
        project.commit();
    }
    project.write("tax/rates.py", "rate = 20\n");
    let answer = project.command("omissions --json").json();
    assert_eq!((named(&answer), &answer["suggestions"][0]["kind"]), (vec!["shop/prices.py"], &"history".into()));
}
