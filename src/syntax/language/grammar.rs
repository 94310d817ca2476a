//! The schema of `grammars/<language>.toml`.

use std::collections::HashMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Keyword, Words};
use crate::base::{Name, Visibility};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grammar {
    pub family: Family,
    #[serde(default)]
    pub tree: super::TreeRules,
    #[serde(default)]
    pub syntax: Syntax,
    #[serde(default)]
    pub outline: OutlineRules,
    #[serde(default)]
    pub definitions: DefinitionRules,
    pub visibility: VisibilityRules,
    #[serde(default)]
    pub roles: RoleRules,
    pub stubs: super::stubs::StubRules,
    #[serde(default)]
    pub references: super::ReferenceRules,
    #[serde(default)]
    pub resolution: super::ResolutionRules,
    #[serde(default)]
    pub omissions: super::OmissionRules,
    #[serde(default)]
    pub keywords: HashMap<Keyword, Vec<String>>,
}

/// Languages of one family share their module rules, and can refer to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
pub struct Family(pub Name);

/// What the scan must know to find tokens.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Syntax {
    /// `#` starts a comment, and `//` and `/*` do not.
    pub hash_comments: bool,
    pub nested_comments: bool,
    /// `#` at the start of a line opens a directive.
    pub preprocessor: bool,
    /// A name may be a macro that stands for any text, so valid code need not parse.
    pub macros: bool,
    /// Runs of tokens that show valid syntax which the parser does not know. `ANY` is any one token, or the rest of one.
    pub beyond_parser: Vec<String>,
    /// `/.../` is a literal where an expression may start.
    pub regex_literals: bool,
    /// Elements such as `<a>text</a>` may stand where an expression may start.
    pub markup: bool,
    /// `'a` without a closing quote is a lifetime or a symbol.
    pub labels: bool,
    /// `r#name` is one name.
    pub raw_names: bool,
    /// `.0` is a field, even at the start of a line, and never a number.
    pub numbered_fields: bool,
    /// `1'000`
    pub digit_quotes: bool,
    /// `#name` is one name.
    pub hash_names: bool,
    /// `@name` is one name, and a string's prefix may hold an `@`.
    pub at_names: bool,
    /// `?.` and `??`
    pub null_operators: bool,
    /// A name may be written between backticks.
    pub backtick_names: bool,
    /// A run of operator characters is one token, and may end a name after an underscore, as in `unary_!`.
    pub operator_names: bool,
    /// Indentation can open a block, so the parser must remember each level and their number is limited.
    pub indented_blocks: bool,
    /// A comment that holds one of these is an order to the compiler, so an edit to it is not cosmetic.
    pub compiler_comments: Vec<String>,
    /// A string that spans lines holds the file's own line ends, and not always `\n`.
    pub strings_keep_line_ends: bool,
    /// Reserved words that stay reserved after a dot, besides `await`, `this` and `super`.
    pub reserved_after_dot: Vec<Keyword>,
    /// The first rule that fits is taken.
    pub strings: Vec<StringRule>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StringRule {
    pub quote: String,
    /// Words that must touch the opening quote. `*` is any name, and each `?` any letter. Without any, the rule
    /// needs no prefix.
    pub prefixes: Vec<String>,
    pub multiline: bool,
    /// A backslash is an ordinary character.
    pub raw: bool,
    /// Two quotes stand for one.
    pub doubled_quotes: bool,
    /// It holds one character.
    pub character: bool,
    pub fence: Option<Fence>,
    /// What opens embedded code, which a `}` closes.
    pub interpolation: Option<String>,
}

impl StringRule {
    pub fn takes_prefix(&self, prefix: &[u8]) -> bool {
        let fits = |taken: &String| match taken.as_bytes() {
            b"*" => !prefix.is_empty(),
            [b'?', ..] => taken.len() == prefix.len(),
            word => word == prefix,
        };
        if self.prefixes.is_empty() { prefix.is_empty() } else { self.prefixes.iter().any(fits) }
    }
}

