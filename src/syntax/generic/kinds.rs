//! What a grammar's `[tree]` table says of each of the parser's node kinds.

use crate::syntax::language::TreeRules;
use crate::syntax::token::Kind;

#[derive(Clone, Default)]
pub struct NodeKind {
    pub name: String,
    /// The kind of token that it is, if it is a bracket or another sign that has one of its own.
    pub sign: Option<Kind>,
    pub is_comment: bool,
    pub is_literal: bool,
    pub is_template_text: bool,
    pub is_statement_list: bool,
    pub optional_separators: Vec<String>,
}

pub struct Kinds {
    by_id: Vec<NodeKind>,
    /// The parser's error nodes have an id outside its table.
    error: NodeKind,
}

impl Kinds {
    pub fn new(parser: &tree_sitter::Language, rules: &TreeRules) -> Result<Self, String> {
        let lists = [&rules.comments, &rules.literals, &rules.template_text, &rules.statement_lists];
        let mut listed = lists.into_iter().flatten().chain(rules.optional_separators.keys());
        if let Some(unknown) = listed.find(|name| parser.id_for_node_kind(name, true) == 0) {
            return Err(format!("unknown node `{unknown}`"));
        }
        let describe = |id: u16| {
            let name = parser.node_kind_for_id(id).unwrap_or("").to_owned();
            // A keyword may be spelled like a kind, as PHP's `string` is.
            if !parser.node_kind_is_named(id) {
                return NodeKind { sign: sign_kind(&name), name, ..NodeKind::default() };
            }
            NodeKind {
                sign: None,
                is_comment: rules.comments.contains(&name),
                is_literal: rules.literals.contains(&name),
                is_template_text: rules.template_text.contains(&name),
                is_statement_list: rules.statement_lists.contains(&name),
                optional_separators: rules.optional_separators.get(&name).cloned().unwrap_or_default(),
                name,
            }
        };
        Ok(Self { by_id: (0..parser.node_kind_count() as u16).map(describe).collect(), error: NodeKind::default() })
    }

    pub fn get(&self, id: u16) -> &NodeKind {
        self.by_id.get(usize::from(id)).unwrap_or(&self.error)
    }
}

/// `sign` is the parser's name for it, which is the same for each spelling of a bracket such as Ruby's `%w[`.
fn sign_kind(sign: &str) -> Option<Kind> {
    Some(match sign {
        ")" => Kind::CloseParen,
        "]" => Kind::CloseSquare,
        "}" => Kind::CloseBrace,
        "," => Kind::Comma,
        ";" => Kind::Semicolon,
        ":" => Kind::Colon,
        "::" => Kind::Scope,
        "." | "?." => Kind::Dot,
        "->" => Kind::Arrow,
        "=>" => Kind::FatArrow,
        "=" => Kind::Assign,
        "<" => Kind::Less,
        ">" => Kind::Greater,
        "==" | "!=" | "===" | "!==" | "<=" | ">=" => Kind::Comparison,
        "&&" | "||" => Kind::Logical,
        "*" => Kind::Star,
        "&" => Kind::Ampersand,
        "|" => Kind::Pipe,
        "!" => Kind::Bang,
        "?" => Kind::Question,
        "@" => Kind::At,
        "..." => Kind::Ellipsis,
        _ if sign.ends_with('(') => Kind::OpenParen,
        _ if sign.ends_with('[') => Kind::OpenSquare,
        _ if sign.ends_with('{') => Kind::OpenBrace,
        _ => return None,
    })
}
