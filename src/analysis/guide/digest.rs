//! Arranges a guide's declarations for a reader, so that each thing is said once. The guide itself keeps them all.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::AttributeChange;
use super::languages::hooks_of;
use super::types::{Api, Guide};
use crate::analysis::footprint::Edit;
use crate::base::{DefinitionKind, Role, Visibility, file_name};
use crate::syntax::language::Language;

/// What is repeated fewer times than this is easier to read where it stands.
const FEWEST_REPEATS: usize = 3;

/// Every declaration of a guide stands in exactly one place here.
pub struct Digest<'g> {
    pub files: BTreeMap<&'g str, FileDigest<'g>>,
    pub shared: Vec<SharedMembers<'g>>,
}

#[derive(Default)]
pub struct FileDigest<'g> {
    /// The declarations that are written out.
    pub stubs: Vec<Api>,
    /// The schema that the file is generated from, and the declarations that follow from it.
    pub generated: Option<(&'g str, Vec<&'g Api>)>,
    /// Definitions, by the path of the file that shows their prototypes.
    pub defined: BTreeMap<&'g str, Vec<&'g Api>>,
    /// Declarations that change only in their attributes, as many others do.
    pub attributes: BTreeMap<AttributeChange, Vec<&'g Api>>,
}

/// Methods that several types gain, lose or change alike.
pub struct SharedMembers<'g> {
    /// The path and the name of each type.
    pub owners: Vec<(&'g str, &'g str)>,
    /// The methods, as the first of the types has them.
    pub stubs: Vec<Api>,
}

impl<'g> Digest<'g> {
    /// Each step takes the declarations that it accounts for, and leaves the others to the next.
    pub fn of(guide: &'g Guide) -> Self {
        let mut digest = Self { files: BTreeMap::new(), shared: Vec::new() };
        let apis = digest.take_generated(guide);
        let (apis, moved_docs) = digest.take_definitions(apis);
        let apis = digest.take_attribute_changes(apis);
        for api in digest.take_shared_members(apis, guide) {
            let mut stub = api.clone();
            if let (None, Some(definition)) = (&api.doc, moved_docs.get(api.id.as_str())) {
                (stub.doc, stub.detail.has_old_doc) = (definition.doc.clone(), definition.detail.has_old_doc);
            }
            digest.file(api).stubs.push(stub);
        }
        digest
    }

