//! One file's bytes to its facts: definitions, imports and references. Knows no other file.

mod beyond_parser;
mod broken;
mod code_lines;
mod definitions;
mod direct;
mod fact_builder;
mod faults;
mod fingerprint;
mod front_end;
mod generic;
mod hooks;
mod imports;
pub mod language;
mod languages;
mod limits;
mod outline;
mod parse;
mod parsed;
mod query;
mod recovery;
pub mod references;
mod scan;
pub mod token;
mod unclear;
mod work;

pub use broken::{SureError, sure_error};
pub use code_lines::code_lines;
pub use definitions::parameter_types;
pub use faults::{Fault, faults, is_sound_around};
pub use fingerprint::Mark;
pub use front_end::{facts, fingerprint, parse, parse_checking_markup, parse_whole, tolerated_errors};
pub use generic::name_of_namespace;
pub use languages::{block_of_extension, members_of_cdef_blocks};
pub use limits::Refusal;
pub use parsed::{Parsed, Route, Shape};
#[cfg(test)]
mod tests;
