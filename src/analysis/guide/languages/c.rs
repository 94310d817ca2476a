//! Guides for C and C++.

use std::ops::Range;

use crate::analysis::guide::hooks::{Block, GuideHooks};
use crate::analysis::guide::item::Item;
use crate::base::{DefinitionKind, Traits};
use crate::syntax::Parsed;
use crate::syntax::token::{Kind, Tokens};

/// Files with these extensions are compiled, and not included. Any other file is taken for a header.
const SOURCE_EXTENSIONS: [&str; 5] = ["c", "cc", "cpp", "cxx", "cu"];
/// How far before its brace a lambda's header is looked for. This allows for `) mutable noexcept {` and `-> long int {`.
const LAMBDA_LOOKBEHIND: usize = 4;
const WORDS_BEFORE_TYPES: [&str; 7] = ["const", "volatile", "struct", "class", "union", "enum", "typename"];

pub struct C;

impl GuideHooks for C {
    /// `[[deprecated("...")]]` and `__attribute__((...))`
    fn opens_attribute(&self, tokens: &Tokens, bracket: usize) -> bool {
        tokens.kind(bracket) == Kind::OpenSquare
            || ["__attribute__", "__declspec"].contains(&tokens.text(bracket.wrapping_sub(1)))
    }

    /// A macro that is defined inside a function serves that function alone.
    fn hidden_ranges(&self, parsed: &Parsed) -> Vec<Range<u32>> {
        Item::all(parsed)
            .filter(|item| item.kind() == DefinitionKind::Function && !item.has(Traits::LOCAL))
            .map(|function| function.definition().span)
            .map(|span| span.start_byte..span.end_byte)
            .collect()
    }

    fn is_visible_to_other_files(&self, item: Item, path: &str) -> bool {
        let is_header = path.rsplit_once('.').is_some_and(|(_, extension)| !SOURCE_EXTENSIONS.contains(&extension));
        match item.kind() {
            DefinitionKind::Macro => is_header && !is_include_guard(item),
            // A member that is defined outside its class is declared inside it, and is listed there.
            DefinitionKind::Function | DefinitionKind::Variable => item.definition().qualifier.is_empty(),
            DefinitionKind::Namespace => true,
            _ => is_header,
        }
    }

    /// Only the literal shows that `Type name(a, "b");` is no prototype.
    fn is_constructed_variable(&self, item: Item) -> bool {
        let (tokens, open) = (item.tokens(), item.shape().name.end);
        item.kind() == DefinitionKind::Declaration
            && tokens.kind(open) == Kind::OpenParen
            && tokens.split_at_commas(tokens.inside(open)).any(|part| is_argument(tokens, part))
    }

    fn signature_end(&self, item: Item, header_end: usize) -> Option<usize> {
        let name_end = item.shape().name.end;
        match item.kind() {
            // A constructor's initializer list stands before its body.
            DefinitionKind::Function => item.find(&[":", "try"], item.after_parameters()..header_end),
            DefinitionKind::Variable if item.tokens().kind(name_end) == Kind::OpenParen => Some(name_end),
            DefinitionKind::Variable if header_end == item.shape().whole.end => {
                item.find(&["=", "{"], name_end..header_end)
            }
            _ if self.is_constructed_variable(item) => Some(name_end),
            _ => None,
        }
    }

    /// A macro of the preprocessor. Only brackets that touch its name hold parameters.
    fn signature_without_tokens(&self, item: Item) -> String {
        let (name, span) = (&*item.definition().name, item.definition().span);
        let text = item.tokens().text.get(span.start_byte as usize..span.end_byte as usize).unwrap_or_default();
        let after_name = text.split_once("define").and_then(|(_, rest)| rest.split_once(name));
        match after_name.and_then(|(_, rest)| rest.strip_prefix('(')?.split_once(')')) {
            Some((parameters, _)) => {
                let words: Vec<_> = parameters.split_whitespace().filter(|word| *word != "\\").collect();
                format!("#define {name}({})", words.join(" "))
            }
            None => format!("#define {name}"),
        }
    }

