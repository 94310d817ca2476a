//! Which declarations of one file a change adds, alters or removes.

use super::signature::Signatures;
use super::{Api, GuideOptions};
use crate::extract::{self, Refusal};
use crate::footprint::Edit;
use crate::footprint::Texts;
use crate::footprint::pairing::{Identity, chains, pair};
use crate::footprint::renames::{FilePair, Located};
use crate::language::Language;
use crate::model::{Definition, DefinitionKind, Role, Traits, Visibility};

struct Declared {
    identity: Identity,
    /// As if it were new.
    api: Api,
    is_wanted: bool,
}

pub fn changed(file: &FilePair, [old_text, new_text]: &Texts, options: &GuideOptions) -> Result<Vec<Api>, Refusal> {
    let (before, after) = (declared(file.before, old_text, options)?, declared(file.after, new_text, options)?);
    let [olds, news] = [&before, &after].map(|side| side.iter().map(|it| &it.identity).collect::<Vec<_>>());
    let pairing = pair(&olds, &news);
    let kept = after.iter().zip(&pairing.before_of).filter_map(|(new, old)| match old.map(|old| &before[old]) {
        None => new.is_wanted.then(|| new.api.clone()),
        Some(old) if old.identity.text == new.identity.text && old.is_wanted == new.is_wanted => None,
        Some(old) => (old.is_wanted || new.is_wanted).then(|| Api {
            status: Edit::Modified,
            old_signature: Some(old.api.signature.clone()),
            ..new.api.clone()
        }),
    });
    let gone = before.iter().zip(&pairing.after_of).filter(|(old, new)| old.is_wanted && new.is_none());
    Ok(kept.chain(gone.map(|(old, _)| Api { status: Edit::Deleted, ..old.api.clone() })).collect())
}

fn declared(
    file: Option<Located>,
    (language, text): &(Option<&'static Language>, String),
    options: &GuideOptions,
) -> Result<Vec<Declared>, Refusal> {
    let (Some(file), Some(language)) = (file, *language) else { return Ok(Vec::new()) };
    let parsed = extract::parse(language, text)?;
    let (definitions, signatures) = (&parsed.definitions, Signatures::of(&parsed));
    let (chains, public) = (chains(definitions), public(definitions));
    let listed = |(_, it): &(usize, &Definition)| it.kind.is_symbol() && !it.traits.has(Traits::LOCAL);
    let declare = |(at, definition): (usize, &Definition)| {
        let signature = signatures.spell(at);
        let parent = definition.parent.map_or("", |parent| &chains[parent as usize]);
        Declared {
            identity: Identity {
                kind: definition.kind,
                chain: chains[at].clone(),
                id: definition.id.to_string(),
                text: without_layout(&signature),
            },
            api: Api {
                id: format!("{}::{}", file.path, definition.id),
                path: file.path.to_owned(),
                name: definition.name.to_string(),
                kind: definition.kind,
                status: Edit::Added,
                signature,
                old_signature: None,
                scope: parent.to_owned(),
                language: language.name,
            },
            is_wanted: (options.private || public[at])
                && (!definition.traits.has(Traits::TEST) || options.roles.contains(&Role::Test)),
        }
    };
    Ok(definitions.iter().enumerate().filter(listed).map(declare).collect())
}

/// For each definition, whether it and all that encloses it can be used from outside.
fn public(definitions: &[Definition]) -> Vec<bool> {
    let mut public: Vec<bool> = Vec::with_capacity(definitions.len());
    for definition in definitions {
        let itself = definition.kind == DefinitionKind::Extension || definition.visibility >= Visibility::Protected;
        let around = definition.parent.is_none_or(|parent| public[parent as usize]);
        public.push(itself && around && !definition.traits.has(Traits::ENCLOSED));
    }
    public
}

/// A signature that is only wrapped anew, with the trailing comma that this brings, has not changed.
fn without_layout(signature: &str) -> String {
    signature.split_whitespace().collect::<String>().replace(",)", ")")
}