    fn file(&mut self, api: &'g Api) -> &mut FileDigest<'g> {
        self.files.entry(&api.path).or_default()
    }

    /// Nobody writes `shop.pb.go` by hand if the change also edits `shop.proto`.
    fn take_generated(&mut self, guide: &'g Guide) -> Vec<&'g Api> {
        let (generated, written): (Vec<_>, Vec<_>) = guide.tree.iter().partition(|file| file.role == Role::Generated);
        let is_schema =
            |path: &&str| Language::of_schema(path).is_some() && !guide.unparsed.iter().any(|it| it == path);
        let schemas: Vec<_> = written.iter().map(|file| file.path.as_str()).filter(is_schema).collect();
        let sources: FxHashMap<_, _> =
            generated.iter().filter_map(|file| Some((file.path.as_str(), source_of(&file.path, &schemas)?))).collect();
        let mut rest = Vec::new();
        for api in &guide.apis {
            match sources.get(api.path.as_str()) {
                Some(&schema) => self.file(api).generated.get_or_insert((schema, Vec::new())).1.push(api),
                None => rest.push(api),
            }
        }
        rest
    }

    /// A definition repeats its prototype. Also gives, by the id of each prototype, the definition that it stands for.
    fn take_definitions(&mut self, apis: Vec<&'g Api>) -> (Vec<&'g Api>, FxHashMap<&'g str, &'g Api>) {
        let mut prototypes: BTreeMap<_, Vec<&Api>> = BTreeMap::new();
        for &api in apis.iter().filter(|api| api.detail.is_prototype) {
            prototypes.entry((&api.detail.chain, api.status)).or_default().push(api);
        }
        let (mut rest, mut definitions) = (Vec::new(), FxHashMap::default());
        for api in apis {
            let mut namesakes = prototypes.get(&(&api.detail.chain, api.status)).into_iter().flatten();
            match namesakes.find(|prototype| announces(prototype, api)) {
                Some(&prototype) => {
                    definitions.insert(prototype.id.as_str(), api);
                    self.file(api).defined.entry(&prototype.path).or_default().push(api);
                }
                None => rest.push(api),
            }
        }
        (rest, definitions)
    }

    fn take_attribute_changes(&mut self, apis: Vec<&'g Api>) -> Vec<&'g Api> {
        let change_of = |api: &Api| {
            let lists = &api.language().grammar().stubs.list_attributes;
            let change = AttributeChange::between(api.old_signature.as_ref()?, &api.signature, lists)?;
            api.new_doc().is_none().then_some(change)
        };
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        for change in apis.iter().filter_map(|api| change_of(api)) {
            *counts.entry(change).or_default() += 1;
        }
        let mut rest = Vec::new();
        for api in apis {
            match change_of(api).filter(|change| counts[change] >= FEWEST_REPEATS) {
                Some(change) => self.file(api).attributes.entry(change).or_default().push(api),
                None => rest.push(api),
            }
        }
        rest
    }

    /// A new method of an interface comes back in each of its implementers. A method with a doc of its own stays where
    /// it is, and so does one of a type that is listed itself.
    fn take_shared_members(&mut self, apis: Vec<&'g Api>, guide: &'g Guide) -> Vec<&'g Api> {
        let types = guide.apis.iter().filter(|api| api.kind == DefinitionKind::Class);
        let listed: FxHashSet<_> = types.map(|api| (api.path.as_str(), api.detail.chain.as_str())).collect();
        let mut alike: BTreeMap<_, Vec<&Api>> = BTreeMap::new();
        for &api in &apis {
            let is_plain_method = api.kind == DefinitionKind::Function && api.new_doc().is_none();
            if is_plain_method && api.detail.is_member && !listed.contains(&(api.path.as_str(), api.owner())) {
                let spell = |signature: &String| hooks_of(api.language()).without_owner(signature);
                let signatures = (spell(&api.signature), api.old_signature.as_ref().map(spell));
                let manner = (api.detail.language, api.status, api.detail.is_abstract, api.detail.stub.own.label);
                // `impl Debug for A` and `impl Display for B` hold methods that only look alike.
                let block = api.detail.stub.around.last().filter(|scope| !scope.is_existing);
                let block = block.map(|scope| scope.text.replace(api.owner_name(), ""));
                alike.entry((manner, block, signatures)).or_default().push(api);
            }
        }
        let (mut by_owners, mut taken) = (BTreeMap::<Vec<_>, Vec<Api>>::new(), FxHashSet::default());
        for methods in alike.into_values().filter(|methods| methods.len() >= FEWEST_REPEATS) {
            let owners = methods.iter().map(|api| (api.path.as_str(), api.owner())).collect();
            by_owners.entry(owners).or_default().push(methods[0].clone());
            taken.extend(methods.iter().map(|api| (&api.id, api.status == Edit::Deleted)));
        }
        for (owners, mut stubs) in by_owners {
            stubs.sort_by_key(|api| api.detail.stub.own.definition);
            self.shared.push(SharedMembers { owners, stubs });
        }
        apis.into_iter().filter(|api| !taken.contains(&(&api.id, api.status == Edit::Deleted))).collect()
    }
}

/// The schema that a generated file is named after, as `shop.pb.go` and `shop_pb2.py` are after `shop.proto`. Of
/// several, this is the one with the longest name, and then the one whose path starts most like the file's.
fn source_of<'g>(generated: &str, schemas: &[&'g str]) -> Option<&'g str> {
    let fit = |&schema: &&'g str| {
        let (stem, _) = file_name(schema).rsplit_once('.')?;
        let common = generated.bytes().zip(schema.bytes()).take_while(|(a, b)| a == b).count();
        file_name(generated).strip_prefix(stem)?.starts_with(['.', '_']).then_some((stem.len(), common, schema))
    };
    schemas.iter().filter_map(fit).max().map(|(_, _, schema)| schema)
}

/// Whether `prototype` declares what its namesake `api` defines.
fn announces(prototype: &Api, api: &Api) -> bool {
    let parameters = |api: &Api| api.readable_name().split_once('(').map(|(_, types)| types.to_owned());
    let is_other_overload = parameters(prototype).zip(parameters(api)).is_some_and(|(a, b)| a != b);
    !api.detail.is_prototype
        && matches!(api.kind, DefinitionKind::Function | DefinitionKind::Variable)
        && api.language().grammar().family == prototype.language().grammar().family
        && (api.path == prototype.path || api.detail.visibility > Visibility::Private || api.detail.is_member)
        && !is_other_overload
}
