//! `locate`, from a text and from the edits so far.

use serde_json::{Value, json};

use crate::support::Project;

const FILES: [(&str, &str); 8] = [
    (
        "shop/cart.py",
        "from shop.tax import vat_rate\n\nclass Cart:\n    def add(self, product):\n        self.items.append(product)\n\n    def total(self,\n              country):\n        return sum(self.items) * vat_rate(country)\n",
    ),
    (
        "shop/tax.py",
        "def vat_rate(country):\n    return RATES[country]\n\ndef exempt(country):\n    raise ValueError('no customs treaty is known for it')\n",
    ),
    ("shop/mail.py", "def send(address):\n    # Retries while the mailbox is full.\n    deliver(address)\n"),
    ("shop/labels.py", "def render(parcel):\n    # 打印快递标签\n    return parcel.name\n"),
    ("bank/ledger.go", "package bank\n\n// Book records a refund.\nfunc Book(cents int) {\n}\n\nfunc Audit() {\n}\n"),
    ("bank/rates.go", "package bank\n\nfunc Convert(cents int) int {\n\treturn cents\n}\n"),
    ("tests/test_mail.py", "def test_a_full_mailbox_is_retried():\n    pass\n"),
    ("docs/mail.md", "A full mailbox is retried.\n"),
];

fn locate(project: &Project, text: &str, options: &[&str]) -> Value {
    project.run_with_input(&[&["locate", "--text", "-", "--json"], options].concat(), text.as_bytes()).json()
}

fn column(rows: &Value, field: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_str().unwrap().to_owned()).collect()
}

fn detail(place: &Value, kind: &str) -> String {
    let found = place["evidence"].as_array().unwrap().iter().find(|evidence| evidence["kind"] == kind);
    found.unwrap_or_else(|| panic!("no {kind} in {place}"))["detail"].as_str().unwrap().to_owned()
}

#[test]
fn words_in_comments_and_strings_find_a_function_in_any_language_or_script() {
    let project = Project::folder(&FILES);
    for (text, id) in [
        ("Retrying full mailboxes fails", "shop/mail.py::send"),
        ("Refunds are recorded twice", "bank/ledger.go::Book"),
        ("Error: no customs treaty is known for it", "shop/tax.py::exempt"),
        ("快递标签是空的", "shop/labels.py::render"),
    ] {
        let located = locate(&project, text, &[]);
        assert_eq!(located["functions"][0]["id"], id, "{text}");
        assert!(id.starts_with(located["files"][0]["path"].as_str().unwrap()), "{text}");
        assert!(detail(&located["files"][0], "words").starts_with("holds "));
    }
}

#[test]
fn a_path_a_module_and_a_frame_are_evidence() {
    let project = Project::folder(&FILES);
    for (text, path, kind) in [
        ("Wrong result\nSee bank/rates.go.", "bank/rates.go", "path"),
        ("Wrong result\nIt comes from `bank::ledger`.", "bank/ledger.go", "path"),
        ("Crash\n  File \"C:\\lib\\shop\\tax.py\", line 70, in vat_rate", "shop/tax.py", "frame"),
    ] {
        let first = &locate(&project, text, &[])["files"][0];
        assert_eq!(first["path"], path, "{text}");
        detail(first, kind);
    }
    // The line is of another version, so the printed name decides.
    let located = locate(&project, "Crash\nbank.Audit()\n\t/go/bank/ledger.go:4 +0x1d", &[]);
    assert_eq!(located["functions"][0]["id"], "bank/ledger.go::Audit");
    assert_eq!(detail(&located["functions"][0], "frame"), "is cited at line 4");
}

fn cited_in_frames(places: &Value, field: &str) -> Vec<String> {
    let is_cited = |place: &&Value| column(&place["evidence"], "kind").contains(&"frame".to_owned());
    column(&places.as_array().unwrap().iter().filter(is_cited).cloned().collect(), field)
}