    /// In `int a = 1, b;` the header of `b` holds the initializer of `a`.
    fn starts_other_initializer(&self, item: Item, at: usize) -> bool {
        let tokens = item.tokens();
        let starts_initializer = match tokens.kind(at) {
            Kind::Assign => true,
            Kind::OpenBrace => tokens.kind(tokens.after(at)) == Kind::Comma,
            _ => false,
        };
        starts_initializer && item.kind() == DefinitionKind::Variable && !item.shape().type_parameters.contains(&at)
    }

    /// Braces in a header belong to a struct without a name.
    fn initializes_member(&self, tokens: &Tokens, open: &[usize]) -> bool {
        open.iter().any(|&bracket| tokens.kind(bracket) == Kind::OpenBrace)
    }

    /// The brace follows the header of a function or a lambda, and not `struct` or a name.
    fn opens_statements(&self, tokens: &Tokens, brace: usize) -> bool {
        let mut before = (brace.saturating_sub(LAMBDA_LOOKBEHIND)..brace).rev().map(|at| tokens.kind(at));
        matches!(before.find(|kind| !kind.is_word()), Some(Kind::CloseParen | Kind::CloseSquare | Kind::Arrow))
            && !matches!(tokens.text(brace - 1), "struct" | "union" | "enum")
    }

    /// `TEST(A, B);` and `void A::f();` would read as calls, so these keep their braces.
    fn stub(&self, item: Item, signature: &str) -> Option<String> {
        let looks_like_call = item.has(Traits::MACRO_HEADED) || !item.definition().qualifier.is_empty();
        (item.kind() == DefinitionKind::Function && item.has_body() && looks_like_call)
            .then(|| format!("{signature} {{}}"))
    }

    /// The members of an enum without a name belong to the scope around that enum.
    fn enum_around(&self, parent_signature: Option<&str>) -> Option<Block> {
        let is_in_enum = parent_signature.is_some_and(|signature| signature.split(' ').any(|word| word == "enum"));
        (!is_in_enum).then(|| Block { start: "enum {".into(), end: "};".into() })
    }

    fn is_prototype(&self, item: Item) -> bool {
        match item.kind() {
            DefinitionKind::Declaration => !self.is_constructed_variable(item),
            DefinitionKind::Variable => {
                !item.has_body() && item.find(&["extern"], item.shape().whole.clone()).is_some()
            }
            _ => false,
        }
    }

    /// An id spells `const ::a::B` as `const::a::B`, which reads as a member of `const`.
    fn readable_symbol(&self, symbol: &str) -> String {
        let mut text = String::new();
        for piece in symbol.split_inclusive("::") {
            let before = piece.strip_suffix("::").unwrap_or_default();
            let word = before.rsplit(|sign: char| !sign.is_alphanumeric() && sign != '_').next().unwrap_or_default();
            if WORDS_BEFORE_TYPES.contains(&word) { text.extend([before, " ::"]) } else { text.push_str(piece) }
        }
        text
    }
}

/// Whether the macro is the `#define NAME` that follows `#ifndef NAME`.
fn is_include_guard(item: Item) -> bool {
    let definition = item.definition();
    let (above, rest) = item.tokens().text.split_at(definition.span.start_byte as usize);
    let line = rest.lines().next().unwrap_or_default();
    above.trim_end().ends_with(&format!("ifndef {}", definition.name)) && line.trim_end().ends_with(&*definition.name)
}

/// Whether one entry of a list in brackets can only be a value, and not a parameter.
fn is_argument(tokens: &Tokens, part: Range<usize>) -> bool {
    let is_literal = |at: usize| matches!(tokens.kind(at), Kind::String | Kind::Char | Kind::Integer | Kind::Float);
    if is_literal(part.start) || tokens.kind(part.start) == Kind::Operator {
        return true;
    }
    // A parameter's default, or an attribute such as `__attribute__((aligned(8)))`, may hold a literal too.
    if tokens.top_level(part.clone()).any(|at| tokens.kind(at) == Kind::Assign || tokens.text(at).starts_with("__")) {
        return false;
    }
    let ends_in_call = tokens.kind_before(part.end) == Kind::CloseParen
        && part.clone().any(|at| is_literal(at) || tokens.kind(at) == Kind::Dot);
    is_literal(part.end - 1) || ends_in_call
}
