//! The schema of the `[omissions]` table in `grammars/<language>.toml`. Every default leads to no finding, so a language
//! without the table is only checked for imports of what a change removes.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::base::Name;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OmissionRules {
    /// A use of a removed definition is known to break.
    pub removed_uses: bool,
    /// Importing a name that does not exist is no error until the name is used.
    pub imports_are_aliases: bool,
    /// A call with too few or too many arguments is an error.
    pub argument_counts: bool,
    /// The standard library has these too, so the type of a value on which one is called may have been mistaken.
    pub library_methods: Vec<String>,
    /// A call may pass more arguments than there are parameters, though not fewer.
    pub extra_arguments: bool,
    /// No compiler checks a call, so it is right if it fits the method of a subclass, and a name can be bound again.
    pub late_binding: bool,
    /// Any file can add to a class, and a call can define a method by its name.
    pub open_classes: bool,
    /// A class that has no constructor, and inherits none, takes no arguments.
    pub default_constructor: bool,
    /// Texts which say that a call nearby may be wrong on purpose.
    pub expected_errors: Vec<String>,
    /// The starts of the libraries that add members to the classes of a file which imports them.
    pub generators: Vec<String>,
    /// Supertypes from the standard library that give a class only the methods listed with them.
    pub plain_supertypes: BTreeMap<String, Vec<String>>,
    /// A class with one of these methods answers to any name.
    pub catch_all_methods: Vec<String>,
    /// Functions that the language provides, and that a repository often defines too.
    pub built_in_functions: Vec<String>,
    /// The rules by which the types of arguments are checked, if they can be.
    pub conversions: Option<Conversions>,
    pub implementers: Implementers,
    /// A structural interface with only these methods is not checked, since a type may have them for any other reason.
    pub common_methods: Vec<String>,
    /// The methods that every class inherits from the root class, and can override.
    pub root_methods: Vec<String>,
    /// Words in a class's header that allow it to leave abstract methods unsupplied.
    pub abstract_class_words: Vec<String>,
    /// A class can be abstract without its header saying so.
    pub unmarked_abstract_classes: bool,
    /// Words of a method that has no body, and yet is not abstract.
    pub native_words: Vec<String>,
    /// Words that make a method an error unless it overrides another.
    pub override_words: Vec<String>,
    /// That holds without a word, since the block that implements an interface can hold only that interface's methods.
    pub unmarked_overrides: bool,
    pub undefined: UndefinedRules,
}

/// Which types must supply a new abstract method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Implementers {
    /// They cannot be told for sure. Nor can it be told whether an override still fits its base.
    #[default]
    Unknown,
    /// All that inherit from its class, directly or not.
    Descendants,
    /// Only those that name its class themselves.
    Direct,
    /// Those that had all of the interface's methods, though they never name it.
    Structural,
}

/// What tells, from the names of two types alone, that a value of one cannot be passed for the other.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conversions {
    /// Library types in groups. No value of one group can be passed for a type of another. An array is named `[]`, and
    /// Go's map `[:]`.
    pub families: Vec<Vec<Name>>,
    /// Library types whose values fit no other library type but those of their group and those in `above_simple`.
    pub simple: Vec<Name>,
    pub above_simple: Vec<Name>,
    /// A value can fit an interface, or a type without fields, without its own type saying so.
    pub implicit_fits: bool,
    /// A type with a method of this name converts to another by itself.
    pub method: Option<String>,
}

/// When a name that a module or a type does not show is sure to be missing.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UndefinedRules {
    pub is_checked: bool,
    /// Nothing is said of the members of types.
    pub modules_only: bool,
    /// Where modules are not files: code from outside adds nothing to a package of the repository.
    pub closed_packages: bool,
    /// All the names that need no import. Without them, bare names are not checked.
    pub built_ins: FxHashSet<Name>,
    /// The members that a type may have from the language, or from one of the `plain_types`.
    pub supplied_members: FxHashSet<Name>,
    /// The types from outside that give a subtype no members but those.
    pub plain_types: FxHashSet<Name>,
    /// More types from outside, in groups, with all the members that they give a subtype.
    pub known_supertypes: Vec<KnownSupertypes>,
    /// If there are any, every other decorator, attribute or derive may add members to its type.
    pub plain_attributes: FxHashSet<Name>,
    /// If there are any, every other macro that is called outside the functions may define any name.
    pub plain_macros: FxHashSet<Name>,
    /// Each member of a class is a definition, so its name elsewhere in the class's text means nothing.
    pub declared_members: bool,
    /// No macro, attribute or supertype adds a field or a variant.
    pub fixed_fields: bool,
    /// Assigning to a member makes it.
    pub assigned_members: bool,
    /// The function that sets a member by its name, given the owner first.
    pub setter: Option<Name>,
    /// In a package with this text and no generated file, the generated code is not committed.
    pub generator_directive: Option<String>,
    /// A value may be used as one of a subtype without a cast.
    pub members_of_subtypes: bool,
    /// Other code can give a type methods, and with `implicit_conversions` any class's members.
    pub extension_methods: bool,
    pub implicit_conversions: bool,
    /// The top-level modules and the names from outside that give no methods to a type of the repository.
    pub plain_imports: FxHashSet<Name>,
    /// Each type of a package has a file of its name.
    pub types_are_files: bool,
    /// The variable that lists a module's exports as strings.
    pub export_list: Option<String>,
    /// A file or a type in which one of these stands may have any name.
    pub opening_file_texts: Vec<String>,
    pub opening_type_texts: Vec<String>,
    /// A function in which one of these stands may use a missing name on purpose.
    pub doubting_texts: Vec<String>,
    /// So may a line with one of these, and the two lines below it.
    pub silencing_texts: Vec<String>,
    /// In a function with one of these, a value may have another type than it was declared with.
    pub narrowing_texts: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownSupertypes {
    pub names: Vec<Name>,
    pub members: Vec<Name>,
}
