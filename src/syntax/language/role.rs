//! Tells what a file is for, by the rules in `grammars/roles.toml`.

use std::sync::{LazyLock, OnceLock};

use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;

use super::{Language, is_unparsed_code};
use crate::base::Role;
use crate::base::file_name;

/// How far into a file a generator's notice is looked for. A licence often comes first.
const HEADER_BYTES: usize = 4096;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    rule: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    role: Role,
    #[serde(default)]
    paths: Globs,
    #[serde(default)]
    names: Globs,
    #[serde(default)]
    unless: Globs,
    #[serde(default)]
    language: bool,
    #[serde(default)]
    markers: Vec<String>,
    #[serde(default)]
    not_code: bool,
    #[serde(default)]
    any_case: bool,
}

#[derive(Default, Deserialize)]
#[serde(from = "Vec<String>")]
struct Globs(GlobSet);

impl From<Vec<String>> for Globs {
    fn from(patterns: Vec<String>) -> Self {
        let globs = patterns
            .iter()
            .map(|pattern| GlobBuilder::new(pattern).literal_separator(true).empty_alternates(true).build());
        Self(globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new).expect("a test compiles every embedded glob"))
    }
}

static RULES: LazyLock<Rules> =
    LazyLock::new(|| toml::from_str(include_str!("../../../grammars/roles.toml")).expect("a test loads the roles"));

/// `content` may be empty where it is unknown; only a shebang and a generator's notice are read from it.
pub fn role_of(path: &str, content: &[u8]) -> Role {
    let name = file_name(path);
    let language = Language::of_path(path);
    let is_code = language.is_some() || is_unparsed_code(path) || content.starts_with(b"#!");
    let fits = |rule: &&Rule| {
        let matches = |globs: &Globs, text: &str| match rule.any_case {
            true => globs.0.is_match(text.to_ascii_lowercase()),
            false => globs.0.is_match(text),
        };
        let taken = matches(&rule.paths, path)
            || matches(&rule.names, name)
            || (rule.language && language.is_some_and(|language| names_of(language, rule.role).is_match(name)))
            || has_marker(content, &rule.markers);
        taken && !(rule.not_code && is_code) && !rule.unless.0.is_match(path)
    };
    RULES.rule.iter().find(fits).map_or(Role::Source, |rule| rule.role)
}

fn names_of(language: &'static Language, role: Role) -> &'static GlobSet {
    static COMPILED: LazyLock<Vec<OnceLock<[Globs; 2]>>> =
        LazyLock::new(|| Language::all().iter().map(|_| OnceLock::new()).collect());
    let [test, generated] = COMPILED[language.index()].get_or_init(|| {
        let roles = &language.grammar().roles;
        [roles.test.clone().into(), roles.generated.clone().into()]
    });
    if role == Role::Test { &test.0 } else { &generated.0 }
}

/// Only the opening comments count, as a generator holds the same words in its code.
fn has_marker(content: &[u8], markers: &[String]) -> bool {
    if markers.is_empty() {
        return false;
    }
    let header = String::from_utf8_lossy(&content[..content.len().min(HEADER_BYTES)]).to_lowercase();
    let mut in_block = false;
    let mut comments = header.trim_start_matches('\u{feff}').lines().map(str::trim).take_while(|line| {
        let is_comment =
            in_block || line.is_empty() || ["//", "/*", "#", "<!--", "<?"].iter().any(|it| line.starts_with(it));
        in_block = (in_block || line.starts_with("/*")) && !line.contains("*/");
        is_comment
    });
    comments.any(|line| markers.iter().any(|marker| line.contains(marker)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_tell_roles_and_a_name_is_no_proof_of_a_test() {
        let cases = [
            (Role::Source, "src/_pytest/python.py latest.py numpy/testing/utils.py django/test/client.py license.py"),
            (Role::Source, "test-utils/src/main/TopologyTestDriver.java a/src/main/java/test/FooTest.java"),
            (Role::Source, "src/go/doc/reader.go src/testing/testing.go Grammar/python.gram a/contest.rs a.pyx"),
            (Role::Test, "testing/python/collect.py a/tests/util.py a/test_b.py Lib/test/support/os.py a_test.go"),
            (Role::Test, "core/src/test/java/Util.java a/b.spec.ts a/b.test.js db/db_test.cc a/testdata/x.json"),
            (Role::Test, "a/FooSuite.scala a/FooTest.java a/tests.rs a_test.c p/q/test/x.js pkg/test/test_a.py"),
            (Role::Test, "a/FooTests.cs src/Shop.Tests/Support/Some.cs"),
            (Role::Docs, "README.md docs/conf.py a/docs/x.html CHANGES changelog/12.bugfix.txt"),
            (
                Role::Docs,
                "release-notes/VERSION-2.x a/release-notes/CREDITS-2.x releasenotes/notes/a-1.yaml ChangeLog.1",
            ),
            (Role::Docs, "Changes debian/changelog History.txt Misc/ACKS THANKS.txt RELEASE-NOTES.txt 00-RELEASENOTES"),
            (Role::Docs, "src/changes/changes.xml src/changelog/.2.x.x/1_fix.xml changelogs/fragments/a.yml .mailmap"),
            (Role::Docs, "Misc/NEWS.d/next/a.txt .changes/next/a.json CHANGES/12.bugfix ReleaseNotes.html a/CREDITS"),
            (Role::Source, "web/history.html data/authors.json a/NEWS.kt app/news/list.html tools/changelog.sh"),
            (Role::Source, "a/src/main/resources/db/changelog/1.xml release_notes/build.py a/templates/changes.txt"),
            (Role::Generated, "a/b.pb.go a_pb2.py Cargo.lock dist/a.min.js a/Form.Designer.cs"),
            (Role::Vendored, "vendor/a/b.go src/pip/_vendor/six.py"),
            (Role::Config, "setup.py tox.ini a/Cargo.toml .github/workflows/ci.yml a/CMakeLists.txt .gitignore"),
        ];
        for (role, paths) in cases {
            for path in paths.split(' ') {
                assert_eq!(role_of(path, b""), role, "{path}");
            }
        }
    }

    #[test]
    fn a_notice_counts_in_the_opening_comments_only() {
        assert_eq!(role_of("a.go", b"// Licence\r\n\r\n// Code generated by x. DO NOT EDIT.\r\n"), Role::Generated);
        assert_eq!(role_of("a.c", b"\xef\xbb\xbf/*\n  @generated\n*/\nint a;"), Role::Generated);
        assert_eq!(role_of("a.go", b"package a\nconst notice = `\n// DO NOT EDIT.`"), Role::Source);
    }

    #[test]
    fn a_script_is_source_whatever_its_name() {
        assert_eq!(role_of("bin/changelog", b"#!/bin/sh\n"), Role::Source);
    }

    #[test]
    fn every_language_has_test_names() {
        assert!(
            Language::all().iter().all(|language| language.is_schema || !names_of(language, Role::Test).is_empty())
        );
    }
}