#[test]
fn a_frame_of_dotnet_names_the_overload_or_the_property_that_holds_its_line() {
    let source = "class Till {\n  Till() {}\n  int Pay(int cents) {\n\n\n    return 1 / cents;\n  }\n  int Pay(long cents) => 1;\n  \
                  int Count() {\n    return 0;\n  }\n  int Size { get { return 1; } }\n  \
                  void Shut() {\n    void Lock() {}\n  }\n}\n";
    let project = Project::folder(&[("src/Till.cs", source)]);
    for (frames, id) in [
        (r"at Till.Pay(Int32 cents) in D:\My Shop\src\Till.cs:line 6", "Till.Pay(int)"),
        (r"bei Till.Pay(Int64 cents) in D:\shop\src\Till.cs:Zeile 8.", "Till.Pay(long)"),
        ("at Till.<Pay>d__3.MoveNext() in /_/src/Till.cs:line 6", "Till.Pay(int)"),
        ("at Till..ctor() in /_/src/Till.cs:line 2", "Till.Till()"),
        ("at Till..ctor() in /_/src/Till.cs:line 4", "Till.Till()"),
        ("at Till.get_Size() in /_/src/Till.cs:line 10", "Till.Size"),
        ("at Till.<Shut>g__Lock|5_0() in /_/src/Till.cs:line 14", "Till.Shut().Lock()"),
        ("at Library.Pay() in /lib/Other.cs:line 3\nat Till.<>c.b__0_0() in /_/src/Till.cs:line 10", "Till.Count()"),
    ] {
        let cited = cited_in_frames(&locate(&project, &format!("Crash\n{frames}"), &[])["functions"], "id");
        assert_eq!(cited, [format!("src/Till.cs::{id}")], "{frames}");
    }
}

#[test]
fn a_path_may_hold_spaces_and_brackets() {
    let paths =
        ["web/tools/a.js", "web/old tools/a.js", "web/b.js", "web/plan b.js", "(shop)/[id].js", "(bank)/[id].js"];
    let project = Project::folder(&paths.map(|path| (path, "function run() {}\n")));
    for (frame, path) in [
        ("at /srv/web/old tools/a.js:1:2", paths[1]),
        ("at file:///srv/web/old%20tools/a.js:1:2", paths[1]),
        ("run@http://localhost/web/old%20tools/a.js?v=3:1:2", paths[1]),
        (r"node web/old\ tools/a.js:1", paths[1]),
        ("at http://localhost/(shop)/%5Bid%5D.js:1:2", paths[4]),
        ("in the old tools/a.js:1", paths[1]),
        ("in the new tools/a.js:1", paths[0]),
        (r"at run (C:\My Site\web\plan b.js:1:2)", paths[3]),
        ("at ../web/./b.js:1", paths[2]),
        ("at Page (./(shop)/[id].js:1:2)", paths[4]),
    ] {
        let cited = cited_in_frames(&locate(&project, &format!("Crash\n{frame}"), &[])["files"], "path");
        assert_eq!(cited, [path], "{frame}");
    }
}

#[test]
fn tests_and_docs_are_ranked_only_when_asked_for() {
    let project = Project::folder(&FILES);
    let paths = |options| column(&locate(&project, "A full mailbox", options)["files"], "path");
    assert!(paths(&[]).iter().all(|path| !path.starts_with("tests/") && !path.starts_with("docs/")));
    assert_eq!(paths(&["--roles", "docs"]), ["docs/mail.md"]);
    assert_eq!(paths(&["--roles", "test"]), ["tests/test_mail.py"]);
}

#[test]
fn a_person_gets_files_with_lines_and_signatures() {
    let printed = Project::folder(&FILES).command("locate Cart.total ignores the country --top 1").success();
    let lines: Vec<_> = printed.lines().collect();
    assert!(lines[0].starts_with(" 1. shop/cart.py  0.") && lines[4] == "The first file leads clearly.", "{printed}");
    assert!(lines[2].starts_with("        7  def total(self, country)  ("), "{printed}");
}

#[test]
fn plain_bm25_ranks_only_what_holds_a_word_and_claims_no_confidence() {
    let located = locate(&Project::folder(&FILES), "country", &["--method", "bm25"]);
    assert_eq!(column(&located["files"], "path"), ["shop/tax.py", "shop/cart.py"]);
    assert_eq!(located["confidence"], Value::Null);
}

