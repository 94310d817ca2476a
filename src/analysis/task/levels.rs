//! The five levels at which changes are compared.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the levels of a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Granularity {
    Folder,
    File,
    Class,
    Function,
    Line,
}

impl Granularity {
    pub const ALL: [Self; 5] = [Self::Folder, Self::File, Self::Class, Self::Function, Self::Line];
    /// In the order of [`Self::ALL`].
    pub const NAMES: [&str; 5] = ["folder", "file", "class", "function", "line"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// One value for each level.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Levels<T> {
    pub folder: T,
    pub file: T,
    pub class: T,
    pub function: T,
    pub line: T,
}

impl<T> Levels<T> {
    pub fn from_fn(of: impl FnMut(Granularity) -> T) -> Self {
        let [folder, file, class, function, line] = Granularity::ALL.map(of);
        Self { folder, file, class, function, line }
    }
}

impl<T> std::ops::Index<Granularity> for Levels<T> {
    type Output = T;

    fn index(&self, granularity: Granularity) -> &T {
        [&self.folder, &self.file, &self.class, &self.function, &self.line][granularity as usize]
    }
}
