//! PHP's tokens, and the kinds and fields of its tree.

use crate::syntax::direct::{named_as_in_queries, tokens};

named_as_in_queries! { Kind:
    abstract_modifier anonymous_class anonymous_function anonymous_function_use_clause argument arguments
    array_creation_expression array_element_initializer arrow_function assignment_expression attribute attribute_group
    attribute_list augmented_assignment_expression base_clause binary_expression boolean bottom_type break_statement
    by_ref case_statement cast_expression cast_type catch_clause class_constant_access_expression class_declaration
    class_interface_clause clone_expression colon_block comment compound_statement conditional_expression
    const_declaration const_element continue_statement declaration_list declare_directive declare_statement
    default_statement disjunctive_normal_form_type do_statement dynamic_variable_name echo_statement else_clause
    else_if_clause empty_statement encapsed_string enum_case enum_declaration enum_declaration_list
    error_suppression_expression exit_statement expression_statement final_modifier finally_clause float for_statement
    foreach_statement formal_parameters function_call_expression function_definition function_static_declaration
    global_declaration goto_statement heredoc if_statement include_expression include_once_expression integer
    interface_declaration intersection_type list_literal match_block match_condition_list match_conditional_expression
    match_default_expression match_expression member_access_expression member_call_expression method_declaration name
    named_label_statement named_type namespace_definition namespace_name namespace_use_clause namespace_use_declaration
    namespace_use_group nowdoc null nullsafe_member_access_expression nullsafe_member_call_expression
    object_creation_expression operation optional_type pair parenthesized_expression php_tag primitive_type
    print_intrinsic program property_declaration property_element property_hook property_hook_list
    property_promotion_parameter qualified_name readonly_modifier reference_assignment_expression reference_modifier
    relative_name relative_scope require_expression require_once_expression return_statement scoped_call_expression
    scoped_property_access_expression sequence_expression shell_command_expression simple_parameter static_modifier
    static_variable_declaration string subscript_expression switch_block switch_statement text text_interpolation
    throw_expression trait_declaration try_statement type_list unary_op_expression union_type unset_statement
    update_expression use_as_clause use_declaration use_instead_of_clause use_list var_modifier variable_name
    variadic_parameter variadic_placeholder variadic_unpacking visibility_modifier while_statement yield_expression
}

named_as_in_queries! { Field:
    alias alternative argument arguments attributes body condition conditional_expressions default_value function
    initialize left name object operator parameters prefix readonly reference_modifier return_expression return_type
    right scope static_modifier type_ update value visibility
}

// The methods below rely on the order of the groups. Words are in lower case.
tokens! {
    OpenParen b"(" CloseParen b")" OpenSquare b"[" CloseSquare b"]" OpenBrace b"{" CloseBrace b"}" OpenAttribute b"#["
    Comma b"," Semicolon b";" Colon b":" Scope b"::" Arrow b"->" NullsafeArrow b"?->" FatArrow b"=>" Backslash b"\\"
    Dollar b"$" Ellipsis b"..." Question b"?" Bang b"!" Tilde b"~" At b"@" Increment b"++" Decrement b"--" Assign b"="
    Plus b"+" Minus b"-" Star b"*" Slash b"/" Percent b"%" Power b"**" Dot b"." ShiftLeft b"<<" ShiftRight b">>"
    Ampersand b"&" Pipe b"|" Caret b"^" BothTrue b"&&" EitherTrue b"||" Coalesce b"??" PipeInto b"|>"
    Equal b"==" Unequal b"!=" LessOrGreater b"<>" Identical b"===" NotIdentical b"!==" Spaceship b"<=>"
    Less b"<" Greater b">" AtMost b"<=" AtLeast b">="
    DoubleQuote b"\"" Backtick b"`" OpenHeredoc b"<<<" EndTag b"?>"

    AddAssign b"+=" SubtractAssign b"-=" MultiplyAssign b"*=" DivideAssign b"/=" ModuloAssign b"%=" PowerAssign b"**="
    AppendAssign b".=" ShiftLeftAssign b"<<=" ShiftRightAssign b">>=" AndAssign b"&=" OrAssign b"|=" XorAssign b"^="
    CoalesceAssign b"??="

    // Reserved words
    Abstract b"abstract" And b"and" As b"as" Break b"break" Callable b"callable" Case b"case" Catch b"catch"
    Class b"class" Clone b"clone" Const b"const" Continue b"continue" Declare b"declare" Default b"default" Do b"do"
    Echo b"echo" Else b"else" Elseif b"elseif" Enddeclare b"enddeclare" Endfor b"endfor" Endforeach b"endforeach"
    Endif b"endif" Endswitch b"endswitch" Endwhile b"endwhile" Extends b"extends" Final b"final" Finally b"finally"
    Fn b"fn" For b"for" Foreach b"foreach" Function b"function" Global b"global" Goto b"goto" If b"if"
    Implements b"implements" Include b"include" IncludeOnce b"include_once" Instanceof b"instanceof"
    Insteadof b"insteadof" Interface b"interface" Match b"match" Namespace b"namespace" New b"new" Or b"or"
    Print b"print" Private b"private" Protected b"protected" Public b"public" Readonly b"readonly" Require b"require"
    RequireOnce b"require_once" Return b"return" Static b"static" Switch b"switch" Throw b"throw" Trait b"trait"
    Try b"try" Use b"use" Var b"var" While b"while" Xor b"xor" Yield b"yield" YieldFrom b"yield from"

    // Words that no class may be called
    Bool b"bool" False b"false" Float b"float" Int b"int" Iterable b"iterable" Mixed b"mixed" Never b"never"
    Null b"null" Object b"object" String b"string" True b"true" Void b"void"

    // Words that are keywords only in some places
    Array b"array" Enum b"enum" Exit b"exit" List b"list" Parent b"parent" OwnClass b"self" Unset b"unset"
    StrictTypes b"strict_types" Ticks b"ticks";

    Name Variable Integer Fraction SingleQuoted Comment End Unknown
}

impl Token {
    pub fn is_augmented_assignment(self) -> bool {
        (Self::AddAssign..=Self::CoalesceAssign).contains(&self)
    }

    pub fn is_word(self) -> bool {
        (Self::Abstract..=Self::Name).contains(&self) && self != Self::YieldFrom
    }

    pub fn is_unreserved(self) -> bool {
        (Self::Bool..=Self::Name).contains(&self)
    }

    pub fn is_class_name(self) -> bool {
        (Self::Array..=Self::Name).contains(&self)
    }
}
