//! Which declarations of one file a change adds, alters or removes.

use rustc_hash::FxHashSet;

use super::docs::doc_of;
use super::entries::{self, Entry, pair_entries};
use super::item::Item;
use super::options::GuideOptions;
use super::signature::Signatures;
use super::stub::Stub;
use super::types::{Api, Detail};
use crate::analysis::footprint::renames::{FilePair, Located};
use crate::analysis::footprint::{Edit, Texts};
use crate::base::{DefinitionKind, Id, Role, Traits, Visibility};
use crate::syntax::language::Language;
use crate::syntax::{self, Parsed, Refusal};

/// The changed declarations, public or not. Re-exports come first, and removed declarations last.
pub fn changed(file: &FilePair, texts: &Texts, options: &GuideOptions) -> Result<Vec<Api>, Refusal> {
    let [old, new] = [(file.before, &texts[0]), (file.after, &texts[1])].map(|(side, (language, text))| {
        let language = language.or_else(|| if options.has_schemas { Language::of_schema(side?.path) } else { None });
        language.map(|language| syntax::parse(language, text)).transpose()
    });
    let (old, new) = (old?, new?);
    let mut before = Side::of(file.before, old.as_ref(), options);
    let mut after = Side::of(file.after, new.as_ref(), options);
    let pairing = pair_entries(&before.entries, &after.entries);
    before.note_existing_classes(&pairing.after_of);
    after.note_existing_classes(&pairing.before_of);

    let mut apis = Vec::new();
    for (new, partner) in after.entries.iter().zip(&pairing.before_of) {
        match partner.map(|index| &before.entries[index]) {
            None => apis.extend(after.api(new, Edit::Added, options)),
            Some(old) if old.differs_from(new) => {
                apis.extend(after.api(new, Edit::Modified, options).map(|api| before.with_old_side(api, old, new)));
            }
            Some(_) => {}
        }
    }
    for (old, partner) in before.entries.iter().zip(&pairing.after_of) {
        if partner.is_none() {
            apis.extend(before.api(old, Edit::Deleted, options));
        }
    }
    apis.sort_by_key(|api| (api.status == Edit::Deleted, !api.detail.is_re_export));
    Ok(apis)
}

/// The file before the change or after it. It is empty if the file is absent, or in no language that locscope reads.
#[derive(Default)]
struct Side<'s> {
    path: &'s str,
    signatures: Option<Signatures<'s>>,
    entries: Vec<Entry>,
    /// The indices among the definitions of the classes that the other side has too.
    existing_classes: FxHashSet<usize>,
}

impl<'s> Side<'s> {
    fn of(file: Option<Located<'s>>, parsed: Option<&'s Parsed<'s>>, options: &GuideOptions) -> Self {
        let (Some(Located { path, .. }), Some(parsed)) = (file, parsed) else { return Self::default() };
        let signatures = Signatures::of(parsed);
        let entries = entries::list(path, &signatures, options.roles.contains(&Role::Test), |_| true);
        Self { path, signatures: Some(signatures), entries, existing_classes: FxHashSet::default() }
    }

    fn note_existing_classes(&mut self, partners: &[Option<usize>]) {
        for (entry, partner) in self.entries.iter().zip(partners) {
            if partner.is_some() && entry.identity.kind == DefinitionKind::Class {
                self.existing_classes.extend(entry.definition);
            }
        }
    }

    fn id(&self, name: &str) -> String {
        Id::of_symbol(self.path, name).to_string()
    }

    fn doc(&self, entry: &Entry) -> Option<String> {
        let signatures = self.signatures.as_ref()?;
        doc_of(signatures.item(entry.definition?), signatures.hooks)
    }

    fn api(&self, entry: &Entry, status: Edit, options: &GuideOptions) -> Option<Api> {
        let (signatures, identity) = (self.signatures.as_ref()?, &entry.identity);
        let item = entry.definition.map(|index| signatures.item(index));
        let has = |traits| item.is_some_and(|item| item.has(traits));
        let mut stub = match item {
            Some(item) => Stub::of(signatures, item),
            None => Stub::of_statement(entry.signature.clone()),
        };
        for scope in &mut stub.around {
            scope.is_existing = scope.definition.is_some_and(|index| self.existing_classes.contains(&index));
        }
        Some(Api {
            id: self.id(&identity.id),
            path: self.path.to_owned(),
            name: item.map_or(&*identity.chain, |item| &item.definition().name).to_owned(),
            kind: identity.kind,
            status,
            signature: entry.signature.clone(),
            old_signature: None,
            doc: if options.docs && status != Edit::Deleted { self.doc(entry) } else { None },
            detail: Detail {
                chain: identity.chain.clone(),
                base_id: (status == Edit::Deleted).then(|| self.id(&identity.id)),
                parent_id: item.and_then(Item::parent).map(|parent| self.id(&parent.definition().id)),
                is_public: entry.is_public,
                visibility: item.map_or(Visibility::Public, |item| item.definition().visibility),
                is_tested: false,
                is_member: item.is_some_and(|item| item.is_member()),
                is_prototype: item.is_some_and(|item| signatures.hooks.is_prototype(item)),
                is_abstract: has(Traits::ABSTRACT),
                is_constructor: has(Traits::CONSTRUCTOR),
                is_re_export: item.is_none(),
                has_written_name: item.is_some_and(has_written_name),
                has_old_doc: false,
                language: signatures.parsed.language.index(),
                stub,
            },
        })
    }

    /// Adds to a modified declaration what this side, the base, says of it.
    fn with_old_side(&self, mut api: Api, old: &Entry, new: &Entry) -> Api {
        api.old_signature = Some(match &old.receiver {
            Some(receiver) if old.receiver != new.receiver => format!("{receiver} {}", old.signature),
            _ => old.signature.clone(),
        });
        api.detail.base_id = Some(self.id(&old.identity.id));
        api.detail.is_public |= old.is_public;
        api.detail.has_old_doc = api.doc == self.doc(old);
        api
    }
}

/// A default export, an operator or a destructor can be written in ways that do not spell its name.
fn has_written_name(item: Item) -> bool {
    !item.has(Traits::DEFAULT_EXPORT) && item.tokens().text(item.shape().name.start) == &*item.definition().name
}
