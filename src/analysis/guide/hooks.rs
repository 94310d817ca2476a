//! The questions that a guide asks of a language. The defaults, together with the `[stubs]` table of the language's
//! grammar, serve any language whose declarations have a header and then a body.

use std::ops::Range;

use super::item::Item;
use crate::base::Visibility;
use crate::syntax::Parsed;
use crate::syntax::token::Tokens;

/// A name that a file passes on from another module.
pub struct ReExport {
    pub name: String,
    /// A statement that exports this name alone.
    pub statement: String,
}

/// The text before and after the members of a class or another scope.
pub struct Block {
    pub start: String,
    pub end: String,
}

/// A block whose header is part of its members' signatures, and that is no definition itself. C#'s
/// `extension(string text) { ... }` gives them a receiver, and Cython's `cdef:` a keyword.
pub struct ReceiverBlock {
    pub header: Range<usize>,
    pub members: Range<usize>,
}

pub trait GuideHooks: Sync {
    // Which declarations are listed.

    /// The sorted byte ranges of code in which a definition is no part of the file's API.
    fn hidden_ranges(&self, _parsed: &Parsed) -> Vec<Range<u32>> {
        Vec::new()
    }

    /// Whether other files can use the item, as far as anything but its declared visibility decides that.
    fn is_visible_to_other_files(&self, _item: Item, _path: &str) -> bool {
        true
    }

    fn re_exports(&self, _parsed: &Parsed, _path: &str) -> Vec<ReExport> {
        Vec::new()
    }

    /// Whether the item is a value whose members are declarations of their own.
    fn is_object(&self, _item: Item) -> bool {
        false
    }

    /// Whether what was parsed as a prototype is really a variable with the arguments of its constructor.
    fn is_constructed_variable(&self, _item: Item) -> bool {
        false
    }

    /// Whether the item only announces a function or a variable, whose definition repeats its signature.
    fn is_prototype(&self, _item: Item) -> bool {
        false
    }

    // What tests and other code depend on.

    /// Whether code in the file `from` can name a member with this visibility in the file `path`.
    fn can_reach(&self, from: &str, path: &str, visibility: Visibility) -> bool {
        visibility > Visibility::Private || from == path
    }

    /// Whether the token is the name of a type, and starts a value that must give every field of that type.
    fn starts_whole_value(&self, _tokens: &Tokens, _at: usize) -> bool {
        false
    }

    // Which tokens make the signature.

    /// In the order of the file.
    fn receiver_blocks(&self, _tokens: &Tokens) -> Vec<ReceiverBlock> {
        Vec::new()
    }

    /// A method's signature without what it says of the type that the method belongs to.
    fn without_owner(&self, signature: &str) -> String {
        signature.to_owned()
    }

    /// The symbol of an id, with the spaces that a reader needs and that ids leave out.
    fn readable_symbol(&self, symbol: &str) -> String {
        symbol.to_owned()
    }

    /// The tokens of the body or initializer, which no signature shows.
    fn body(&self, item: Item) -> Range<usize> {
        item.shape().body.clone()
    }

    /// The token at which the signature ends, if not at `header_end`, which is where the body starts.
    fn signature_end(&self, _item: Item, _header_end: usize) -> Option<usize> {
        None
    }

    /// What the signature takes from the body. `spell` turns tokens into text.
    fn signature_suffix(&self, _item: Item, _spell: &dyn Fn(Range<usize>) -> String) -> String {
        String::new()
    }

    /// The signature of an item that has no tokens.
    fn signature_without_tokens(&self, item: Item) -> String {
        item.definition().name.to_string()
    }

    /// The opening brackets, in order, of the groups whose declarations share the keyword before the bracket.
    fn declaration_groups(&self, _tokens: &Tokens) -> Vec<usize> {
        Vec::new()
    }

    // Where code can stand inside a header.

    /// The tokens that name the item's supertypes.
    fn supertypes(&self, item: Item) -> Range<usize> {
        item.shape().supertypes.clone()
    }

    /// Whether the token, which is outside brackets, starts the initializer of another variable of the same statement.
    fn starts_other_initializer(&self, _item: Item, _at: usize) -> bool {
        false
    }

    /// Whether an `=` inside these open brackets starts a member's initializer, and not a parameter's default.
    fn initializes_member(&self, _tokens: &Tokens, _open: &[usize]) -> bool {
        false
    }

    /// Whether the brace opens statements, though it is no definition's body.
    fn opens_statements(&self, _tokens: &Tokens, _brace: usize) -> bool {
        false
    }

    /// Whether the round bracket opens the arguments of a call that stands in a type.
    fn is_call_in_type(&self, _item: Item, _bracket: usize) -> bool {
        false
    }

    /// Whether the bracket opens an attribute that starts with neither `@` nor `#`, if it holds a string.
    fn opens_attribute(&self, _tokens: &Tokens, _bracket: usize) -> bool {
        false
    }

    /// If the token opens a lambda's parameters, and no brackets enclose them, the token that closes them.
    fn lambda_parameters_end(&self, _tokens: &Tokens, _at: usize, _value_start: usize) -> Option<usize> {
        None
    }

    // How the stub is written.

    /// The stub of an item without members, if `[stubs]` cannot describe it.
    fn stub(&self, _item: Item, _signature: &str) -> Option<String> {
        None
    }

    /// What encloses the item's members, if `[stubs]` cannot describe it.
    fn block(&self, _item: Item) -> Option<Block> {
        None
    }

    /// The block that a member of an enum needs around it, given the signature of its parent.
    fn enum_around(&self, _parent_signature: Option<&str>) -> Option<Block> {
        None
    }

    /// The text of the string that documents the item from inside its body.
    fn docstring<'p>(&self, _item: Item<'p>) -> Option<&'p str> {
        None
    }

    /// The doc as a string literal, if a stub's doc stands inside its body and not in a comment above it.
    fn docstring_literal(&self, _doc: &str) -> Option<String> {
        None
    }
}