#[test]
fn a_text_that_gives_nothing_to_go_by_is_refused_and_a_huge_log_is_cut() {
    let project = Project::folder(&FILES);
    let refusal = |text: &[u8]| project.run_with_input(&["locate", "--text", "-"], text).failure();
    assert!(refusal(b" \n<!-- Describe it -->").contains("the text: is empty"));
    assert!(refusal("Неверная сумма".as_bytes()).contains("has no word that occurs in the code"));
    assert!(refusal(&[0; 100]).contains("is not text"));
    assert_eq!(project.command("locate").code, 2);

    let noise: String =
        (0..60_000u64).map(|line| format!("{line} INFO worker {:x} ticks\n", line * 0x9e37_79b9)).collect();
    let located = locate(&project, &format!("{noise}ValueError: no customs treaty is known for it\n"), &[]);
    assert_eq!(located["functions"][0]["id"], "shop/tax.py::exempt");
    assert!(located["notes"][0].as_str().unwrap().contains("the first and the last 100 KB"));
}

#[test]
fn the_way_a_text_is_saved_and_the_cache_change_nothing() {
    let project = Project::repository(&FILES);
    let text = "Totals are wrong\n\n```\nCart().total('DE')\n```\n";
    let cold = locate(&project, text, &["--base", "HEAD"]);
    assert_eq!(cold, locate(&project, text, &["--base", "HEAD"]));
    assert_eq!(cold, locate(&project, text, &["--base", "HEAD", "--no-cache"]));
    assert_eq!(cold, locate(&project, &format!("\u{feff}{}", text.replace('\n', "\r\n")), &["--base", "HEAD"]));
}

#[test]
fn uncommitted_edits_point_at_a_caller_and_are_not_ranked_themselves() {
    let project = Project::repository(&FILES);
    project.write("shop/tax.py", FILES[1].1.replace("vat_rate(country)", "sales_tax(country, day)"));
    let located = project.command("locate --change --json").json();
    assert_eq!(located["functions"][0]["id"], "shop/cart.py::Cart.total");
    assert!(detail(&located["files"][0], "words").contains("vat_rate"));
    assert!(!column(&located["files"], "path").contains(&"shop/tax.py".to_owned()));

    // The same patch works on a folder without history, and says so.
    let (folder, patch) = (Project::folder(&FILES), project.git(&["diff"]));
    let located = folder.run_with_input(&["locate", "--change", "-", "--json"], patch.as_bytes()).json();
    assert_eq!(located["files"][0]["path"], "shop/cart.py");
    assert_eq!(located["notes"], json!(["the base has no history, so the ranking is less sure"]));
}

#[test]
fn files_that_changed_together_are_found_across_a_move_and_a_text_adds_its_own() {
    let project = Project::repository(&FILES);
    for round in 0..3 {
        [FILES[2], FILES[5]]
            .iter()
            .for_each(|(path, text)| project.write(path, format!("{text}{}", "\n".repeat(round + 1))));
        project.commit();
    }
    project.git(&["mv", "bank/rates.go", "bank/exchange.go"]);
    project.commit();
    project.write("shop/mail.py", FILES[2].1.replace("deliver", "post"));
    let first = &project.command("locate --change --json").json()["files"][0];
    assert_eq!(first["path"], "bank/exchange.go");
    assert!(detail(first, "history").ends_with("with some of the same files"), "{first}");

    let both = project.command("locate Book records a refund in ledger.go --change --top 2 --json").json();
    let mut paths = column(&both["files"], "path");
    paths.sort();
    assert_eq!(paths, ["bank/exchange.go", "bank/ledger.go"]);
}

#[test]
fn every_signal_has_a_weight_and_every_weight_a_signal() {
    let (project, weights) = (Project::repository(&FILES), include_str!("../../src/analysis/locate/weights.toml"));
    project.write("weights.toml", weights);
    project.write("shop/tax.py", FILES[1].1.replace("RATES", "TABLE"));
    let weights: Value = toml::from_str(weights).unwrap();
    for (kind, question) in [("text", "country"), ("edits", "--change")] {
        let located = project.command(&format!("locate --weights weights.toml --json {question}")).json();
        for (level, list) in [("file", "files"), ("function", "functions")] {
            let names =
                |table: &Value| table.as_object().unwrap().keys().cloned().collect::<std::collections::BTreeSet<_>>();
            assert_eq!(names(&located[list][0]["signals"]), names(&weights[kind][level]), "{kind}.{level}");
        }
    }
}

#[test]
fn uncommitted_edits_count_in_a_language_that_is_not_parsed() {
    let project = Project::repository(&[("A.kt", "val oldName = 1\n"), ("B.kt", "val b = oldName\n")]);
    project.write("A.kt", "val newName = 1\n");
    assert_eq!(column(&project.command("locate --change --json").json()["files"], "path"), ["B.kt"]);
}
