//! The `[stubs]` table of a grammar: how a declaration is written without its implementation.
//!
//! Every key is optional, and the defaults suit a language with braces and `//` comments. A language whose blocks
//! close with `end` sets `block_start = ""`, `block_end = "end"` and `empty_block = "; end"`.

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StubRules {
    /// The name that a Markdown code fence gives the language, if that is not the language's own name.
    pub fence: Option<String>,
    /// The line that code must start with, such as `<?php`.
    pub preamble: Option<String>,

    /// What starts a comment that runs to the end of its line.
    pub line_comment: String,
    /// What opens a doc comment in the source.
    pub doc_openers: Vec<String>,
    /// A comment line that starts with one of these, right after its marker, is meant for a tool and is no doc.
    pub doc_directives: Vec<String>,
    /// What starts each line of a stub's doc. If this is empty, the doc is a `/** */` block.
    pub doc_line: String,

    /// What follows the header of a class or a namespace.
    pub block_start: String,
    /// What follows its members, on a line of its own. If this is a word, it never counts as part of a signature.
    pub block_end: String,
    /// What follows `block_start` if no member is shown. The default is `block_end`.
    pub empty_block: Option<String>,
    /// What follows the `block_end` of a class.
    pub class_end: String,
    /// How a class groups its members by visibility, if it does.
    pub sections: Option<Sections>,

    /// What follows the signature of a function that has a body.
    pub body: String,
    /// What stands before the name of a static method whose own header does not say that it is one.
    pub static_name_prefix: Option<String>,
    /// What ends any other declaration.
    pub end: String,
    /// What ends a field, if that is not `end`.
    pub field_end: Option<String>,
    /// What stands before and after a member of an enum.
    pub enum_member_start: String,
    pub enum_member_end: String,
    /// A semicolon separates an enum's constants from its other members.
    pub semicolon_after_constants: bool,

    /// What opens each attribute whose arguments count one by one and in any order, such as `#[derive(`.
    pub list_attributes: Vec<String>,

    /// An expression that stands for one that is left out.
    pub placeholder: String,
    /// A variable's initializer is replaced by the placeholder. Otherwise it is dropped together with its `=`.
    pub keeps_assignment: bool,
    /// Tokens that mark an anonymous function. A default value that holds one is replaced by the placeholder.
    pub lambda_tokens: Vec<String>,
    /// Braces in a default value always hold code, and never a literal list or map.
    pub braces_hold_code: bool,
    /// In a parameter list, a colon is followed by a default value and not by a type.
    pub colon_defaults: bool,
    /// Brackets after a supertype hold the arguments of its constructor, which are left out.
    pub supertype_arguments: bool,
    /// Between the braces of a type, a line break separates members as a semicolon does.
    pub line_breaks_end_members: bool,
}

/// The lines, such as `private:`, that set the visibility of the members after them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sections {
    pub public: String,
    pub protected: String,
    pub private: String,
    /// Every class starts with a public section, which needs no label.
    #[serde(default)]
    pub starts_public: bool,
    /// A label is indented like a member. Otherwise it is indented like its class.
    #[serde(default)]
    pub indented: bool,
    /// Sections do not apply to constants, nested classes and static methods.
    #[serde(default)]
    pub instance_methods_only: bool,
}

impl Default for StubRules {
    fn default() -> Self {
        Self {
            fence: None,
            preamble: None,
            line_comment: "//".into(),
            doc_openers: Vec::new(),
            doc_directives: Vec::new(),
            doc_line: String::new(),
            block_start: " {".into(),
            block_end: "}".into(),
            empty_block: None,
            class_end: String::new(),
            sections: None,
            body: String::new(),
            static_name_prefix: None,
            end: String::new(),
            field_end: None,
            enum_member_start: String::new(),
            enum_member_end: ",".into(),
            semicolon_after_constants: false,
            list_attributes: Vec::new(),
            placeholder: "...".into(),
            keeps_assignment: false,
            lambda_tokens: ["=>", "lambda", "function"].map(String::from).into(),
            braces_hold_code: false,
            colon_defaults: false,
            supertype_arguments: false,
            line_breaks_end_members: false,
        }
    }
}
