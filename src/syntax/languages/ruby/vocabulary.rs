//! Ruby's tokens, and the kinds and fields of its tree.

use crate::syntax::direct::{named_as_in_queries, tokens};

named_as_in_queries! { Kind:
    alias argument_list array assignment bare_string bare_symbol begin binary block block_argument block_body
    block_parameter block_parameters body_statement break_ call case chained_string character class class_variable
    comment conditional constant delimited_symbol destructured_left_assignment destructured_parameter do_ do_block
    element_reference else_ elsif empty_statement ensure exception_variable exceptions false_ float for_
    forward_argument forward_parameter global_variable hash hash_key_symbol hash_splat_argument hash_splat_parameter
    heredoc_beginning heredoc_body identifier if_ if_modifier in_ instance_variable integer interpolation
    keyword_parameter lambda lambda_parameters left_assignment_list method method_parameters module next nil operator
    operator_assignment optional_parameter pair parenthesized_statements pattern program range redo regex rescue
    rescue_modifier rest_assignment retry return_ right_assignment_list scope_resolution self_ setter simple_symbol
    singleton_class singleton_method splat_argument splat_parameter string string_array subshell super_ superclass
    symbol_array then true_ unary undef unless unless_modifier until until_modifier when while_ while_modifier yield_
    uninterpreted

    alternative_pattern array_pattern as_pattern case_match expression_reference_pattern find_pattern hash_pattern
    hash_splat_nil if_guard in_clause keyword_pattern match_pattern parenthesized_pattern test_pattern unless_guard
    variable_reference_pattern
}

named_as_in_queries! { Field:
    alias alternative arguments begin block body condition consequence end exceptions handler key left method name
    object operand operator parameters pattern receiver right scope superclass value variable

    alternatives class clauses else_ guard
}

// The methods below rely on the order of the groups.
tokens! {
    CloseParen b")" CloseSquare b"]" CloseBrace b"}" Ellipsis b"..." DoubleQuote b"\"" SingleQuote b"'"
    OpenStrings b"%w(" OpenSymbols b"%i("

    // Operators that are the names of methods
    DotDot b".." Backtick b"`" Index b"[]" SetIndex b"[]=" Positive b"+@" Negative b"-@" Complement b"~@"
    // From here on, the line goes on after each sign.
    Plus b"+" Minus b"-" Star b"*" Slash b"/" Percent b"%" Power b"**" ShiftLeft b"<<" ShiftRight b">>" Ampersand b"&"
    Pipe b"|" Caret b"^" Equal b"==" Unequal b"!=" CaseEqual b"===" Spaceship b"<=>" Matches b"=~" Mismatches b"!~"
    Less b"<" Greater b">" AtMost b"<=" AtLeast b">=" Bang b"!" Tilde b"~"

    AddAssign b"+=" SubtractAssign b"-=" MultiplyAssign b"*=" DivideAssign b"/=" ModuloAssign b"%=" PowerAssign b"**="
    ShiftLeftAssign b"<<=" ShiftRightAssign b">>=" BitAndAssign b"&=" BitOrAssign b"|=" XorAssign b"^="
    AndAssign b"&&=" OrAssign b"||="

    OpenParen b"(" OpenSquare b"[" OpenBrace b"{" OpenInterpolation b"#{" Comma b"," Semicolon b";" Colon b":"
    Scope b"::" Dot b"." SafeDot b"&." Arrow b"->" FatArrow b"=>" Question b"?" Assign b"=" BothTrue b"&&"
    EitherTrue b"||"

    // Keywords after which the line goes on
    And b"and" Or b"or" Not b"not" Defined b"defined?" If b"if" Unless b"unless" Elsif b"elsif" While b"while"
    Until b"until" When b"when" Then b"then" Ensure b"ensure" In b"in"
    // Other keywords
    Alias b"alias" Begin b"begin" Break b"break" Case b"case" Class b"class" Def b"def" Do b"do" Else b"else" End b"end"
    False b"false" For b"for" Module b"module" Next b"next" Nil b"nil" Redo b"redo" Rescue b"rescue" Retry b"retry"
    Return b"return" OwnObject b"self" Super b"super" True b"true" Undef b"undef" Yield b"yield";

    Identifier Constant
    // A name that ends in `?` or `!`
    MethodName
    InstanceVariable ClassVariable GlobalVariable Integer Fraction LineBreak EndOfFile Unknown
}

impl Token {
    pub fn continues_line(self) -> bool {
        (Self::Plus..=Self::In).contains(&self) || self == Self::LineBreak
    }

    pub fn names_method(self) -> bool {
        (Self::DotDot..=Self::Tilde).contains(&self)
    }

    pub fn is_operator_assignment(self) -> bool {
        (Self::AddAssign..=Self::OrAssign).contains(&self)
    }

    pub fn is_word(self) -> bool {
        (Self::And..=Self::MethodName).contains(&self)
    }

    /// What ends a list of statements.
    pub fn ends_statements(self) -> bool {
        use Token::*;
        matches!(self, End | Else | Elsif | When | In | Rescue | Ensure | CloseParen | CloseBrace | EndOfFile)
    }
}
