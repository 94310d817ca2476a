//! Omissions in Java.

use crate::analysis::omissions::header::Header;
use crate::analysis::omissions::hooks::OmissionHooks;

pub struct Java;

impl OmissionHooks for Java {
    fn implies_method(&self, class: &Header, name: &str) -> bool {
        let is_of_enums = ["compareTo", "name", "ordinal", "valueOf", "values"].contains(&name);
        ["getClass", "notify", "notifyAll", "wait"].contains(&name) || (is_of_enums && class.has_word("enum"))
    }

    fn names_superclass(&self, class: &Header) -> bool {
        let header = class.signature.split(" implements ").next().unwrap_or_default();
        // Between angle brackets, `extends` bounds a type parameter.
        let is_outside_angles = |at: usize| header[..at].matches('<').count() == header[..at].matches('>').count();
        class.has_word("class") && header.match_indices(" extends ").any(|(at, _)| is_outside_angles(at))
    }
}
