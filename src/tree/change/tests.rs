//! Whatever `git diff` writes, laid over its base, must give the files that git holds.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Status, between, lay_over};
use crate::base::Content;
use crate::tree::patch;
use crate::tree::source::tests::git;
use crate::tree::source::{GitRepository, Source};

const NAMES: [&str; 6] = ["a/f", "b/f", "two words", "d/é \"q\"", "x b/y", "plain"];
const LINES: [&str; 12] =
    ["x\n", "y\n", "z\n", "\n", "}\n", "- item\n", "-- x\n", "++ y\n", "@@ z\n", "```\n", "dos\r\n", "lone\rreturn\n"];
const OPTIONS: [&[&str]; 7] =
    [&["-M"], &["-U0"], &["-U1", "--no-renames"], &["-B", "-M"], &["-C", "-C"], &["--no-prefix"], &["--color=always"]];

/// Replaces the files of the working tree, and gives the id of their tree.
fn store(root: &Path, files: &[Option<String>]) -> String {
    for (name, text) in NAMES.iter().zip(files) {
        let path = root.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text.as_deref().unwrap_or_default()).unwrap();
        if text.is_none() {
            std::fs::remove_file(path).unwrap();
        }
    }
    git(root, &["add", "-A"]);
    String::from_utf8(git(root, &["write-tree"])).unwrap().trim().to_owned()
}

/// A file before and after some edits. Few distinct lines make many places look alike.
fn versions() -> impl Strategy<Value = [Option<String>; 2]> {
    let line = (0..LINES.len(), 0..12u8);
    (vec(line, 0..70), [0..8u8, 0..8u8]).prop_map(|(lines, fates)| {
        [0, 1].map(|side| {
            let text: String = lines.iter().filter(|(_, only)| *only != side).map(|(line, _)| LINES[*line]).collect();
            match fates[usize::from(side)] {
                0 => None,
                1 => Some(text.trim_end_matches('\n').to_owned()),
                _ => Some(text),
            }
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 100, ..Config::default() })]

    #[test]
    fn a_diff_gives_the_files_of_its_range(files in vec(versions(), NAMES.len()), shift in 0..2usize) {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        git(root, &["init", "-q"]);
        let [before, mut after] = [0, 1].map(|side| files.iter().map(|file| file[side].clone()).collect::<Vec<_>>());
        after.rotate_left(shift);
        let trees = [store(root, &before), store(root, &after)];
        let repository = GitRepository::open(root).unwrap();
        let [base, head] = trees.each_ref().map(|tree| repository.revision(tree).unwrap());
        let expected = between(&base, &head, |_| true).unwrap().files;
        for options in OPTIONS {
            let diff = git(root, &[&["diff", &trees[0], &trees[1]], options].concat());
            let applied = lay_over(&Source::Revision(base.clone()), &patch::read(&diff), |_| true).unwrap();
            let shown = String::from_utf8_lossy(&diff);
            prop_assert!(applied.files == expected, "{options:?} {:?}\n{shown}", applied.unplaced);
            prop_assert!(applied.status() == Status::Ok || options == ["--color=always"], "{:?}\n{shown}", applied.repairs);
        }
    }

    #[test]
    fn hunks_at_an_offset_go_where_git_puts_them([before, after] in versions(), padding in vec(0..LINES.len(), 1..30)) {
        let (before, after) = (before.unwrap_or_default(), after.unwrap_or_default());
        let kept: String = (0..4).map(|number| format!("kept {number}\n")).collect();
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        git(root, &["init", "-q"]);
        let trees = [&before, &after].map(|text| store(root, &[Some(format!("{kept}{text}"))]));
        let diff = git(root, &["diff", &trees[0], &trees[1]]);
        prop_assume!(!diff.is_empty());
        let padding: String = padding.into_iter().map(|line| LINES[line]).collect();
        store(root, &[Some(format!("{padding}{kept}{before}"))]);
        let applied = lay_over(&Source::open(root, None).unwrap(), &patch::read(&diff), |_| true).unwrap();
        std::fs::write(root.join("change"), diff).unwrap();
        git(root, &["apply", "change"]);
        let expected = std::fs::read(root.join(NAMES[0])).unwrap();
        prop_assert_eq!(&applied.files[0].after, &Some(Content::Bytes(expected.into())));
    }
}
