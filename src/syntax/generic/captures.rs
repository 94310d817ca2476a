//! The captures that the generic tier's queries may use.

use crate::base::{DefinitionKind, Traits};
use crate::syntax::query::{Tree, Vocabulary};

/// For `definitions.scm`. Matches that share a `@name` are one definition, and the first of them gives its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionCapture {
    /// The whole definition. A namespace without a body reaches to the next one, or to the end of the file.
    Definition(DefinitionKind, Traits),
    Name,
    /// What the definition is written as a member of: `A` of `class A::B`. In a static region, that goes for its methods.
    Owner,
    Parameters,
    /// A variable's type or a function's result.
    Type,
    Supertypes,
    /// The code, or a variable's initializer. A guide prints what stands before it.
    Body,
    /// What belongs to the definition though it stands before its node, like the `private` of `private def`.
    Prefix,
    /// The definition of the match has this trait.
    Trait(Traits),
    /// The class around the node has this trait.
    ClassTrait(Traits),
    /// A word of the `[visibility]` table. It applies to the definition or the `@target` of the match.
    Visibility,
    /// The name of a member that was defined earlier in the same class, as in `private :size`.
    Target,
    /// A word of the `[visibility]` table that applies to the instance members after it.
    Section,
    Region(Region),
    /// The statement that holds an import.
    Import,
    /// The path of a file, from the folder of the importing one.
    ImportFile,
    /// The path of a file, from one of the load paths.
    ImportLibrary,
    /// The path of a definition. It follows the `@import.prefix`, and is known by the `@import.alias`.
    ImportPath,
    ImportPrefix,
    ImportAlias,
}

/// A node that changes what the definitions in it are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// Its members are static, as in Ruby's `class << self`.
    Static,
    /// A block whose functions are members of the definition around it.
    Members,
    /// A block whose functions are no members of the class around it.
    Block,
    /// The body of a class without a name, whose members are no definitions.
    Anonymous,
}

impl Vocabulary for DefinitionCapture {
    type Captured = usize;

    fn named(name: &str) -> Option<Self> {
        let plain = Traits::default();
        Some(match name {
            "definition.function" => Self::Definition(DefinitionKind::Function, plain),
            "definition.class" => Self::Definition(DefinitionKind::Class, plain),
            "definition.interface" => Self::Definition(DefinitionKind::Class, Traits::INTERFACE),
            "definition.variable" => Self::Definition(DefinitionKind::Variable, plain),
            "definition.constant" => Self::Definition(DefinitionKind::Variable, Traits::STATIC),
            "definition.enum_member" => Self::Definition(DefinitionKind::Variable, Traits::ENUM_MEMBER),
            "definition.type" => Self::Definition(DefinitionKind::Type, plain),
            "definition.namespace" => Self::Definition(DefinitionKind::Namespace, plain),
            "name" => Self::Name,
            "owner" => Self::Owner,
            "parameters" => Self::Parameters,
            "type" => Self::Type,
            "supertypes" => Self::Supertypes,
            "body" => Self::Body,
            "prefix" => Self::Prefix,
            "static" => Self::Trait(Traits::STATIC),
            "partial" => Self::Trait(Traits::PARTIAL),
            "enclosed" => Self::Trait(Traits::ENCLOSED),
            "makes_class" => Self::Trait(Traits::MAKES_CLASS),
            "class.singleton" => Self::ClassTrait(Traits::SINGLETON),
            "visibility" => Self::Visibility,
            "target" => Self::Target,
            "section" => Self::Section,
            "region.static" => Self::Region(Region::Static),
            "region.members" => Self::Region(Region::Members),
            "region.block" => Self::Region(Region::Block),
            "region.anonymous" => Self::Region(Region::Anonymous),
            "import" => Self::Import,
            "import.file" => Self::ImportFile,
            "import.library" => Self::ImportLibrary,
            "import.path" => Self::ImportPath,
            "import.prefix" => Self::ImportPrefix,
            "import.alias" => Self::ImportAlias,
            _ => return None,
        })
    }

    fn captured(_: &Tree, node: usize) -> usize {
        node
    }
}

