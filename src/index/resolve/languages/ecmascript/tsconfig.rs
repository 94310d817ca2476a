//! Reads what `tsconfig.json` and `jsconfig.json` say about where modules are.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::packages::{Packages, split_package};
use crate::base::file_name;
use crate::index::resolve::modules::{Manifest, folder, join};

/// More than real projects chain with `extends`. It also ends circles.
const MOST_BASES: usize = 16;

/// The settings of all configurations in one folder. Paths are relative to the repository.
#[derive(Default)]
pub struct Settings {
    /// Each pattern of `paths` with one of its targets, and last the `baseUrl`.
    pub aliases: Vec<(String, String)>,
    /// Folders that relative imports treat as one.
    pub root_dirs: Vec<String>,
    /// Each folder of outputs, with the folder of their sources.
    pub outputs: Vec<(String, String)>,
    pub conditions: Vec<String>,
}

pub fn is_configuration(name: &str) -> bool {
    (name.starts_with("tsconfig") || name.starts_with("jsconfig")) && name.ends_with(".json")
}

/// A configuration may hold comments and trailing commas, or nothing at all.
pub fn parse(text: &str) -> Result<Json, String> {
    jsonc_parser::parse_to_serde_value(text, &jsonc_parser::ParseOptions::default()).map_err(|error| error.to_string())
}

fn bases(json: &Json) -> impl Iterator<Item = &str> {
    json["extends"]
        .as_array()
        .map_or(std::slice::from_ref(&json["extends"]), Vec::as_slice)
        .iter()
        .filter_map(Json::as_str)
}

/// The names of the files that this one extends.
pub fn names_of_bases(text: &str) -> Vec<String> {
    let json = if text.contains("extends") { parse(text).unwrap_or_default() } else { Json::Null };
    bases(&json).map(|base| format!("{}.json", file_name(base).trim_end_matches(".json"))).collect()
}

/// By the folder of the configurations.
pub fn settings<'p>(manifests: &'p [Manifest], packages: &Packages<'_>) -> FxHashMap<&'p str, Settings> {
    let in_json = manifests.iter().filter(|it| it.path.ends_with(".json") && file_name(&it.path) != "package.json");
    let parsed: FxHashMap<&str, Json> = in_json.filter_map(|it| Some((&*it.path, parse(&it.text).ok()?))).collect();
    let base_of = |path: &str, base: &str| {
        let (package, rest) = split_package(base);
        let base = if base.starts_with('.') {
            join(folder(path), base)
        } else {
            join(packages.named(package, path)?.0, rest)
        }?;
        ["", ".json", "/tsconfig.json"].iter().find_map(|ending| parsed.get_key_value(&*format!("{base}{ending}")))
    };
    let mut configurations: Vec<_> = manifests.iter().filter(|it| is_configuration(file_name(&it.path))).collect();
    // `tsconfig.json` comes before `tsconfig.build.json`.
    configurations.sort_by_key(|manifest| manifest.path.len());
    let mut all: FxHashMap<_, Settings> = FxHashMap::default();
    for manifest in configurations {
        let (mut chain, mut pending) = (Vec::new(), Vec::from_iter(parsed.get_key_value(&*manifest.path)));
        while let Some((path, json)) = pending.pop()
            && chain.len() < MOST_BASES
        {
            chain.push((folder(path), &json["compilerOptions"]));
            pending.extend(bases(json).filter_map(|base| base_of(path, base)));
        }
        let own = folder(&manifest.path);
        all.entry(own).or_default().add(&Chain { own, options: chain });
    }
    all
}

/// A configuration with those that it extends.
struct Chain<'c> {
    own: &'c str,
    /// Each one's folder and options. Earlier ones override later ones.
    options: Vec<(&'c str, &'c Json)>,
}

impl Chain<'_> {
    /// An option, after the folder of the file that sets it.
    fn get(&self, key: &str) -> Option<(&str, &Json)> {
        self.options.iter().find_map(|&(folder, options)| Some((folder, options.get(key)?)))
    }

    fn path_from(&self, folder: &str, path: &Json) -> Option<String> {
        let path = path.as_str()?;
        path.strip_prefix("${configDir}").map_or_else(|| join(folder, path), |rest| join(self.own, rest))
    }

    fn path(&self, key: &str) -> Option<String> {
        self.get(key).and_then(|(folder, path)| self.path_from(folder, path))
    }

    fn list(&self, key: &str) -> impl Iterator<Item = (&str, &Json)> {
        let lists = self.get(key).and_then(|(folder, list)| Some((folder, list.as_array()?)));
        lists.into_iter().flat_map(|(folder, list)| list.iter().map(move |item| (folder, item)))
    }
}

impl Settings {
    fn add(&mut self, chain: &Chain<'_>) {
        let (base_url, mut aliases) = (chain.path("baseUrl"), Vec::new());
        if let Some((folder, Json::Object(paths))) = chain.get("paths") {
            let base = base_url.as_deref().unwrap_or(folder);
            for (pattern, targets) in paths {
                let targets = targets.as_array().into_iter().flatten().filter_map(|it| chain.path_from(base, it));
                aliases.extend(targets.map(|target| (pattern.clone(), target)));
            }
        }
        aliases.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.find('*').unwrap_or(usize::MAX)));
        aliases.extend(base_url.map(|base| ("*".to_owned(), format!("{base}/*"))));
        self.aliases.extend(aliases);
        self.root_dirs.extend(chain.list("rootDirs").filter_map(|(folder, path)| chain.path_from(folder, path)));
        self.conditions.extend(chain.list("customConditions").filter_map(|(_, name)| Some(name.as_str()?.to_owned())));
        // Without a `rootDir`, tsc takes the folder that all sources share.
        let sources = chain
            .path("rootDir")
            .map_or_else(|| Vec::from_iter(["src", ""].iter().filter_map(|it| join(chain.own, it))), |it| vec![it]);
        for output in ["outDir", "declarationDir"].iter().filter_map(|key| chain.path(key)) {
            self.outputs.extend(sources.iter().map(|source| (output.clone(), source.clone())));
        }
    }
}
