//! An open repository answers as a fresh one does, and reads only what changed.

use std::time::Duration;

use locscope::{Change, Index, IndexOptions, LocateOptions, Repository};

use crate::support::Project;

fn shop() -> Project {
    let project = Project::folder(&[
        ("prices.py", "def unit_price(product):\n    return 1\n"),
        ("cart.py", "from prices import unit_price\n\ndef total():\n    return unit_price('tea')\n"),
        ("go.mod", "module example.com/shop\n"),
        ("tax/tax.go", "package tax\n\nfunc Levy() {}\n"),
        ("main.go", "package main\n\nimport \"example.com/shop/tax\"\n\nfunc main() { tax.Levy() }\n"),
    ]);
    (0..30).for_each(|n| project.write(&format!("other/m{n}.py"), format!("def unrelated{n}():\n    return {n}\n")));
    project.git(&["init", "-q", "-b", "main"]);
    project.commit();
    project
}

fn open(project: &Project, options: IndexOptions) -> Repository {
    Repository::open(project.path(), &options).unwrap()
}

fn graph(index: &Index) -> String {
    format!("{:?} {:?} {:?}", Vec::from_iter(index.symbols()), Vec::from_iter(index.edges()), index.warnings())
}

fn answers(repository: &Repository) -> [String; 3] {
    let located = repository.base().unwrap().locate("the unit price of a product", &LocateOptions::default());
    let omissions = repository.uncommitted().unwrap().omissions(None);
    [graph(&repository.index().unwrap()), format!("{located:?}"), format!("{omissions:?}")]
}

#[test]
fn after_each_edit_it_answers_as_a_fresh_one() {
    for is_cached in [false, true] {
        let project = shop();
        let kept = open(&project, IndexOptions::default().cache(is_cached.then(|| project.cache().to_owned())));
        let edits: [&dyn Fn(); 8] = [
            &|| project.write("prices.py", "def unit_price(product, currency):\n    return 1\n"),
            &|| project.write("stock.py", "import prices\n\ndef product_value():\n    prices.unit_price(1, 2)\n"),
            &|| project.write("go.mod", "module example.com/moved\n"),
            &|| project.write("package.json", "{broken"),
            &|| project.write("cart.py", "def total():\n    return 0\n"),
            &|| drop(project.commit()),
            &|| project.remove("prices.py"),
            &|| drop(project.git(&["reset", "-q", "--hard", "HEAD~"])),
        ];
        let mut earlier = answers(&kept);
        for (at, edit) in edits.iter().enumerate() {
            edit();
            let now = answers(&kept);
            assert_eq!(now, answers(&open(&project, IndexOptions::default())), "after edit {at}");
            assert_eq!(now[0], graph(&Index::build(project.path(), &IndexOptions::default()).unwrap()));
            assert_ne!(now, earlier, "edit {at} changed no answer");
            earlier = now;
        }
    }
}

#[test]
fn a_revision_follows_its_branch_and_an_index_stays_as_it_was() {
    let project = shop();
    let kept = open(&project, IndexOptions::default().revision("main"));
    let before = kept.index().unwrap();
    project.write("cart.py", "def total():\n    return 0\n");
    assert_eq!(kept.index().unwrap().callers("unit_price", 1).unwrap().len(), 1);
    project.commit();
    assert_eq!(kept.index().unwrap().callers("unit_price", 1).unwrap().len(), 0);
    assert_eq!(before.importers("prices.py", 1).unwrap().len(), 1);
    let change = kept.revision("main~").unwrap().apply(&Change::range("main~", "main")).unwrap();
    assert_eq!(change.footprint().functions[0].id, "cart.py::total");
}

#[test]
#[cfg(unix)]
fn a_refresh_reads_only_the_files_that_changed() {
    let project = shop();
    // Until a file's times have settled, only its content tells whether it changed.
    std::thread::sleep(Duration::from_millis(3100));
    let kept = open(&project, IndexOptions::default());
    let reads_of = |work: &dyn Fn()| {
        let before = kept.files_read();
        work();
        kept.files_read() - before
    };
    let index = || drop(kept.index().unwrap());
    let locate = || drop(kept.base().unwrap().locate("unit price", &LocateOptions::default()).unwrap());
    assert_eq!(kept.files_read(), 0);
    assert_eq!(reads_of(&index), 35);
    assert!(reads_of(&locate) >= 35);
    assert_eq!((reads_of(&index), reads_of(&locate)), (0, 0));

    project.write("prices.py", "def unit_price():\n    return 2\n");
    // A fresh file is read for its hash, and then to be parsed. `locate` also takes its words and its functions.
    assert!((1..=2).contains(&reads_of(&index)));
    assert!((2..=3).contains(&reads_of(&locate)));
}
