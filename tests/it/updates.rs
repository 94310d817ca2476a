//! An update through the cache on disk skips the files that it need not read, extract or resolve.

use std::time::Duration;

use locscope::{Index, IndexOptions, Work};

use crate::support::Project;

const FILES: usize = 43;

fn shop() -> Project {
    let project = Project::folder(&[
        ("prices.py", "def unit_price():\n    return 1\n"),
        ("cart.py", "from prices import unit_price\n\ndef total():\n    return unit_price()\n"),
        ("stock.py", "import prices\n\ndef value():\n    return prices.unit_price()\n"),
    ]);
    (3..FILES).for_each(|n| project.write(&format!("m{n}.py"), format!("def unrelated{n}():\n    return {n}\n")));
    project
}

/// How many files a new index reads, extracts and resolves, and how many calls it then holds.
fn index(project: &Project, options: IndexOptions) -> ([usize; 3], usize) {
    let options = options.cache(Some(project.cache().to_owned()));
    let kinds = [Work::FilesRead, Work::FilesExtracted, Work::FilesResolved];
    let (index, work) = Work::of(kinds, || Index::build(project.path(), &options).unwrap()).unwrap();
    (work, index.edges().filter(|edge| edge.kind == locscope::EdgeKind::Calls).count())
}

#[test]
fn a_new_revision_costs_only_the_changed_files_and_those_that_use_what_changed() {
    let project = shop();
    project.git(&["init", "-q", "-b", "main"]);
    let commit = || {
        project.commit();
        index(&project, IndexOptions::default().revision("HEAD"))
    };
    assert_eq!(commit(), ([FILES; 3], 2));
    assert_eq!(commit(), ([0, 0, 0], 2), "no change");

    project.write("prices.py", "def unit_price():\n    return 2\n");
    assert_eq!(commit(), ([1, 1, 1], 2), "a body");
    project.write("prices.py", "def price():\n    return 2\n");
    assert_eq!(commit(), ([1, 1, 3], 0), "a name that two files use");
    project.write("new.py", "from prices import price\n\nprice()\n");
    assert_eq!(commit(), ([1, 1, 1], 1), "a new file");
    project.remove("m3.py");
    assert_eq!(commit(), ([0, 0, 0], 1), "a file that nothing uses is gone");
}

#[test]
#[cfg(unix)]
fn an_edit_in_a_folder_costs_only_the_edited_file() {
    let project = shop();
    // Until a file's times have settled, only its content tells whether it changed.
    std::thread::sleep(Duration::from_millis(3100));
    let index = || index(&project, IndexOptions::default());
    assert_eq!(index(), ([FILES; 3], 2));
    assert_eq!(index(), ([0, 0, 0], 2));

    project.write("cart.py", "def total():\n    return 0\n");
    // A fresh file is read for its hash, and then to be parsed.
    let found = index();
    assert!(matches!(found, ([1 | 2, 1, 1], 1)), "{found:?}");
}
