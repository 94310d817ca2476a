//! What is particular to reading C++.

mod cuda;
mod references;

pub struct Cpp;
