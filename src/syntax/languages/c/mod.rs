//! C's declarators and types. The rest is shared with C++.

use crate::syntax::languages::c_family::references::{continues_type, function_pointer};
use crate::syntax::references::{Cursor, Extractor, ReferenceHooks};

pub struct C;

impl ReferenceHooks for C {
    fn bracketed_declarator(&self, ex: &mut Extractor, open: usize) -> bool {
        function_pointer(ex, open)
    }

    fn continues_type(&self, cursor: &Cursor, at: usize) -> bool {
        continues_type(cursor, at)
    }
}
