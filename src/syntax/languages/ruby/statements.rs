//! Lists of statements, and the constructs that hold them.

use super::expressions::Place;
use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::{end_of, is_space};

impl Parser<'_> {
    pub fn program(&mut self) -> Option<()> {
        let start = self.open_at(end_of(self.text, 0, is_space));
        self.resume_after(0, Some(Token::LineBreak));
        self.statements()?;
        (self.at(Token::EndOfFile) && self.state.heredocs.is_empty()).then_some(())?;
        if self.next_text() == b"__END__" {
            self.open();
            self.add_leaf(Kind::uninterpreted, self.next.end..self.text.len());
        }
        self.close_file(start, Kind::program);
        Some(())
    }

    /// Takes a line end or a semicolon, if one is next. A line end is no node, but its parent reaches as far as it.
    pub fn terminator(&mut self) -> bool {
        if !self.at(Token::LineBreak) {
            return self.accept(Token::Semicolon);
        }
        self.open();
        self.end = self.next.end;
        self.skip_line_break();
        true
    }

    pub fn statements(&mut self) -> Option<()> {
        self.leaving_do(false, |parser| {
            while !parser.next.token.ends_statements() {
                if parser.at(Token::Semicolon) {
                    parser.take_in(Kind::empty_statement);
                    continue;
                }
                parser.statement()?;
                if !parser.terminator() {
                    break;
                }
            }
            Some(())
        })
    }

    fn statement(&mut self) -> Option<()> {
        let start = self.open();
        match self.next.token {
            Token::Alias => self.keyed(Kind::alias, |parser| {
                parser.field(Field::name, Self::method_name)?;
                parser.field(Field::alias, Self::method_name)
            }),
            Token::Undef => self.keyed(Kind::undef, |parser| parser.separated(Token::Comma, Self::method_name)),
            Token::Constant if matches!(self.next_text(), b"BEGIN" | b"END") => None,
            _ => self.expression(Place::Statement),
        }?;
        loop {
            let (kind, field) = match self.next.token {
                Token::If => (Kind::if_modifier, Field::condition),
                Token::Unless => (Kind::unless_modifier, Field::condition),
                Token::While => (Kind::while_modifier, Field::condition),
                Token::Until => (Kind::until_modifier, Field::condition),
                Token::Rescue => (Kind::rescue_modifier, Field::handler),
                _ => return Some(()),
            };
            self.label(Field::body);
            self.take();
            self.field(field, |parser| parser.expression(Place::Expression))?;
            self.close(start, kind);
        }
    }

    /// A branch, a loop, or `begin`.
    pub fn control(&mut self) -> Option<()> {
        match self.next.token {
            Token::If => self.keyed(Kind::if_, Self::branches),
            Token::Unless => self.keyed(Kind::unless, Self::branches),
            Token::While => self.keyed(Kind::while_, Self::conditional_loop),
            Token::Until => self.keyed(Kind::until, Self::conditional_loop),
            Token::For => self.keyed(Kind::for_, Self::for_loop),
            Token::Case => self.cases(),
            _ => self.keyed(Kind::begin, |parser| {
                parser.terminator();
                parser.statements_and_handlers()?;
                parser.expect(Token::End)
            }),
        }
    }

    fn branches(&mut self) -> Option<()> {
        self.branch()?;
        self.expect(Token::End)
    }

    /// A condition, its statements, and the alternatives to it.
    fn branch(&mut self) -> Option<()> {
        self.field(Field::condition, Self::statement)?;
        self.then(Field::consequence)?;
        match self.next.token {
            Token::Elsif => self.field(Field::alternative, |it| it.keyed(Kind::elsif, |it| it.nested(Self::branch))),
            Token::Else => self.field(Field::alternative, Self::otherwise),
            _ => Some(()),
        }
    }

    pub fn then(&mut self, field: Field) -> Option<()> {
        let (start, is_terminated) = (self.open(), self.terminator());
        if !self.accept(Token::Then) && (!is_terminated || self.next.token.ends_statements()) {
            return is_terminated.then_some(());
        }
        self.statements()?;
        self.close(start, Kind::then);
        self.label(field);
        Some(())
    }

    fn otherwise(&mut self) -> Option<()> {
        self.keyed(Kind::else_, |parser| {
            parser.terminator();
            parser.statements()
        })
    }

    fn conditional_loop(&mut self) -> Option<()> {
        self.field(Field::condition, |parser| parser.leaving_do(true, Self::statement))?;
        self.loop_body()
    }

    fn for_loop(&mut self) -> Option<()> {
        let start = self.open();
        self.target()?;
        if self.at(Token::Comma) {
            self.more_targets()?;
            self.close(start, Kind::left_assignment_list);
        }
        self.label(Field::pattern);
        self.at(Token::In).then(|| self.keyed(Kind::in_, |parser| parser.leaving_do(true, Self::value)))??;
        self.label(Field::value);
        self.loop_body()
    }

    fn loop_body(&mut self) -> Option<()> {
        self.node(Kind::do_, |parser| {
            (parser.terminator() || parser.accept(Token::Do)).then(|| parser.skip_line_break())?;
            parser.statements()?;
            parser.expect(Token::End)
        })?;
        self.label(Field::body);
        Some(())
    }

    fn cases(&mut self) -> Option<()> {
        let start = self.open();
        self.take();
        self.skip_line_break();
        if !self.at(Token::When) {
            // An `in` after the value starts a clause.
            self.operation(Place::Statement)?;
            self.label(Field::value);
            self.terminator();
        }
        let kind = if self.at(Token::In) { Kind::case_match } else { Kind::case };
        while self.at(Token::In) {
            self.field(Field::clauses, Self::in_clause)?;
        }
        while kind == Kind::case && self.at(Token::When) {
            self.keyed(Kind::when, |parser| {
                let pattern = |parser: &mut Self| parser.node(Kind::pattern, Self::value_or_splat);
                parser.separated(Token::Comma, |parser| parser.field(Field::pattern, pattern))?;
                parser.then(Field::body)
            })?;
        }
        if self.at(Token::Else) {
            self.otherwise()?;
            if kind == Kind::case_match {
                self.label(Field::else_);
            }
        }
        self.expect(Token::End).map(|()| self.close(start, kind))
    }

    /// The rest of a definition or of a block with `do`.
    pub fn body_and_end(&mut self) -> Option<()> {
        if !self.at(Token::End) {
            self.field(Field::body, |parser| parser.node(Kind::body_statement, Self::statements_and_handlers))?;
        }
        self.expect(Token::End)
    }

    fn statements_and_handlers(&mut self) -> Option<()> {
        self.statements()?;
        loop {
            match self.next.token {
                Token::Rescue => self.leaving_do(false, |parser| parser.keyed(Kind::rescue, Self::handler))?,
                Token::Else => self.otherwise()?,
                Token::Ensure => self.keyed(Kind::ensure, Self::statements)?,
                _ => return Some(()),
            }
        }
    }

    fn handler(&mut self) -> Option<()> {
        if !matches!(self.next.token, Token::LineBreak | Token::Semicolon | Token::Then | Token::FatArrow) {
            self.node(Kind::exceptions, |parser| parser.separated(Token::Comma, Self::value_or_splat))?;
            self.label(Field::exceptions);
        }
        if self.at(Token::FatArrow) {
            self.field(Field::variable, |parser| parser.keyed(Kind::exception_variable, Self::target))?;
        }
        self.then(Field::body)
    }
}
