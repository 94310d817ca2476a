//! Python: modules are files, and an absolute import starts at a folder that is no package.
//!
//! Cython's `a.pyx`, `a.pxd` and `a.pxi` together are the module `a`.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::Name;
use crate::base::file_name;
use crate::index::resolve::SourceFile;
use crate::index::resolve::modules::{
    Manifest, ModulePath, Modules, below, folder, folders_around, join, named, shared_folders, without_extension,
};
use crate::index::resolve::value::Scope;

const ROOT: Scope = Scope::root("python");

pub const PROJECT_FILES: [&str; 2] = ["pyproject.toml", "setup.cfg"];
/// The extensions of the files that make a module, besides Python's own.
const CYTHON: [&str; 3] = [".pyx", ".pxd", ".pxi"];
/// The extensions of the files that only describe a module, or are a piece of one.
const WITHOUT_CODE: [&str; 3] = [".pyi", ".pxd", ".pxi"];
/// What lies directly in such a folder is installed.
const SOURCE_FOLDERS: [&str; 3] = ["src", "lib", "Lib"];
/// Folders of a project that are no packages of it.
const NOT_SHIPPED: [&str; 9] = ["src", "lib", "Lib", "doc", "docs", "examples", "scripts", "tools", "benchmarks"];

pub struct Packages<'p> {
    /// The folders with an `__init__` file.
    packages: FxHashSet<&'p str>,
    /// The modules and folders that lie in no package, by their folder and their name. Paths have no extensions.
    top_level: FxHashMap<(&'p str, &'p str), &'p str>,
    /// Of those that any file can import, the best of each name at or below each folder.
    best_below: FxHashMap<(&'p str, &'p str), &'p str>,
    /// The modules that have code, and not only a stub.
    implemented: FxHashSet<&'p str>,
    /// The modules that have code in Python.
    in_python: FxHashSet<&'p str>,
    /// The paths of the Cython files, which can be included.
    includable: FxHashSet<&'p str>,
    /// The folders that hold a `pyproject.toml`, a `setup.cfg` or a `setup.py`.
    projects: FxHashSet<&'p str>,
    /// For each portion of a namespace package that has several, the one whose scope they share.
    portions: FxHashMap<&'p str, &'p str>,
}

impl<'p> Packages<'p> {
    pub fn new(files: impl Iterator<Item = &'p SourceFile> + Clone, manifests: &'p [Manifest]) -> Self {
        let modules = files.clone().map(|file| without_extension(&file.path));
        let packages: FxHashSet<_> = modules.clone().filter(|path| file_name(path) == "__init__").map(folder).collect();
        let setups = modules.clone().filter(|path| file_name(path) == "setup");
        let described = PROJECT_FILES.into_iter().flat_map(|name| named(manifests, name)).map(|it| it.path.as_str());
        let projects = setups.chain(described).map(folder).collect();
        let paths = files.map(|file| &*file.path);
        let with_code = paths.clone().filter(|path| !has_extension(path, WITHOUT_CODE));
        let mut all = Self {
            packages,
            implemented: with_code.clone().map(without_extension).collect(),
            in_python: with_code.filter(|path| !has_extension(path, CYTHON)).map(without_extension).collect(),
            includable: paths.filter(|path| has_extension(path, CYTHON)).collect(),
            projects,
            portions: FxHashMap::default(),
            top_level: FxHashMap::default(),
            best_below: FxHashMap::default(),
        };
        for path in modules.clone().flat_map(|module| std::iter::once(module).chain(folders_around(module))) {
            let is_top_level = !path.is_empty() && !all.packages.contains(folder(path));
            if is_top_level && all.top_level.insert((folder(path), file_name(path)), path).is_none() {
                all.note_if_installed(path);
            }
        }
        all.join_portions(modules);
        all
    }

    /// Whether a folder is a portion of a namespace package (PEP 420) that gets installed.
    fn is_portion(&self, path: &str) -> bool {
        let (root, name) = (folder(path), file_name(path));
        let is_shipped = !name.starts_with("test") && !NOT_SHIPPED.contains(&name);
        (SOURCE_FOLDERS.contains(&file_name(root)) || self.projects.contains(root))
            && is_shipped
            && !self.has_code(path)
    }

    /// Portions of one name are one package, unless two hold the same module: then they belong to separate programs.
    fn join_portions(&mut self, modules: impl Iterator<Item = &'p str>) {
        let (mut by_name, mut seen, mut clashing) =
            (FxHashMap::<&str, Vec<&str>>::default(), FxHashSet::default(), FxHashSet::default());
        for module in modules.filter(|module| module.contains('/')) {
            let Some(portion) = folders_around(module).filter(|it| !it.is_empty() && self.is_portion(it)).last() else {
                continue;
            };
            let (name, portions) = (file_name(portion), by_name.entry(file_name(portion)).or_default());
            if portions.last() != Some(&portion) {
                portions.push(portion);
            }
            if !seen.insert((name, below(module, portion))) && !seen.contains(&(portion, below(module, portion))) {
                clashing.insert(name);
            }
            // A stub beside its module is no clash.
            seen.insert((portion, below(module, portion)));
        }
        for (_, portions) in
            by_name.into_iter().filter(|(name, portions)| portions.len() > 1 && !clashing.contains(name))
        {
            self.portions.extend(portions.iter().map(|&portion| (portion, portions[0])));
        }
    }

