//! Declares a language's tokens, kinds and fields, and finds the numbers that tree-sitter has for them.

/// An enum of kinds or of fields, whose variants are spelled as in the queries. A `_` may follow a keyword of Rust.
macro_rules! named_as_in_queries {
    ($name:ident: $($variant:ident)+) => {
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($variant)),+];
        }

        impl From<$name> for usize {
            fn from(variant: $name) -> usize {
                variant as usize
            }
        }
    };
}

/// The enum `Token`: first the signs and keywords with their texts, and after a `;` all others.
macro_rules! tokens {
    ($($spelled:ident $text:literal)+; $($other:ident)+) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Token { $($spelled,)+ $($other),+ }

        impl Token {
            pub const TEXTS: &[&[u8]] = &[$($text),+];

            pub fn spelled(text: &[u8]) -> Option<Self> {
                match text {
                    $($text => Some(Self::$spelled),)+
                    _ => None,
                }
            }
        }

        impl From<Token> for usize {
            fn from(token: Token) -> usize {
                token as usize
            }
        }
    };
}

pub(crate) use {named_as_in_queries, tokens};

/// Each list is indexed by its enum.
pub struct Numbers {
    pub(super) kinds: Vec<u16>,
    pub(super) fields: Vec<u16>,
    /// Zero for a token that never is a node without a name.
    pub(super) tokens: Vec<u16>,
}

impl Numbers {
    pub fn new(parser: tree_sitter::Language, kinds: &[&str], fields: &[&str], tokens: &[&[u8]]) -> Self {
        let field = |name: &&str| parser.field_id_for_name(name.trim_end_matches('_')).map_or(0, u16::from);
        let token = |text: &&[u8]| parser.id_for_node_kind(&String::from_utf8_lossy(text), false);
        Self {
            kinds: kinds.iter().map(|name| parser.id_for_node_kind(name.trim_end_matches('_'), true)).collect(),
            fields: fields.iter().map(field).collect(),
            tokens: tokens.iter().map(token).collect(),
        }
    }
}
