//! What is particular to reading C.

mod references;

pub struct C;
