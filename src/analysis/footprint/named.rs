//! The classes and functions of one file, under the ids that footprints give them.

use super::file_text::FileText;
use super::version::FileVersion;
use crate::base::text::decode;
use crate::base::with_room;
use crate::syntax::language::Language;

/// Ids are without the path.
pub struct Named {
    pub id: String,
    /// Its dotted names, which twins share.
    pub chain: String,
    pub is_class: bool,
    /// It is marked as a test, whatever the file's role.
    pub in_test: bool,
    pub class: Option<String>,
    /// The outermost function around it.
    pub outermost: Option<String>,
    pub lines: std::ops::Range<u32>,
}

impl Named {
    pub fn all_in(path: &str, bytes: &[u8]) -> Vec<Self> {
        let text = decode(bytes).map(|decoded| FileText::new(decoded, bytes)).unwrap_or_default();
        let Ok(version) = with_room(|| FileVersion::read_base(Language::of_file(path, &text), &text)) else {
            return Vec::new();
        };
        let id = |unit: usize| version.units[unit].identity.id.clone();
        let named = version.units.iter().map(|unit| Self {
            id: unit.identity.id.clone(),
            chain: unit.identity.chain.clone(),
            is_class: unit.is_class(),
            in_test: unit.in_test,
            class: unit.class.map(id),
            outermost: unit.outermost.map(id),
            lines: version.lines.lines_of(&unit.span),
        });
        named.collect()
    }
}
