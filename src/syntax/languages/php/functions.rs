//! Functions and closures, with their attributes and parameters, and the arguments of calls.

use super::{Field, Kind, Parser, Token};

impl Parser<'_> {
    /// Does nothing where none stand.
    pub fn attributes(&mut self) -> Option<()> {
        if !self.at(Token::OpenAttribute) {
            return Some(());
        }
        let start = self.open();
        while self.at(Token::OpenAttribute) {
            (self.peek() != Token::CloseSquare).then_some(())?;
            let attributes = |parser: &mut Self| parser.list(Token::OpenAttribute, Token::CloseSquare, Self::attribute);
            self.node(Kind::attribute_group, attributes)?;
        }
        self.close(start, Kind::attribute_list);
        self.label(Field::attributes);
        Some(())
    }

    fn attribute(&mut self) -> Option<()> {
        self.node(Kind::attribute, |parser| {
            parser.path()?;
            if parser.at(Token::OpenParen) { parser.field(Field::parameters, Self::arguments) } else { Some(()) }
        })
    }

    /// Whether one stood here.
    pub fn reference_modifier(&mut self) -> bool {
        self.at(Token::Ampersand).then(|| self.take_in(Kind::reference_modifier)).is_some()
    }

    pub fn labelled_reference_modifier(&mut self) {
        if self.reference_modifier() {
            self.label(Field::reference_modifier);
        }
    }

    /// From `function` to the result type.
    pub fn function_header(&mut self, is_name: fn(Token) -> bool) -> Option<()> {
        self.expect(Token::Function)?;
        self.reference_modifier();
        self.field(Field::name, |parser| parser.name_if(is_name))?;
        self.parameters()?;
        self.result_type()
    }

    /// Or an arrow function.
    pub fn closure(&mut self) -> Option<()> {
        let start = self.open();
        self.attributes()?;
        if self.at(Token::Static) {
            self.take_in(Kind::static_modifier);
            self.label(Field::static_modifier);
        }
        let is_arrow = self.at(Token::Fn);
        self.expect(if is_arrow { Token::Fn } else { Token::Function })?;
        self.labelled_reference_modifier();
        self.parameters()?;
        if !is_arrow && self.at(Token::Use) {
            self.keyed(Kind::anonymous_function_use_clause, |parser| {
                (parser.peek() != Token::CloseParen).then_some(())?;
                parser.list(Token::OpenParen, Token::CloseParen, Self::variable_name_or_reference)
            })?;
        }
        self.result_type()?;
        if is_arrow {
            self.expect(Token::FatArrow)?;
            self.field(Field::body, Self::expression)?;
        } else {
            self.body()?;
        }
        self.close(start, if is_arrow { Kind::arrow_function } else { Kind::anonymous_function });
        Some(())
    }

    fn variable_name_or_reference(&mut self) -> Option<()> {
        if self.at(Token::Ampersand) { self.keyed(Kind::by_ref, Self::variable_name) } else { self.variable_name() }
    }

    fn result_type(&mut self) -> Option<()> {
        self.optional(Token::Colon, |parser| {
            if parser.at(Token::Never) {
                parser.take_as(Kind::bottom_type);
            } else {
                parser.any_type()?;
            }
            parser.label(Field::return_type);
            Some(())
        })
    }

    pub fn parameters(&mut self) -> Option<()> {
        self.node(Kind::formal_parameters, |parser| parser.list(Token::OpenParen, Token::CloseParen, Self::parameter))?;
        self.label(Field::parameters);
        Some(())
    }

    fn parameter(&mut self) -> Option<()> {
        let (start, mut kind) = (self.open(), Kind::simple_parameter);
        self.attributes()?;
        while matches!(self.next.token, Token::Public | Token::Protected | Token::Private) {
            self.field(Field::visibility, Self::visibility)?;
            kind = Kind::property_promotion_parameter;
        }
        let is_promoted = kind == Kind::property_promotion_parameter;
        if is_promoted && self.at(Token::Readonly) {
            self.take_in(Kind::readonly_modifier);
            self.label(Field::readonly);
        }
        if !matches!(self.next.token, Token::Variable | Token::Ampersand | Token::Ellipsis) {
            self.field(Field::type_, Self::any_type)?;
        }
        if is_promoted {
            self.field(Field::name, Self::variable_name_or_reference)?;
        } else {
            self.labelled_reference_modifier();
            if self.accept(Token::Ellipsis) {
                kind = Kind::variadic_parameter;
            }
            self.field(Field::name, Self::variable_name)?;
        }
        if kind != Kind::variadic_parameter {
            self.initializer(Field::default_value)?;
        }
        if is_promoted && self.at(Token::OpenBrace) {
            self.nested(Self::property_hooks)?;
        }
        self.close(start, kind);
        Some(())
    }

    /// Does nothing where no `=` stands.
    pub fn initializer(&mut self, field: Field) -> Option<()> {
        self.optional(Token::Assign, |parser| parser.field(field, Self::expression))
    }

    pub fn arguments(&mut self) -> Option<()> {
        self.node(Kind::arguments, |parser| parser.list(Token::OpenParen, Token::CloseParen, Self::argument))
    }

    fn argument(&mut self) -> Option<()> {
        if self.at(Token::Ellipsis) && self.peek() == Token::CloseParen {
            self.take_in(Kind::variadic_placeholder);
            return Some(());
        }
        self.node(Kind::argument, |parser| {
            if parser.next.token.is_word() && parser.peek() == Token::Colon {
                parser.field(Field::name, Self::member_name)?;
                parser.take();
            }
            match parser.next.token {
                Token::Ellipsis => parser.keyed(Kind::variadic_unpacking, Self::expression),
                _ => parser.expression(),
            }
        })
    }
}
