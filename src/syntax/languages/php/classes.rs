//! Declarations: namespaces, imports, classes and their members.

use super::{Field, Kind, Parser, Token};

impl Parser<'_> {
    pub fn namespace(&mut self) -> Option<()> {
        self.keyed(Kind::namespace_definition, |parser| {
            if parser.at(Token::OpenBrace) {
                return parser.body();
            }
            parser.node(Kind::namespace_name, |parser| parser.separated(Token::Backslash, Self::member_name))?;
            parser.label(Field::name);
            if parser.at(Token::OpenBrace) { parser.body() } else { parser.semicolon() }
        })
    }

    pub fn import(&mut self) -> Option<()> {
        self.keyed(Kind::namespace_use_declaration, |parser| {
            let mut last = parser.next;
            while last.token.is_word() || last.token == Token::Backslash {
                last = parser.after(last);
            }
            if last.token != Token::OpenBrace {
                parser.separated(Token::Comma, Self::import_clause)?;
                return parser.semicolon();
            }
            parser.sort_of_import();
            parser.accept(Token::Backslash);
            parser.namespaces_before_last_name()?;
            parser.expect(Token::Backslash)?;
            parser.node(Kind::namespace_use_group, |parser| {
                let clauses = |parser: &mut Self| parser.separated(Token::Comma, Self::import_clause);
                parser.between(Token::OpenBrace, Token::CloseBrace, clauses)
            })?;
            parser.label(Field::body);
            parser.semicolon()
        })
    }

    fn sort_of_import(&mut self) {
        if self.accept(Token::Function) || self.accept(Token::Const) {
            self.label(Field::type_);
        }
    }

    fn import_clause(&mut self) -> Option<()> {
        self.node(Kind::namespace_use_clause, |parser| {
            parser.sort_of_import();
            (!parser.at(Token::Namespace)).then(|| parser.path())??;
            parser.optional(Token::As, |parser| parser.field(Field::alias, |it| it.name_if(Token::is_unreserved)))
        })
    }

    /// A function, constant, class, interface, trait or enum that stands as a statement.
    pub fn declaration(&mut self) -> Option<()> {
        let start = self.open();
        self.attributes()?;
        let has_modifiers = self.modifiers()?;
        let kind = match self.next.token {
            Token::Class => Kind::class_declaration,
            _ if has_modifiers => return None,
            Token::Interface => Kind::interface_declaration,
            Token::Trait => Kind::trait_declaration,
            Token::Enum => Kind::enum_declaration,
            Token::Const => Kind::const_declaration,
            _ => Kind::function_definition,
        };
        match kind {
            Kind::const_declaration => self.constants(|word| word == Token::Name)?,
            Kind::function_definition => self.function_header(Token::is_unreserved).and_then(|()| self.body())?,
            _ => {
                self.take();
                self.field(Field::name, |parser| parser.name_if(Token::is_class_name))?;
                self.class_after_name(kind)?;
            }
        }
        self.close(start, kind);
        Some(())
    }

    pub fn anonymous_class(&mut self) -> Option<()> {
        self.node(Kind::anonymous_class, |parser| {
            parser.attributes()?;
            parser.modifiers()?;
            parser.expect(Token::Class)?;
            if parser.at(Token::OpenParen) {
                parser.arguments()?;
            }
            parser.class_after_name(Kind::class_declaration)
        })
    }

    fn class_after_name(&mut self, kind: Kind) -> Option<()> {
        let (is_class, is_enum) = (kind == Kind::class_declaration, kind == Kind::enum_declaration);
        let paths = |parser: &mut Self| parser.separated(Token::Comma, Self::path);
        if is_enum && self.accept(Token::Colon) {
            matches!(self.next_text(), b"int" | b"string").then(|| self.take_as(Kind::primitive_type))?;
        }
        if self.at(Token::Extends) && (is_class || kind == Kind::interface_declaration) {
            self.keyed(Kind::base_clause, paths)?;
        }
        if self.at(Token::Implements) && (is_class || is_enum) {
            self.keyed(Kind::class_interface_clause, paths)?;
        }
        let list = if is_enum { Kind::enum_declaration_list } else { Kind::declaration_list };
        self.field(Field::body, |parser| parser.braced(list, |parser| parser.member(is_enum)))
    }

    /// Whether there were any.
    fn modifiers(&mut self) -> Option<bool> {
        let before = self.next.start;
        loop {
            match self.next.token {
                Token::Public | Token::Protected | Token::Private => self.visibility()?,
                Token::Static => self.take_in(Kind::static_modifier),
                Token::Final => self.take_in(Kind::final_modifier),
                Token::Abstract => self.take_in(Kind::abstract_modifier),
                Token::Readonly => self.take_in(Kind::readonly_modifier),
                Token::Var => self.take_as(Kind::var_modifier),
                _ => return Some(self.next.start > before),
            }
        }
    }

    pub fn visibility(&mut self) -> Option<()> {
        self.keyed(Kind::visibility_modifier, |parser| {
            if parser.text[parser.end..].starts_with(b"(set)") {
                parser.take();
                parser.take_as(Kind::operation);
                parser.take();
            }
            (parser.text.get(parser.end) != Some(&b'(')).then_some(())
        })
    }

    fn member(&mut self, is_in_enum: bool) -> Option<()> {
        if self.at(Token::Use) {
            return self.trait_use();
        }
        let start = self.open();
        self.attributes()?;
        let has_modifiers = self.modifiers()?;
        let (kind, rest): (_, fn(&mut Self) -> _) = match self.next.token {
            Token::Function => (Kind::method_declaration, Self::method),
            Token::Const => (Kind::const_declaration, |parser| parser.constants(Token::is_word)),
            Token::Case if is_in_enum && !has_modifiers => (Kind::enum_case, Self::enum_case),
            _ if has_modifiers && !is_in_enum => (Kind::property_declaration, Self::properties),
            _ => return None,
        };
        rest(self).map(|()| self.close(start, kind))
    }

    fn method(&mut self) -> Option<()> {
        self.function_header(Token::is_word)?;
        if self.at(Token::OpenBrace) { self.body() } else { self.expect(Token::Semicolon) }
    }

    fn enum_case(&mut self) -> Option<()> {
        self.take();
        self.field(Field::name, Self::member_name)?;
        self.initializer(Field::value)?;
        self.expect(Token::Semicolon)
    }

    fn constants(&mut self, is_name: fn(Token) -> bool) -> Option<()> {
        self.take();
        if self.peek() != Token::Assign {
            self.field(Field::type_, Self::any_type)?;
        }
        self.separated(Token::Comma, |parser| {
            parser.node(Kind::const_element, |parser| {
                if is_name(parser.next.token) && parser.is_at_lower_case_type() {
                    parser.take_in(Kind::name);
                } else {
                    parser.name_if(is_name)?;
                }
                parser.expect(Token::Assign)?;
                parser.expression()
            })
        })?;
        self.semicolon()
    }

    fn properties(&mut self) -> Option<()> {
        if !self.at(Token::Variable) {
            self.field(Field::type_, Self::any_type)?;
        }
        self.separated(Token::Comma, |parser| {
            parser.node(Kind::property_element, |parser| {
                parser.field(Field::name, Self::variable_name)?;
                parser.initializer(Field::default_value)
            })
        })?;
        if self.at(Token::OpenBrace) { self.property_hooks() } else { self.expect(Token::Semicolon) }
    }

    pub fn property_hooks(&mut self) -> Option<()> {
        self.braced(Kind::property_hook_list, |parser| parser.node(Kind::property_hook, Self::property_hook))
    }

    fn property_hook(&mut self) -> Option<()> {
        self.attributes()?;
        self.labelled_reference_modifier();
        self.name_if(Token::is_unreserved)?;
        if self.at(Token::OpenParen) {
            self.parameters()?;
        }
        if self.at(Token::OpenBrace) {
            return self.body();
        }
        self.optional(Token::FatArrow, |parser| parser.field(Field::body, Self::expression))?;
        self.expect(Token::Semicolon)
    }

    fn trait_use(&mut self) -> Option<()> {
        self.keyed(Kind::use_declaration, |parser| {
            parser.separated(Token::Comma, Self::path)?;
            match parser.next.token {
                Token::OpenBrace => parser.braced(Kind::use_list, Self::trait_adaptation),
                _ => parser.expect(Token::Semicolon),
            }
        })
    }

    /// `A::f insteadof B;` or `f as private g;`
    fn trait_adaptation(&mut self) -> Option<()> {
        let plain_name = |parser: &mut Self| parser.name_if(|word| word == Token::Name);
        let (start, has_owner) = (self.open(), self.peek() != Token::As);
        if has_owner {
            self.node(Kind::class_constant_access_expression, |parser| {
                matches!(parser.next.token, Token::Name | Token::Backslash).then(|| parser.path())??;
                parser.expect(Token::Scope)?;
                parser.member_name()
            })?;
        } else {
            plain_name(self)?;
        }
        if has_owner && self.accept(Token::Insteadof) {
            plain_name(self)?;
            self.close(start, Kind::use_instead_of_clause);
        } else {
            self.expect(Token::As)?;
            let has_visibility = matches!(self.next.token, Token::Public | Token::Protected | Token::Private);
            if has_visibility {
                self.visibility()?;
            }
            if !has_visibility || !self.at(Token::Semicolon) {
                plain_name(self)?;
            }
            self.close(start, Kind::use_as_clause);
        }
        self.expect(Token::Semicolon)
    }
}