/// For `references.scm`. A node that no pattern makes a reference has an unknown value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceCapture {
    /// Where several patterns make one node a reference, the earliest decides.
    Reference(Reference),
    /// The name in a reference or a definition. It is no reference of its own.
    Name,
    Receiver,
    Arguments,
    /// The only argument of a call that has no list of them.
    Argument,
    Value,
    Type,
    /// The name of a local that is given the `@value` or the `@type`, or else something unknown.
    Binding,
    /// The same for a field of the class around it.
    FieldBinding,
    /// The name of a method that the class around it gets in a way that is not followed, such as an alias. It hides
    /// inherited methods of that name.
    OpaqueMember,
    Parameter {
        optional: bool,
        variadic: bool,
    },
    /// A reference that names a supertype of the class around it.
    Supertype(Supertype),
    /// A reference to a module whose methods come before those of the class `@receiver`, or of `self`.
    Prepended {
        is_static: bool,
    },
    /// A node that has locals of its own.
    LocalScope,
    /// A block. Outside a function it may be run on any object, so `self` is unknown in it.
    BlockScope,
    /// A node in which `self` is another object than around it.
    ForeignScope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Local,
    /// A local if one has the name, and else a call without arguments.
    LocalOrCall,
    /// A class or constant that is looked up in the scopes around it.
    Name,
    /// The `@name` at the top level, as in `::File`.
    Global,
    /// A class's path, which starts at an import or else in the present namespace.
    Path,
    /// The constant or class `@name` of the `@receiver`.
    Member,
    /// The field `@name` of the `@receiver`, or of `self`.
    Field,
    /// A call of the method `@name` of the `@receiver`, or of `self`. Without a name, its target is unknown.
    Call,
    /// The same, for the method that assigning to `@name` calls.
    Setter,
    /// A call of the function whose path is `@name`.
    FunctionCall,
    /// A call of the method that the present one overrides.
    SuperCall,
    /// A new object of the class `@receiver`, or of `self`.
    New,
    This,
    OwnType,
    Superclass,
    /// The same as its `@value`, like an expression in brackets.
    Same,
    /// Known to be of no use, though a later pattern fits.
    Unknown,
}

/// In the order in which members are looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Supertype {
    /// Those of a later statement come first.
    Mixin,
    Class,
    Interface,
}

impl Vocabulary for ReferenceCapture {
    type Captured = usize;

    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "reference.local" => Self::Reference(Reference::Local),
            "reference.local_or_call" => Self::Reference(Reference::LocalOrCall),
            "reference.name" => Self::Reference(Reference::Name),
            "reference.global" => Self::Reference(Reference::Global),
            "reference.path" => Self::Reference(Reference::Path),
            "reference.member" => Self::Reference(Reference::Member),
            "reference.field" => Self::Reference(Reference::Field),
            "reference.call" => Self::Reference(Reference::Call),
            "reference.setter" => Self::Reference(Reference::Setter),
            "reference.function_call" => Self::Reference(Reference::FunctionCall),
            "reference.super_call" => Self::Reference(Reference::SuperCall),
            "reference.new" => Self::Reference(Reference::New),
            "reference.self" => Self::Reference(Reference::This),
            "reference.own_type" => Self::Reference(Reference::OwnType),
            "reference.superclass" => Self::Reference(Reference::Superclass),
            "reference.same" => Self::Reference(Reference::Same),
            "reference.unknown" => Self::Reference(Reference::Unknown),
            "name" => Self::Name,
            "receiver" => Self::Receiver,
            "arguments" => Self::Arguments,
            "argument" => Self::Argument,
            "value" => Self::Value,
            "type" => Self::Type,
            "binding" => Self::Binding,
            "binding.field" => Self::FieldBinding,
            "binding.opaque" => Self::OpaqueMember,
            "parameter" => Self::Parameter { optional: false, variadic: false },
            "parameter.optional" => Self::Parameter { optional: true, variadic: false },
            "parameter.variadic" => Self::Parameter { optional: false, variadic: true },
            "supertype.mixin" => Self::Supertype(Supertype::Mixin),
            "supertype.class" => Self::Supertype(Supertype::Class),
            "supertype.interface" => Self::Supertype(Supertype::Interface),
            "prepended" => Self::Prepended { is_static: false },
            "prepended.static" => Self::Prepended { is_static: true },
            "scope.locals" => Self::LocalScope,
            "scope.block" => Self::BlockScope,
            "scope.foreign" => Self::ForeignScope,
            _ => return None,
        })
    }

    fn captured(_: &Tree, node: usize) -> usize {
        node
    }
}
