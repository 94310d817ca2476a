//! C's declarators and types. The rest is shared with C++.

use std::ops::Range;

use crate::base::{NodeId, Signature};
use crate::syntax::languages::c_family::marks;
use crate::syntax::languages::c_family::opened_namespaces::import_opened_namespaces;
use crate::syntax::languages::c_family::references::{add_array_brackets, continues_type, function_pointer};
use crate::syntax::references::{Cursor, Extractor, ReferenceHooks};

pub struct C;

impl ReferenceHooks for C {
    fn enter_block(&self, ex: &mut Extractor) {
        import_opened_namespaces(ex);
    }

    fn finish_signature(&self, ex: &mut Extractor, index: usize, signature: &mut Signature) {
        add_array_brackets(ex, index, signature);
    }

    fn bracketed_declarator(&self, ex: &mut Extractor, open: usize) -> bool {
        function_pointer(ex, open)
    }

    fn built_in_type(&self, ex: &mut Extractor) -> NodeId {
        marks::built_in_type(ex)
    }

    /// C has no overloads, but C++ may use what a C header declares.
    fn marked_type(&self, ex: &mut Extractor, of: NodeId, prefixes: Range<usize>) -> NodeId {
        if marks::is_in_body(ex) { of } else { marks::marked_type(ex, of, prefixes) }
    }

    fn continues_type(&self, cursor: &Cursor, at: usize) -> bool {
        continues_type(cursor, at)
    }
}
