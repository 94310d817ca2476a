//! Names, variables and types.

use std::ops::Range;

use super::{Field, Kind, Parser, Token};

impl Parser<'_> {
    /// A word that passes the test.
    pub fn name_if(&mut self, fits: fn(Token) -> bool) -> Option<()> {
        fits(self.next.token).then(|| self.take_as(Kind::name))
    }

    /// The name of a member, which may be any word.
    pub fn member_name(&mut self) -> Option<()> {
        self.name_if(Token::is_word)
    }

    /// Whether a backslash touches the end of the next token.
    pub fn path_goes_on(&self) -> bool {
        self.text.get(self.next.end) == Some(&b'\\')
    }

    /// The name of a class, function or constant, with any namespaces before it.
    pub fn path(&mut self) -> Option<()> {
        if !self.at(Token::Backslash) && !self.path_goes_on() {
            return self.name_if(Token::is_class_name);
        }
        let kind = if self.at(Token::Namespace) { Kind::relative_name } else { Kind::qualified_name };
        self.node(kind, |parser| {
            if parser.accept(Token::Namespace) {
                parser.label(Field::prefix);
            } else if !matches!(parser.next.token, Token::Name | Token::Backslash) {
                return None;
            }
            if parser.accept(Token::Backslash) {
                parser.label(Field::prefix);
            }
            if parser.path_goes_on() {
                parser.field(Field::prefix, Self::namespaces_before_last_name)?;
                parser.field(Field::prefix, |parser| parser.expect(Token::Backslash))?;
            }
            parser.name_if(Token::is_class_name)
        })
    }

    /// `A\B` of `A\B\C` and of `A\B\{C, D}`.
    pub fn namespaces_before_last_name(&mut self) -> Option<()> {
        self.node(Kind::namespace_name, |parser| {
            parser.member_name()?;
            while parser.at(Token::Backslash) && parser.text.get(parser.after(parser.next).end) == Some(&b'\\') {
                parser.take();
                parser.member_name()?;
            }
            Some(())
        })
    }

    /// A path, or `static`.
    pub fn class_name(&mut self) -> Option<()> {
        if self.at(Token::Static) { self.member_name() } else { self.path() }
    }

    pub fn add_variable(&mut self, bytes: Range<usize>) {
        let start = self.open_at(bytes.start);
        self.add_token(Token::Dollar, bytes.start..bytes.start + 1);
        self.add_leaf(Kind::name, bytes.start + 1..bytes.end);
        self.close(start, Kind::variable_name);
    }

    pub fn variable_name(&mut self) -> Option<()> {
        self.at(Token::Variable).then(|| {
            self.open();
            self.add_variable(self.next.start..self.next.end);
            self.resume(self.end);
        })
    }

    /// `$name`, `$$name` or `${expression}`.
    pub fn simple_variable(&mut self) -> Option<()> {
        if !self.at(Token::Dollar) {
            return self.variable_name();
        }
        self.keyed(Kind::dynamic_variable_name, |parser| match parser.next.token {
            Token::OpenBrace => parser.between(Token::OpenBrace, Token::CloseBrace, Self::expression),
            _ => parser.variable_name(),
        })
    }

    pub fn any_type(&mut self) -> Option<()> {
        let (start, mut has_brackets) = (self.open(), self.at(Token::OpenParen));
        self.type_in_union()?;
        if self.at(Token::Pipe) || has_brackets {
            while self.accept(Token::Pipe) {
                has_brackets |= self.at(Token::OpenParen);
                self.type_in_union()?;
            }
            self.close(start, if has_brackets { Kind::disjunctive_normal_form_type } else { Kind::union_type });
        } else if self.intersection_goes_on() {
            while self.intersection_goes_on() {
                self.take();
                self.single_type()?;
            }
            self.close(start, Kind::intersection_type);
        }
        Some(())
    }

    /// A parameter that is passed by reference has a `&` after its type too.
    fn intersection_goes_on(&self) -> bool {
        self.at(Token::Ampersand) && !matches!(self.peek(), Token::Variable | Token::Ellipsis)
    }

    fn type_in_union(&mut self) -> Option<()> {
        if !self.at(Token::OpenParen) {
            return self.single_type();
        }
        self.between(Token::OpenParen, Token::CloseParen, |parser| {
            parser.node(Kind::intersection_type, |parser| parser.separated(Token::Ampersand, Self::single_type))
        })
    }

    fn single_type(&mut self) -> Option<()> {
        if self.at(Token::Question) { self.keyed(Kind::optional_type, Self::plain_type) } else { self.plain_type() }
    }

    /// tree-sitter knows these types in lower case only, and makes a node of their keyword.
    pub fn is_at_lower_case_type(&self) -> bool {
        matches!(self.next_text(), b"array" | b"bool" | b"float" | b"int" | b"null" | b"object" | b"string")
    }

    fn plain_type(&mut self) -> Option<()> {
        use Token::*;
        match self.next.token {
            _ if self.is_at_lower_case_type() => self.keyed(Kind::primitive_type, |_| Some(())),
            Array => None,
            Callable | False | Iterable | Mixed | True | Void => {
                self.take_as(Kind::primitive_type);
                Some(())
            }
            _ => self.node(Kind::named_type, Self::class_name),
        }
    }
}
