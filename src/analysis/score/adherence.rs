//! Whether a candidate delivered what a guide specifies.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::analysis::declaration::{Declaration, without_layout};

/// The new and changed public declarations of the reference, by what the candidate made of them in the same file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Adherence {
    /// Ids of those with the same signature, but for its layout.
    pub same: Vec<String>,
    pub different: Vec<Deviation>,
    pub missing: Vec<String>,
}

/// A declaration that has the specified name, and another signature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Deviation {
    pub id: String,
    pub specified: String,
    pub delivered: String,
}

impl Adherence {
    /// Each delivered declaration answers for one specified overload. Equal signatures are matched first.
    pub(crate) fn of<'a>(specified: impl Iterator<Item = &'a Declaration>, mut delivered: Vec<Declaration>) -> Self {
        let is_namesake = |one: &Declaration, other: &Declaration| one.path == other.path && one.chain == other.chain;
        let (mut adherence, mut unmatched) = (Self::default(), Vec::new());
        for wanted in specified {
            let signature = without_layout(&wanted.signature);
            match delivered.iter().position(|it| is_namesake(it, wanted) && without_layout(&it.signature) == signature)
            {
                Some(index) => {
                    delivered.remove(index);
                    adherence.same.push(wanted.id.clone());
                }
                None => unmatched.push(wanted),
            }
        }
        for wanted in unmatched {
            match delivered.iter().position(|it| is_namesake(it, wanted)) {
                Some(index) => adherence.different.push(Deviation {
                    id: wanted.id.clone(),
                    specified: wanted.signature.clone(),
                    delivered: delivered.remove(index).signature,
                }),
                None => adherence.missing.push(wanted.id.clone()),
            }
        }
        adherence
    }
}
