//! The vocabulary that every other module shares. Nothing here does I/O.

mod change;
mod conditions;
mod constant;
mod definition;
mod diagnostic;
mod error;
mod expression;
mod facts;
mod id;
mod import;
mod name;
mod occurrences;
mod operator;
mod printable;
pub mod private_paths;
mod role;
pub mod text;
mod threads;
mod work;

pub use change::{ChangedFile, Content, MOST_FILE_BYTES, file_name, folder_of};
pub use conditions::{Assumption, Conditions, LineRange};
pub use constant::Constant;
pub use definition::{Definition, DefinitionKind, Span, Traits, Visibility};
pub use diagnostic::{Diagnostic, Problem};
pub(crate) use error::Setting;
pub use error::{Error, ErrorKind, Result};
pub use expression::{Expression, List, Node, NodeId, Usage};
pub use facts::{Facts, Field, Parameter, Prepend, Route, Signature};
pub use id::Id;
pub use import::{Binding, Import};
pub use name::Name;
pub use occurrences::occurrences;
pub use operator::{Operation, Operator, Reference};
pub use printable::printable;
pub use role::{Role, Roles};
#[cfg(feature = "python")]
pub use threads::STACK_SIZE;
pub use threads::{drop_later, join_in_pool, map_in_pool, new_pool, on_a_pool, on_threads, with_room};
pub use work::Work;
