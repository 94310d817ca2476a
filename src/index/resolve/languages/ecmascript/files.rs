//! JavaScript and TypeScript: a module is a file, found by a relative path, `tsconfig.json` or a workspace's package.

use rustc_hash::{FxHashMap, FxHashSet};

use super::packages::{Packages, split_package, starred, targets};
use super::tsconfig::{self, Settings};
use crate::base::Name;
use crate::index::resolve::SourceFile;
use crate::index::resolve::modules::{Manifest, ModulePath, Modules, below, folder, folders_around, join};
use crate::index::resolve::value::Scope;

const ROOT: Scope = Scope::root("ecmascript");
/// The extensions that are tried, from TypeScript and from JavaScript. Code comes before its declarations.
const FROM_TYPESCRIPT: [&str; 9] = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts"];
const FROM_JAVASCRIPT: [&str; 9] = [".js", ".jsx", ".ts", ".tsx", ".mjs", ".mts", ".cjs", ".cts", ".d.ts"];
/// TypeScript sources name each other by their outputs. These are each output's sources.
const SOURCES_OF_OUTPUTS: [(&str, &[&str]); 7] = [
    (".d.ts", &[".ts", ".tsx", ".js"]),
    (".d.mts", &[".mts", ".ts", ".mjs"]),
    (".d.cts", &[".cts", ".ts", ".cjs"]),
    (".js", &[".ts", ".tsx"]),
    (".jsx", &[".tsx"]),
    (".mjs", &[".mts", ".ts"]),
    (".cjs", &[".cts", ".ts"]),
];
/// The usual names of a bundler's output folders, whose files come from `src`.
const OUTPUT_FOLDERS: [&str; 10] = ["dist", "build", "lib", "out", "es", "esm", "cjs", "types", "modern", "legacy"];

pub struct Files<'p> {
    paths: FxHashSet<&'p str>,
    /// By the folder of the configuration.
    settings: FxHashMap<&'p str, Settings>,
    packages: Packages<'p>,
}

impl<'p> Files<'p> {
    pub fn new(files: impl Iterator<Item = &'p SourceFile>, manifests: &'p [Manifest]) -> Self {
        let packages = Packages::new(manifests);
        let settings = tsconfig::settings(manifests, &packages);
        Self { paths: files.map(|file| file.path.as_str()).collect(), settings, packages }
    }
}

/// Finds the files that one file imports.
struct Search<'s, 'p> {
    all: &'s Files<'p>,
    from: &'s SourceFile,
}