/// How a raw string chooses its own end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fence {
    /// `r##"..."##`
    Hashes,
    /// `R"tag(...)tag"`
    Tag,
    /// `""""...""""`, with as many quotes as opened it.
    Quotes,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutlineRules {
    /// Words that open a definition whose braces hold members.
    #[serde(default)]
    pub containers: Vec<String>,
    /// Words that open any other definition, or an import, when a name follows. A body that holds one is kept.
    #[serde(default)]
    pub markers: Vec<String>,
    /// A container without a name may be a definition, as in `const Shape = class {`, so the body around it is kept.
    #[serde(default)]
    pub unnamed_containers: bool,
    /// Line breaks end statements, so the outline keeps them.
    #[serde(default)]
    pub keeps_lines: bool,
    /// Among members, initializers, imports and type arguments are shortened to one name. Only where a semicolon ends
    /// every initializer and import.
    #[serde(default)]
    pub shortens_members: bool,
    /// Indentation may delimit blocks, so the outline keeps it.
    #[serde(default)]
    pub keeps_indentation: bool,
    /// Unreserved words after which brackets hold an operand, and cannot be emptied like a call's or a type's.
    #[serde(default)]
    pub operator_words: Vec<String>,
    /// Words that continue the statement before them, even after a brace or on a new line, such as `else`.
    #[serde(default)]
    pub continuing_words: Vec<String>,
    /// Reserved words and signs that can end a statement at the end of a line, as names and literals can.
    #[serde(default)]
    pub ending_words: Vec<String>,
    /// For each container whose members can be parsed alone, the text that a member must follow then. A `}` ends it.
    #[serde(default)]
    pub member_frames: HashMap<String, String>,
    /// Where methods have no keyword, a word that may stand before any method's name.
    pub method_opener: Option<String>,
    /// For each kind of node that holds statements or members, the texts before and after one that is parsed alone.
    #[serde(default)]
    statements: FxHashMap<String, [String; 2]>,
    /// The same by the kind of the node's parent, where that matters to a query.
    #[serde(default)]
    statements_in: FxHashMap<String, [String; 2]>,
    /// The same for the nodes whose members have commas between them.
    #[serde(default)]
    lists: FxHashMap<String, [String; 2]>,
    #[serde(skip)]
    openers: OnceLock<Words<bool>>,
}

/// The context in which a member of a bracket group parses alone.
#[derive(Clone, Copy, Default)]
pub struct Frame<'r> {
    pub before: &'r str,
    pub after: &'r str,
    /// Commas part the members.
    pub is_list: bool,
}

impl OutlineRules {
    pub fn is_read_in_parts(&self) -> bool {
        !self.statements.is_empty()
    }

    /// For the members of a node of this kind.
    pub fn frame(&self, kind: &str) -> Option<Frame<'_>> {
        let list = self.lists.get(kind);
        let [before, after] = list.or_else(|| self.statements.get(kind))?;
        Some(Frame { before, after, is_list: list.is_some() })
    }

    /// For the members of a child of a node of this kind.
    pub fn frame_in(&self, kind: &str) -> Option<Frame<'_>> {
        self.statements_in.get(kind).map(|[before, after]| Frame { before, after, is_list: false })
    }

    /// The markers and the containers; the latter map to `true`.
    pub fn openers(&self) -> &Words<bool> {
        let markers = self.markers.iter().map(|word| (word, false));
        self.openers.get_or_init(|| markers.chain(self.containers.iter().map(|word| (word, true))).collect())
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DefinitionRules {
    /// Functions can be overloaded, so ids carry the parameter types, read from parameters of this form.
    pub parameter_types: Option<ParameterForm>,
    /// A method that bears the name of its class is a constructor.
    pub named_constructors: bool,
    /// A local variable lends its name to the functions in its value, though it is no definition itself. The method in
    /// `const handlers = { open() {} }` is then `handlers.open`, even inside a function.
    pub locals_name_functions: bool,
    /// Words of a written owner that name no owner, such as `prototype`.
    pub transparent_owners: Vec<String>,
    /// Names that make a method a constructor.
    pub constructors: Vec<String>,
    /// Sequences of words, separated by spaces, that give a trait when they stand before the name.
    pub test: Vec<String>,
    pub getter: Vec<String>,
    pub setter: Vec<String>,
    pub default_export: Vec<String>,
    pub partial: Vec<String>,
    #[serde(rename = "static")]
    pub is_static: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParameterForm {
    /// `Type name`
    TypeFirst,
    /// `name: Type`
    NameFirst,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VisibilityRules {
    /// Of a definition outside any class that says nothing.
    pub top_level: Visibility,
    /// Of a member that says nothing. Members of interfaces and enums are public.
    pub member: Visibility,
    /// Words before the name that set the visibility.
    #[serde(default)]
    pub words: HashMap<String, Visibility>,
}

/// The language's own conventions, as globs over a file's name.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoleRules {
    pub test: Vec<String>,
    pub generated: Vec<String>,
}
