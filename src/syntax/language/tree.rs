//! The `[tree]` table of a grammar, by which the generic tier reads a syntax tree. Kinds are the parser's node kinds.

use std::collections::HashMap;

use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TreeRules {
    /// The kinds that are comments.
    pub comments: Vec<String>,
    /// A comment that holds one of these changes behaviour, like Ruby's `frozen_string_literal`.
    pub directive_comments: Vec<String>,
    /// The kinds that are one token each with all that they hold, because their white space matters.
    pub literals: Vec<String>,
    /// A literal that spans lines holds the file's own line ends, and not always `\n`.
    pub literals_keep_line_ends: bool,
    /// What opens a heredoc, where the parser must be kept from names of more than 255 characters.
    pub heredoc_opener: Option<String>,
    /// In a language of templates, the kinds that hold or border on output. White space between one of them and the
    /// start or end of the file is output too.
    pub template_text: Vec<String>,
    /// The kinds that only list statements or members. The fingerprint leaves them out, so that a member's does not
    /// depend on whether it is the first or the last.
    pub statement_lists: Vec<String>,
    /// For each kind, the separators in it that say no more than the tree does, such as a trailing comma.
    pub optional_separators: HashMap<String, Vec<String>>,
    /// What stands between the names of a path, if not a dot.
    pub path_separator: Option<String>,
    /// The word that stands for the present namespace at the start of a path, in either case.
    pub own_namespace: Option<String>,
    /// What a field's name starts with where it is declared, though not where it is read.
    pub field_prefix: String,
    /// What is added to a name to give the method that assigning to it calls.
    pub setter_suffix: String,
}