impl<'s, 'p> Search<'s, 'p> {
    fn module(&self, module: &str) -> Option<&'p str> {
        if module.starts_with('.') {
            let path = join(folder(&self.from.path), module)?;
            return self.file_at(&path).or_else(|| self.in_root_dirs(&path)).or_else(|| self.entry_of(&path));
        }
        self.aliased(module)
            .or_else(|| if module.starts_with('#') { self.private_import(module) } else { self.in_package(module) })
    }

    fn is_typescript(&self) -> bool {
        self.from.language.name == "typescript"
    }

    fn settings_around(&self, path: &str) -> impl Iterator<Item = &'s Settings> {
        folders_around(path).filter_map(|outer| self.all.settings.get(outer))
    }

    fn file_at(&self, path: &str) -> Option<&'p str> {
        let exact =
            |stem: &str, ending: &str| self.all.paths.get([stem, ending].concat().trim_start_matches('/')).copied();
        let endings = if self.is_typescript() { FROM_TYPESCRIPT } else { FROM_JAVASCRIPT };
        let with_ending = |stem: &str| endings.iter().find_map(|ending| exact(stem, ending));
        let output =
            SOURCES_OF_OUTPUTS.iter().find_map(|(ending, sources)| Some((path.strip_suffix(ending)?, *sources)));
        let source = || output.and_then(|(stem, sources)| sources.iter().find_map(|ending| exact(stem, ending)));
        let written =
            if self.is_typescript() { source().or_else(|| exact(path, "")) } else { exact(path, "").or_else(source) };
        written
            .or_else(|| with_ending(output.map_or(path, |(stem, _)| stem)))
            .or_else(|| with_ending(&format!("{path}/index")))
    }

    fn in_root_dirs(&self, path: &str) -> Option<&'p str> {
        self.settings_around(&self.from.path).find_map(|settings| {
            let rest = settings.root_dirs.iter().filter_map(|root| below(path, root)).min_by_key(|rest| rest.len())?;
            settings.root_dirs.iter().find_map(|root| self.file_at(&join(root, rest)?))
        })
    }

    fn aliased(&self, module: &str) -> Option<&'p str> {
        let mut aliases = self.settings_around(&self.from.path).flat_map(|settings| &settings.aliases);
        aliases.find_map(|(pattern, target)| self.file_at(&join("", &target.replace('*', starred(pattern, module)?))?))
    }

    /// `#name`, by the `imports` of the file's own package.
    fn private_import(&self, module: &str) -> Option<&'p str> {
        let (root, json) = self.all.packages.around(&self.from.path)?;
        let file = |target: &String| {
            if target.starts_with('.') { self.source_of(root, target) } else { self.in_package(target) }
        };
        targets(&json["imports"], module, |condition| self.holds(condition)).iter().find_map(file)
    }

    fn in_package(&self, module: &str) -> Option<&'p str> {
        let (name, rest) = split_package(module);
        let (root, json) = self.all.packages.named(name, &self.from.path)?;
        let exported = targets(&json["exports"], &format!(".{rest}"), |condition| self.holds(condition));
        exported
            .iter()
            .find_map(|target| self.source_of(root, target))
            .or_else(|| self.file_at(&join(root, &format!("src{rest}"))?))
            .or_else(|| if rest.is_empty() { self.entry_of(root) } else { None })
            .or_else(|| self.source_of(root, rest))
    }

    /// The file that the `package.json` in this folder names as its entry.
    fn entry_of(&self, folder: &str) -> Option<&'p str> {
        let (root, json) = self.all.packages.at(folder)?;
        ["source", "module", "main", "types"].iter().find_map(|key| self.source_of(root, json[key].as_str()?))
    }

    /// Whether a condition of `exports` holds. `types` is passed over, as code tells more than its declarations do.
    fn holds(&self, condition: &str) -> bool {
        let is_commonjs = self.from.path.ends_with(".cjs") || self.from.path.ends_with(".cts");
        match condition {
            "default" | "node" | "source" => true,
            "import" => !is_commonjs,
            "require" => is_commonjs,
            _ => self
                .settings_around(&self.from.path)
                .any(|settings| settings.conditions.iter().any(|it| it == condition)),
        }
    }

    /// The file at a path inside the package at `root`, or the source from which that file is built.
    fn source_of(&self, root: &str, target: &str) -> Option<&'p str> {
        let path = join(root, target)?;
        let mut outputs = self.settings_around(&path).flat_map(|settings| &settings.outputs);
        let by_settings = outputs.find_map(|(output, source)| self.file_at(&join(source, below(&path, output)?)?));
        by_settings.or_else(|| self.file_at(&path)).or_else(|| {
            let inner = below(&path, root)?.split('/').skip_while(|name| OUTPUT_FOLDERS.contains(name));
            self.file_at(&join(root, &format!("src/{}", Vec::from_iter(inner).join("/")))?)
        })
    }
}

impl Modules for Files<'_> {
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        (ROOT.child(Name::of(&file.path)), Vec::new())
    }

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> ModulePath<'m> {
        let target = Search { all: self, from: file }.module(module);
        target.map_or(ModulePath::Outside, |path| ModulePath::Under(ROOT.child(Name::of(path)), ""))
    }

    fn root(&self, file: &SourceFile, name: Name) -> Option<Scope> {
        (name == Name::constant("exports")).then(|| self.home(file).0)
    }
}
