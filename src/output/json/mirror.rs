//! Declares a JSON type beside the inner type that it is made from.
//!
//! The declaration lists the promised fields, and the macros write the conversions field by field. So a new field of
//! an inner type never appears in JSON by itself, and renaming one is a compile error here and no silent break.

use std::collections::BTreeMap;

use crate::analysis::explain::Reason;
use crate::analysis::locate::{Confidence, EvidenceKind};
use crate::analysis::omissions::OmissionKind;
use crate::analysis::score::LeftOutReason;
use crate::analysis::stage::Stage;
use crate::analysis::trace::{PatchSource, Phase};
use crate::base::{Problem, Role};
use crate::index::graph::EdgeKind;
use crate::tree::change::Status;
use crate::tree::patch::{Obstacle, Repair};

/// A JSON type that is made from an inner one.
pub trait FromInner {
    type Inner;

    fn of(inner: &Self::Inner) -> Self;
}

/// A JSON type that is also read back, from a stored folder of results.
pub trait IntoInner: FromInner {
    fn into_inner(self) -> Self::Inner;
}

/// Declares JSON that is only written. It may leave out fields of the inner type.
macro_rules! printed_json {
    ($(#[$meta:meta])* pub struct $name:ident from $inner:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
    }) => {
        #[derive(serde::Serialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* $field: $type,)*
        }

        impl $crate::output::json::FromInner for $name {
            type Inner = $inner;

            fn of(inner: &$inner) -> Self {
                Self { $($field: $crate::output::json::FromInner::of(&inner.$field),)* }
            }
        }
    };
}

/// Declares JSON that is written and read back. It must have every field of the inner type.
macro_rules! stored_json {
    ($(#[$meta:meta])* pub struct $name:ident from $inner:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
    }) => {
        $crate::output::json::mirror::printed_json! {
            #[derive(serde::Deserialize)]
            $(#[$meta])*
            pub struct $name from $inner { $($(#[$field_meta])* $field: $type,)* }
        }

        impl $crate::output::json::mirror::IntoInner for $name {
            fn into_inner(self) -> $inner {
                $inner { $($field: $crate::output::json::mirror::IntoInner::into_inner(self.$field),)* }
            }
        }
    };
}

pub(super) use {printed_json, stored_json};

/// Values that stand in JSON as they are.
macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl FromInner for $type {
            type Inner = Self;

            fn of(inner: &Self) -> Self {
                Clone::clone(inner)
            }
        }

        impl IntoInner for $type {
            fn into_inner(self) -> Self {
                self
            }
        }
    )*};
}

unchanged!(bool, u32, u64, usize, f64, String, &'static str, [f64; 2], [u32; 2], (usize, usize));
// Each of these public enums is one word in JSON, and the Rust API promises the same word.
unchanged!(crate::evaluation::model::EvalSettings);
unchanged!(Confidence, EdgeKind, EvidenceKind);
unchanged!(LeftOutReason, Obstacle, OmissionKind, PatchSource, Phase, Problem, Reason, Repair, Role, Stage, Status);

impl<J: FromInner> FromInner for Option<J> {
    type Inner = Option<J::Inner>;

    fn of(inner: &Self::Inner) -> Self {
        inner.as_ref().map(J::of)
    }
}

impl<J: IntoInner> IntoInner for Option<J> {
    fn into_inner(self) -> Self::Inner {
        self.map(J::into_inner)
    }
}

impl<J: FromInner> FromInner for Vec<J> {
    type Inner = Vec<J::Inner>;

    fn of(inner: &Self::Inner) -> Self {
        list_of(inner)
    }
}

impl<J: IntoInner> IntoInner for Vec<J> {
    fn into_inner(self) -> Self::Inner {
        self.into_iter().map(J::into_inner).collect()
    }
}

impl<K: Clone + Ord, J: FromInner> FromInner for BTreeMap<K, J> {
    type Inner = BTreeMap<K, J::Inner>;

    fn of(inner: &Self::Inner) -> Self {
        inner.iter().map(|(key, value)| (key.clone(), J::of(value))).collect()
    }
}

impl<K: Clone + Ord, J: IntoInner> IntoInner for BTreeMap<K, J> {
    fn into_inner(self) -> Self::Inner {
        self.into_iter().map(|(key, value)| (key, value.into_inner())).collect()
    }
}

pub fn list_of<J: FromInner>(inner: &[J::Inner]) -> Vec<J> {
    inner.iter().map(J::of).collect()
}