    /// Where a path's modules start: the scope of the namespace package that it lies in, or the root. And its rest.
    fn split<'a>(&self, path: &'a str) -> (Scope, &'a str) {
        let in_portion = |outer| Some((ROOT.descend(self.portions.get(outer)?.split('/')), below(path, outer)?));
        if self.portions.is_empty() {
            return (ROOT, path);
        }
        std::iter::once(path).chain(folders_around(path)).find_map(in_portion).unwrap_or((ROOT, path))
    }

    fn scope_of(&self, path: &str) -> Scope {
        let (start, rest) = self.split(path);
        start.descend(rest.split('/'))
    }

    /// A lone module in a far folder of scripts must not be taken for the standard library's of the same name.
    fn note_if_installed(&mut self, module: &'p str) {
        let root = folder(module);
        let is_package = self.packages.contains(module) || self.is_portion(module);
        let is_installed = SOURCE_FOLDERS.contains(&file_name(root))
            || (is_package && !root.split('/').any(|name| name.starts_with("test")));
        if !is_installed {
            return;
        }
        for outer in folders_around(module) {
            let merit = |path: &str| (self.has_code(path), Reverse(path.len()));
            if self.best_below.get(&(outer, file_name(module))).is_none_or(|best| merit(module) >= merit(best)) {
                self.best_below.insert((outer, file_name(module)), module);
            }
        }
    }

    fn has_code(&self, module: &str) -> bool {
        self.packages.contains(module) || self.implemented.contains(module)
    }

    fn home_of<'a>(&self, file: &'a str) -> (Scope, Vec<&'a str>) {
        let module = without_extension(file);
        let (start, rest) = self.split(module);
        let mut path: Vec<_> = rest.split('/').collect();
        path.pop_if(|name| *name == "__init__");
        // A stub stands aside for the code that it describes, and Cython for a Python module of the same name.
        if file.ends_with(".pyi") && self.implemented.contains(module) {
            path.push(".pyi");
        } else if has_extension(file, CYTHON) && self.in_python.contains(module) {
            path.push(".pyx");
        }
        (start, path)
    }

    /// The module of the file that Cython's `include` names.
    fn included<'m>(&self, from: &str, relative: &str) -> ModulePath<'m> {
        let Some(path) = join(folder(from), relative).filter(|path| self.includable.contains(&**path)) else {
            return ModulePath::Outside;
        };
        let (start, names) = self.home_of(&path);
        ModulePath::Under(start.descend(names), "")
    }
}

fn has_extension(path: &str, extensions: [&str; 3]) -> bool {
    extensions.iter().any(|extension| path.ends_with(extension))
}

impl Modules for Packages<'_> {
    fn home<'f>(&self, file: &'f SourceFile) -> (Scope, Vec<&'f str>) {
        self.home_of(&file.path)
    }

    fn locate<'m>(&self, file: &SourceFile, module: &'m str) -> ModulePath<'m> {
        if module.starts_with("./") {
            return self.included(&file.path, module);
        }
        let relative = module.trim_start_matches('.');
        if let Some(levels) = (module.len() - relative.len()).checked_sub(1) {
            let package = folders_around(&file.path).nth(levels);
            return package.map_or(ModulePath::Outside, |package| ModulePath::Under(self.scope_of(package), relative));
        }
        let (first, rest) = module.split_once('.').unwrap_or((module, ""));
        let candidates = folders_around(&file.path)
            .flat_map(|outer| [self.top_level.get(&(outer, first)), self.best_below.get(&(outer, first))])
            .flatten();
        let best = candidates
            .max_by_key(|path| (self.has_code(path), shared_folders(path, &file.path), Reverse(path.len()), *path));
        // A folder without an `__init__` is taken only if no module of its name is found anywhere.
        let is_standard = || file.language.grammar().resolution.library.modules.contains(&Name::of(first));
        let best = best.filter(|path| self.has_code(path) || !is_standard());
        best.map_or(ModulePath::Outside, |path| ModulePath::Under(self.scope_of(path), rest))
    }

    /// `import a.b` binds `a`.
    fn implicit_binding<'m>(&self, _file: &SourceFile, module: &'m str) -> (Name, &'m str) {
        let first = module.split('.').next().unwrap_or(module);
        (Name::of(first), first)
    }
}
