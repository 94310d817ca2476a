//! Reads the `using` directives that MSBuild's files give to a project.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Binding, Import, file_name};
use crate::index::resolve::modules::{Manifest, folder, folders_around, join};

/// What MSBuild reads by itself, before and after the project's own file.
const PROPS: &str = "Directory.Build.props";
const TARGETS: &str = "Directory.Build.targets";
const OWN_FOLDER: &str = "$(MSBuildThisFileDirectory)";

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
    is_project(name) || [".props", ".targets", ".proj", ".projitems"].iter().any(|end| name.ends_with(end))
}

pub enum Setting {
    /// One that is `exported` is static.
    Using(Import),
    Remove(String),
    ImplicitUsings(bool),
    /// The path of another build file, which may hold properties such as `$(MSBuildThisFileDirectory)`.
    Import(String),
    /// The path of a source file that is compiled into the project, and may hold `global using` directives.
    Link(String),
}

/// What the build files give to a project.
#[derive(Default)]
pub struct Given {
    pub usings: Vec<Import>,
    /// See [`Setting::Link`].
    pub links: Vec<String>,
}

/// Conditions are not evaluated. So whatever is added under one counts, and nothing that is removed under one.
pub fn parse(text: &str) -> Result<Vec<Setting>, quick_xml::Error> {
    let (mut reader, mut settings) = (Reader::from_str(text), Vec::new());
    // For each open element, whether it or one around it has a condition.
    let mut conditions: Vec<bool> = Vec::new();
    loop {
        let (element, is_open) = match reader.read_event()? {
            Event::Start(element) => (element, true),
            Event::Empty(element) => (element, false),
            Event::End(_) => {
                conditions.pop();
                continue;
            }
            Event::Eof => return Ok(settings),
            _ => continue,
        };
        let is_conditional = conditions.last() == Some(&true)
            || element.name().as_ref() == "Choose"
            || !attribute(&element, "Condition")?.is_empty();
        match element.name().as_ref() {
            "ImplicitUsings" if is_open => {
                let value = reader.read_text(element.name())?.into_inner().trim().to_lowercase();
                settings.push(Setting::ImplicitUsings(value == "enable" || value == "true"));
                continue;
            }
            "Using" => {
                let inside = if is_open { reader.read_text(element.name())?.into_inner() } else { "".into() };
                read_using(&element, &inside, &mut settings)?;
                let removed = if is_conditional { Vec::new() } else { items(&attribute(&element, "Remove")?) };
                settings.extend(removed.into_iter().map(Setting::Remove));
                continue;
            }
            "Import" => settings.push(Setting::Import(attribute(&element, "Project")?.replace('\\', "/"))),
            "Compile" => {
                let paths = items(&attribute(&element, "Include")?.replace('\\', "/"));
                settings.extend(paths.into_iter().filter(|path| may_hold_usings(path)).map(Setting::Link));
            }
            _ => {}
        }
        conditions.extend(is_open.then_some(is_conditional));
    }
}

/// A project may list thousands of files, and each one that counts makes every look-up longer.
fn may_hold_usings(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    name.contains("usings") || name.contains("global")
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Result<String, quick_xml::Error> {
    let Some(found) = element.try_get_attribute(name)? else { return Ok(String::new()) };
    Ok(found.normalized_value(XmlVersion::Implicit1_0)?.into_owned())
}

fn items(list: &str) -> Vec<String> {
    list.split(';').map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect()
}

/// An item's metadata are its attributes, or the elements `inside` it.
fn read_using(element: &BytesStart<'_>, inside: &str, settings: &mut Vec<Setting>) -> Result<(), quick_xml::Error> {
    let metadata = |name: &str| -> Result<String, quick_xml::Error> {
        let mut reader = Reader::from_str(inside);
        loop {
            match reader.read_event()? {
                Event::Start(child) if child.name().as_ref() == name => {
                    return Ok(reader.read_text(child.name())?.into_inner().trim().to_owned());
                }
                Event::Eof => return attribute(element, name),
                _ => {}
            }
        }
    };
    let (alias, is_static) = (metadata("Alias")?, metadata("Static")?.eq_ignore_ascii_case("true"));
    for module in items(&attribute(element, "Include")?) {
        let binding =
            if alias.is_empty() { Binding::Everything } else { Binding::Module { alias: Some(alias.as_str().into()) } };
        settings.push(Setting::Using(Import { exported: is_static, binding, ..using(&module) }));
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
    path.split(['/', '\'', '(', ')', ',']).map(str::trim).rfind(|part| may_be_manifest(part))
}

/// The settings of each build file, by its path.
pub struct BuildFiles<'p>(FxHashMap<&'p str, Vec<Setting>>);

impl<'p> BuildFiles<'p> {
    pub fn new(manifests: &'p [Manifest]) -> Self {
        let own = manifests.iter().filter(|manifest| may_be_manifest(&manifest.path));
        Self(own.map(|manifest| (&*manifest.path, parse(&manifest.text).unwrap_or_default())).collect())
    }

    pub fn given_to(&self, project: &'p str) -> Given {
        let mut links = Vec::new();
        let files = [self.nearest(project, PROPS), Some(project), self.nearest(project, TARGETS)];
        let (mut usings, mut has_implicit, mut seen) = (Vec::<Import>::new(), false, FxHashSet::default());
        let mut pending: Vec<_> = files.into_iter().rev().flatten().map(|file| (file, self.0[file].iter())).collect();
        while let Some((file, settings)) = pending.last_mut() {
            match settings.next() {
                None => _ = pending.pop(),
                Some(Setting::Using(import)) => usings.push(import.clone()),
                Some(Setting::Remove(module)) => usings.retain(|import| *import.module != **module),
                Some(Setting::ImplicitUsings(is_on)) => has_implicit = *is_on,
                Some(Setting::Link(path)) => links.extend(match path.strip_prefix(OWN_FOLDER) {
                    Some(rest) => join(folder(file), rest),
                    None => join(folder(project), path),
                }),
                Some(Setting::Import(path)) => {
                    let imported = self.imported(file, path).filter(|&imported| seen.insert(imported));
                    pending.extend(imported.map(|imported| (imported, self.0[imported].iter())));
                }
            }
        }
        if has_implicit {
            usings.extend(IMPLICIT_USINGS.map(using));
        }
        Given { usings, links }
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
        self.at(folder(importer), path.trim_start_matches(OWN_FOLDER))
    }
}
