//! Reads the `using` directives that MSBuild's files give to a project.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Binding, Import, file_name};
use crate::index::resolve::modules::{Manifest, folder, folders_around, join};

/// What MSBuild reads by itself, before and after the project's own file.
const PROPS: &str = "Directory.Build.props";
const TARGETS: &str = "Directory.Build.targets";

/// What `<ImplicitUsings>` brings in. It matters where the repository adds to one of these namespaces.
const IMPLICIT_USINGS: [&str; 7] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Net.Http",
    "System.Threading",
    "System.Threading.Tasks",
];

pub fn is_project(name: &str) -> bool {
    name.ends_with(".csproj")
}

pub fn is_manifest(name: &str) -> bool {
    is_project(name) || name == PROPS || name == TARGETS
}

pub fn may_be_manifest(name: &str) -> bool {
    is_project(name) || name.ends_with(".props") || name.ends_with(".targets")
}

pub enum Setting {
    /// One that is `exported` is static.
    Using(Import),
    Remove(String),
    ImplicitUsings(bool),
    /// The path of another build file, which may hold properties such as `$(MSBuildThisFileDirectory)`.
    Import(String),
}

/// Conditions are not evaluated. So whatever is added under one counts, and nothing that is removed under one.
pub fn parse(text: &str) -> Result<Vec<Setting>, quick_xml::Error> {
    let (mut reader, mut settings) = (Reader::from_str(text), Vec::new());
    loop {
        match reader.read_event()? {
            Event::Start(element) if element.name().as_ref() == "ImplicitUsings" => {
                let value = reader.read_text(element.name())?.into_inner().trim().to_lowercase();
                settings.push(Setting::ImplicitUsings(value == "enable" || value == "true"));
            }
            Event::Start(element) | Event::Empty(element) => read_element(&element, &mut settings)?,
            Event::Eof => return Ok(settings),
            _ => {}
        }
    }
}

fn read_element(element: &BytesStart<'_>, settings: &mut Vec<Setting>) -> Result<(), quick_xml::Error> {
    let attribute = |name: &str| -> Result<String, quick_xml::Error> {
        let Some(found) = element.try_get_attribute(name)? else { return Ok(String::new()) };
        Ok(found.normalized_value(XmlVersion::Implicit1_0)?.into_owned())
    };
    let items =
        |list: String| list.split(';').map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect::<Vec<_>>();
    match element.name().as_ref() {
        "Import" => settings.push(Setting::Import(attribute("Project")?.replace('\\', "/"))),
        "Using" => {
            let (alias, is_static) = (attribute("Alias")?, attribute("Static")?.eq_ignore_ascii_case("true"));
            for module in items(attribute("Include")?) {
                let binding = if alias.is_empty() {
                    Binding::Everything
                } else {
                    Binding::Module { alias: Some(alias.as_str().into()) }
                };
                settings.push(Setting::Using(Import { exported: is_static, binding, ..using(&module) }));
            }
            if attribute("Condition")?.is_empty() {
                settings.extend(items(attribute("Remove")?).into_iter().map(Setting::Remove));
            }
        }
        _ => {}
    }
    Ok(())
}

fn using(namespace: &str) -> Import {
    let module = namespace.trim_start_matches("global::").into();
    Import { module, binding: Binding::Everything, exported: false, scope: None, line: 0 }
}

/// The names of the files that a build file imports.
pub fn named_by(text: &str) -> Vec<String> {
    let imports = parse(text).unwrap_or_default().into_iter().filter_map(|setting| match setting {
        Setting::Import(path) => Some(imported_name(&path)?.to_owned()),
        _ => None,
    });
    imports.collect()
}

fn imported_name(path: &str) -> Option<&str> {
    path.split(['/', '\'', '(', ')', ',', ' ']).rfind(|part| may_be_manifest(part))
}

/// The settings of each build file, by its path.
pub struct BuildFiles<'p>(FxHashMap<&'p str, Vec<Setting>>);

impl<'p> BuildFiles<'p> {
    pub fn new(manifests: &'p [Manifest]) -> Self {
        let own = manifests.iter().filter(|manifest| may_be_manifest(&manifest.path));
        Self(own.map(|manifest| (&*manifest.path, parse(&manifest.text).unwrap_or_default())).collect())
    }

    pub fn usings_of(&self, project: &'p str) -> Vec<Import> {
        let files = [self.nearest(project, PROPS), Some(project), self.nearest(project, TARGETS)];
        let (mut usings, mut has_implicit, mut seen) = (Vec::<Import>::new(), false, FxHashSet::default());
        let mut pending: Vec<_> = files.into_iter().rev().flatten().map(|file| (file, self.0[file].iter())).collect();
        while let Some((file, settings)) = pending.last_mut() {
            match settings.next() {
                None => _ = pending.pop(),
                Some(Setting::Using(import)) => usings.push(import.clone()),
                Some(Setting::Remove(module)) => usings.retain(|import| *import.module != **module),
                Some(Setting::ImplicitUsings(is_on)) => has_implicit = *is_on,
                Some(Setting::Import(path)) => {
                    let imported = self.imported(file, path).filter(|&imported| seen.insert(imported));
                    pending.extend(imported.map(|imported| (imported, self.0[imported].iter())));
                }
            }
        }
        if has_implicit {
            usings.extend(IMPLICIT_USINGS.map(using));
        }
        usings
    }

    fn at(&self, folder: &str, path: &str) -> Option<&'p str> {
        Some(self.0.get_key_value(&*join(folder, path)?)?.0)
    }

    /// The file of this name in the nearest folder around `path`.
    fn nearest(&self, path: &str, name: &str) -> Option<&'p str> {
        folders_around(path).find_map(|folder| self.at(folder, name))
    }

    fn imported(&self, importer: &str, path: &str) -> Option<&'p str> {
        if path.contains("FileAbove") {
            let name = imported_name(path)?;
            return self.nearest(if name == file_name(importer) { folder(importer) } else { importer }, name);
        }
        self.at(folder(importer), path.trim_start_matches("$(MSBuildThisFileDirectory)"))
    }
}
