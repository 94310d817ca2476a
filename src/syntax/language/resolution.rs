//! The schema of the `[resolution]` table in `grammars/<language>.toml`.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::base::Name;

/// The choices that languages make about what a name means.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ResolutionRules {
    pub class_scope: ClassScope,
    /// A field and a method may share a name, and only the method can be called by it.
    pub separate_methods: bool,
    /// Naming a method calls it, even without brackets.
    pub bare_calls: bool,
    /// Functions of one name, constructors too, are told apart by their parameters.
    pub overloads: bool,
    /// Classes of one name are told apart by how many type parameters they have.
    pub generic_overloads: bool,
    /// The language's semantics are asked for the value of each node first.
    pub evaluates_nodes: bool,
    /// A named function type is a type of its own, and no alias. What it declares is its result.
    pub delegates: bool,
    /// A second definition of a name replaces the first.
    pub later_definition_wins: bool,
    /// Code in `namespace A.B` sees the names in `A`.
    pub dotted_namespaces: bool,
    /// An import's path may start from any name in scope, and not only from the root.
    pub relative_imports: bool,
    /// `A[B]` gives the type `A` its argument.
    pub square_type_arguments: bool,
    /// A class's own parameter list is one of its constructors.
    pub primary_constructors: bool,
    /// An interface's fields are constants, and not the state of each object.
    pub interface_constants: bool,
    /// A static and an instance method may share a name. The first is called on the class, the second on its objects.
    pub separate_static_methods: bool,
    /// The parts of a class share their supertypes and fields, and not only their members.
    pub reopened_classes: bool,
    /// A module is one file, and its importers see what it imports. Otherwise files, here or outside, can add to it.
    pub file_modules: bool,
    /// Importing a module depends on all its files.
    pub imports_files: bool,
    /// An import without a module exports a name of the file's own.
    pub exports_locals: bool,
    /// The code of a nested module sees nothing of the module around it without an import.
    pub module_hides_outer_names: bool,
    /// An import inside a class adds names to it.
    pub imports_in_classes: bool,
    /// `name(...)` may be a macro.
    pub calls_macros: bool,
    /// A member of unknown type does not end the search, since an ancestor may still give its type.
    pub inherits_member_types: bool,
    /// `super` means the first supertype, and not all of them.
    pub super_is_first_supertype: bool,
    /// A literal's type is looked up, since the repository may be the standard library that defines it.
    pub defines_literal_types: bool,
    /// An asynchronous function names the type that awaiting it gives, and no promise around it. So `await` and its
    /// like take no type argument out of an outside type.
    pub async_names_result: bool,
    /// `this(...)` and `super(...)` call the object, and run no constructor.
    pub callable_receiver: bool,
    /// Calling something from outside gives a value of that same thing, as a conversion does.
    pub outside_call_may_convert: bool,
    /// Where functions are overloaded: a class's method hides all inherited ones of its name.
    pub hides_inherited_overloads: bool,
    /// Where functions are not overloaded: the arguments' types still choose among namesakes, such as the `from` of
    /// `impl From<A>` and that of `impl From<B>`.
    pub chooses_by_argument_types: bool,
    /// A type parameter's bound is a class that its values belong to, and can thus choose among overloads.
    pub bounds_are_supertypes: bool,
    /// An array of one primitive type does not fit where an array of another type is wanted.
    pub exact_primitive_elements: bool,
    /// Where methods are separate: `Type.name` without a call is never one, since a method is named as `Type::name`.
    pub method_reference_operator: bool,
    /// A function without a body is written in another language, and a namesake with a body belongs to another build.
    pub foreign_declarations: bool,
    /// A static method and an instance method of one name are unrelated.
    pub keeps_static_members_apart: bool,
    /// The members of a variable or a function are properties of an object, and not names in scope.
    pub object_properties: bool,
    /// Types fit by their shape, and can be computed from other types and from values, as TypeScript's are.
    pub computed_types: bool,
    /// Pointers are not told from what they point to, so `a[b]` has the type of `a` if its class cannot be indexed.
    pub indexes_pointers: bool,
    /// A lambda stands only for an interface. Those of the standard library list their parameters first.
    pub functional_interfaces: bool,
    pub overriding: Overriding,
    /// The names that every module has for itself and for its parent.
    pub relatives: Option<(Name, Name)>,
    /// The names of the folders in which the path of a library is looked for.
    pub load_paths: Vec<String>,
    /// The method that runs when an object is called.
    pub call_method: Option<Name>,
    pub library: Library,
}

/// Which code sees a class's members by their bare names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClassScope {
    /// None: a member is always reached through a receiver.
    #[default]
    Hidden,
    /// All code in the class, which also sees the inherited members.
    Methods,
    /// The statements of the class's body, but not its methods.
    Body,
    /// All code in the class sees its constants and classes, but not its methods. Those of the classes around it come
    /// before the inherited ones.
    Constants,
}

