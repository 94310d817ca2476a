//! JavaScript and TypeScript: a module is a file, found by a relative path, `tsconfig.json` or a workspace's package.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value as Json;

use super::{
    Manifest, Modules, Name, Place, Scope, SourceFile, file_name, folder, folders_around, join, named,
    without_extension,
};

const ROOT: Scope = Scope::root("ecmascript");
const ENDINGS: [&str; 14] = [
    "",
    ".ts",
    ".tsx",
    ".js",
    ".jsx",
    ".mjs",
    ".cjs",
    ".mts",
    ".cts",
    ".d.ts",
    "/index.ts",
    "/index.tsx",
    "/index.js",
    "/index.jsx",
];

pub fn is_configuration(name: &str) -> bool {
    (name.starts_with("tsconfig") || name.starts_with("jsconfig")) && name.ends_with(".json")
}

pub struct Ecmascript<'p> {
    paths: FxHashSet<&'p str>,
    /// By the folder of the configuration: each pattern of `paths` with one target, relative to the repository.
    aliases: FxHashMap<&'p str, Vec<(String, String)>>,
    /// Each workspace package's folder and entry points, by its name.
    packages: FxHashMap<String, (&'p str, Vec<String>)>,
}

impl<'p> Ecmascript<'p> {
    pub fn new(files: impl Iterator<Item = &'p SourceFile>, manifests: &'p [Manifest]) -> Self {
        let mut aliases: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for manifest in manifests.iter().filter(|manifest| is_configuration(file_name(&manifest.path))) {
            aliases.entry(folder(&manifest.path)).or_default().extend(path_aliases(manifest).unwrap_or_default());
        }
        let packages = named(manifests, "package.json").filter_map(package).collect();
        Self { paths: files.map(|file| file.path.as_str()).collect(), aliases, packages }
    }

    /// TypeScript sources import each other by the names of their outputs, so the extension may be another.
    fn file_at(&self, folder: &str, relative: &str) -> Option<&'p str> {
        let path = join(folder, relative)?;
        let is_output = [".js", ".jsx", ".mjs", ".cjs"].iter().any(|ending| path.ends_with(ending));
        let stems = std::iter::once(path.as_str()).chain(is_output.then(|| without_extension(&path)));
        let mut spellings = stems.flat_map(|stem| ENDINGS.iter().map(move |ending| format!("{stem}{ending}")));
        spellings.find_map(|spelling| self.paths.get(spelling.trim_start_matches('/')).copied())
    }

    fn aliased(&self, file: &SourceFile, module: &str) -> Option<&'p str> {
        let mut aliases = folders_around(&file.path).filter_map(|outer| self.aliases.get(outer)).flatten();
        aliases.find_map(|(pattern, target)| {
            let matched = match pattern.split_once('*') {
                Some((before, after)) => module.strip_prefix(before)?.strip_suffix(after)?,
                None => (pattern == module).then_some("")?,
            };
            self.file_at("", &target.replace('*', matched))
        })
    }

    fn in_workspace(&self, module: &str) -> Option<&'p str> {
        let end =
            module.match_indices('/').nth(usize::from(module.starts_with('@'))).map_or(module.len(), |(at, _)| at);
        let (root, entries) = self.packages.get(&module[..end])?;
        let rest = &module[end..];
        let in_source = || self.file_at(root, &format!("src{rest}"));
        let entry = || entries.iter().filter(|_| rest.is_empty()).find_map(|entry| self.file_at(root, entry));
        in_source().or_else(entry).or_else(|| self.file_at(root, rest))
    }
}

fn path_aliases(manifest: &Manifest) -> Option<Vec<(String, String)>> {
    let json: Json = serde_json::from_str(&as_plain_json(&manifest.text)).ok()?;
    let options = &json["compilerOptions"];
    let base = join(folder(&manifest.path), options["baseUrl"].as_str().unwrap_or(""))?;
    let mut aliases = Vec::new();
    for (pattern, targets) in options["paths"].as_object().into_iter().flatten() {
        let targets = targets.as_array().into_iter().flatten().filter_map(|target| join(&base, target.as_str()?));
        aliases.extend(targets.map(|target| (pattern.clone(), target)));
    }
    aliases.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.find('*').unwrap_or(usize::MAX)));
    aliases.extend(options["baseUrl"].is_string().then(|| ("*".to_owned(), format!("{base}/*"))));
    Some(aliases)
}

fn package(manifest: &Manifest) -> Option<(String, (&str, Vec<String>))> {
    let json: Json = serde_json::from_str(&manifest.text).ok()?;
    let entries = ["source", "module", "main", "types"].iter().filter_map(|key| json[key].as_str().map(str::to_owned));
    Some((json["name"].as_str()?.to_owned(), (folder(&manifest.path), entries.collect())))
}

/// Drops the comments and trailing commas that `tsconfig.json` allows.
fn as_plain_json(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let (mut rest, mut in_string, mut is_escaped) = (text, false, false);
    while let Some(character) = rest.chars().next() {
        let comment_end =
            [("//", "\n"), ("/*", "*/")].into_iter().find(|(open, _)| !in_string && rest.starts_with(open));
        if let Some((open, close)) = comment_end {
            rest = rest[open.len()..].split_once(close).map_or("", |(_, after)| after);
            continue;
        }
        if !in_string && matches!(character, '}' | ']') {
            plain.truncate(plain.trim_end().trim_end_matches(',').len());
        }
        in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        plain.push(character);
        rest = &rest[character.len_utf8()..];
    }
    plain
}

impl Modules for Ecmascript<'_> {
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (ROOT.child(Name::of(&file.path)), Vec::new())
    }

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> Place<'m> {
        let target = match module.starts_with('.') {
            true => self.file_at(folder(&file.path), module),
            false => self.aliased(file, module).or_else(|| self.in_workspace(module)),
        };
        target.map_or(Place::Outside, |path| Place::Under(ROOT.child(Name::of(path)), ""))
    }

    fn names_own_module(&self, qualifier: &str) -> bool {
        matches!(qualifier, "exports" | "module.exports")
    }

    fn exports_locals(&self) -> bool {
        true
    }
}