/// What makes one method override another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overriding {
    /// Its class inherits from the other's.
    #[default]
    Inheritance,
    /// It stands in an extension that names the other's interface.
    Extension,
    /// Its class has all the methods of the other's interface.
    Shape,
}

/// What is known of the standard library, whose code is not at hand: enough to follow a repository's own types
/// through its containers.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    /// The built-in types of truth values, characters and strings, which choose among overloads.
    pub boolean: Name,
    pub character: Name,
    pub string: Name,
    /// The names of its top-level modules.
    pub modules: Vec<Name>,
    /// Functions such as `Some` that put their argument into an option or a result.
    pub wrappers: Vec<Name>,
    /// Generic types that offer the members of their first argument.
    pub transparent: Vec<Name>,
    /// The one of those that holds its content itself.
    pub optional: Option<Name>,
    /// Containers whose type arguments after the first are only policies, such as an allocator.
    pub sequences: Vec<Name>,
    /// The method whose result offers its members to the receiver.
    pub dereference: Option<Name>,
    /// The method that `a[b]` calls.
    pub index: Option<Name>,
    /// The associated type that an iterator yields.
    pub item: Option<Name>,
    /// The functions of a transparent type that make one from their argument.
    pub pointer_constructors: Vec<Name>,
    /// The only types that `await` takes a value out of, if the language is that particular.
    pub promises: Vec<Name>,
    /// Maps whose entries are their members.
    pub records: Vec<Name>,
    pub tuples: Vec<Name>,
    /// Generic types that are one of their arguments.
    pub unions: Vec<Name>,
    /// The member types of a container that stand for one of its elements, and those that point to one.
    pub element_types: Vec<Name>,
    pub position_types: Vec<Name>,
    /// Methods that give an iterator or another handle to one element. In a map that is an entry.
    pub positions: Vec<Name>,
    /// Functions that give their first argument again, or a container of the same things.
    pub passing_functions: Vec<Name>,
    /// Functions that give one element of their first argument.
    pub element_functions: Vec<Name>,
    /// Methods that give a container of what their lambda returns, and those whose lambda returns the container.
    pub mappers: Vec<Name>,
    pub flat_mappers: Vec<Name>,
    /// Methods that hand a result's error to a lambda.
    pub error_visitors: Vec<Name>,
    /// The methods that a loop calls on an object, and those that `with` calls.
    pub iterate: Vec<Name>,
    pub enter: Vec<Name>,
    /// Types that no argument fits unless it is plainly one.
    pub exact: Vec<Name>,
    /// The fields of a tuple, in order.
    pub parts: Vec<Name>,
    pub maps: Vec<Name>,
    /// A loop over a map yields keys, and not entries.
    pub loops_over_keys: bool,
    /// Types that accept any value.
    pub top: Vec<Name>,
    /// Methods that every class has from the first of those.
    pub universal: Vec<Name>,
    /// Well-known types, each with all its well-known supertypes, nearest first.
    pub supertypes: FxHashMap<Name, Vec<Name>>,
    /// Well-known methods, each with the type that it gives.
    pub results: FxHashMap<Name, Name>,
    pub numbers: Numbers,
    /// Types without subtypes, besides the numbers.
    pub closed: Vec<Name>,
    /// Methods of any type that give the receiver again.
    pub identity: Vec<Name>,
    /// Methods of a container that give a container of the same things.
    pub same: Vec<Name>,
    /// Methods that give a value of the last type argument.
    pub element: Vec<Name>,
    /// Methods that give a value of the first type argument.
    pub first: Vec<Name>,
    /// Methods that give a container of the last type argument, of the first, or of pairs of both.
    pub values: Vec<Name>,
    pub keys: Vec<Name>,
    pub entries: Vec<Name>,
    /// Methods and functions that pair each element with its position.
    pub numbered: Vec<Name>,
    /// Methods that hand each element to a lambda.
    pub visitors: Vec<Name>,
}

/// Numeric types, each with its other spellings, from narrow to wide.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "Vec<Vec<Name>>")]
pub struct Numbers {
    names: Vec<Name>,
    widths: FxHashMap<Name, usize>,
}

impl Numbers {
    /// A spelling's place from narrow to wide.
    pub fn width(&self, spelling: Name) -> Option<usize> {
        self.widths.get(&spelling).copied()
    }

    /// The first spelling of the same type.
    pub fn name(&self, spelling: Name) -> Option<Name> {
        self.width(spelling).map(|width| self.names[width])
    }
}

impl From<Vec<Vec<Name>>> for Numbers {
    fn from(types: Vec<Vec<Name>>) -> Self {
        let widths = types.iter().enumerate().flat_map(|(width, all)| all.iter().map(move |&name| (name, width)));
        Self { names: types.iter().map(|spellings| spellings[0]).collect(), widths: widths.collect() }
    }
}
