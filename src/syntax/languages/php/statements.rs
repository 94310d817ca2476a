//! Statements, in the form with braces and in the alternative one with a colon.

use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::Rule;
use crate::syntax::direct::is_space;

impl Parser<'_> {
    /// As far as one of the `ends`.
    pub fn statements(&mut self, ends: &[Token]) -> Option<()> {
        self.skip_output()?;
        while !ends.contains(&self.next.token) {
            self.statement()?;
            self.skip_output()?;
        }
        Some(())
    }

    pub fn body(&mut self) -> Option<()> {
        self.field(Field::body, Self::block)
    }

    fn block(&mut self) -> Option<()> {
        self.node(Kind::compound_statement, |parser| {
            parser.between(Token::OpenBrace, Token::CloseBrace, |parser| parser.statements(&[Token::CloseBrace]))
        })
    }

    /// An end tag implies one.
    pub fn semicolon(&mut self) -> Option<()> {
        if self.at(Token::EndTag) {
            return self.text[self.end..self.next.start].iter().all(|&byte| is_space(byte)).then_some(());
        }
        self.expect(Token::Semicolon)
    }

    /// A statement that starts with a keyword and ends with a semicolon.
    fn simple(&mut self, kind: Kind, inside: impl Rule<Self>) -> Option<()> {
        self.keyed(kind, |parser| inside(parser).and_then(|()| parser.semicolon()))
    }

    fn statement(&mut self) -> Option<()> {
        use Token::*;
        self.nested(|parser| match parser.next.token {
            Semicolon => parser.keyed(Kind::empty_statement, |_| Some(())),
            OpenBrace => parser.block(),
            If => parser.keyed(Kind::if_statement, Self::branches),
            Switch => parser.keyed(Kind::switch_statement, Self::switch),
            While => parser.keyed(Kind::while_statement, |it| it.condition().and_then(|()| it.loop_body(Endwhile))),
            Do => parser.simple(Kind::do_statement, Self::do_loop),
            For => parser.keyed(Kind::for_statement, Self::for_loop),
            Foreach => parser.keyed(Kind::foreach_statement, Self::foreach_loop),
            Try => parser.keyed(Kind::try_statement, Self::attempt),
            Return => parser.simple(Kind::return_statement, Self::optional_expression),
            Break => parser.simple(Kind::break_statement, Self::optional_expression),
            Continue => parser.simple(Kind::continue_statement, Self::optional_expression),
            Goto => parser.simple(Kind::goto_statement, |it| it.name_if(Token::is_unreserved)),
            Echo => parser.simple(Kind::echo_statement, Self::sequence),
            Exit => parser.simple(Kind::exit_statement, Self::exit_status),
            Declare => parser.simple(Kind::declare_statement, |it| it.between(OpenParen, CloseParen, Self::directive)),
            Global => parser.simple(Kind::global_declaration, |it| it.separated(Comma, Self::simple_variable)),
            Unset if parser.next_text() == b"unset" && parser.after(parser.after(parser.next)).token != CloseParen => {
                parser.simple(Kind::unset_statement, |it| it.list(OpenParen, CloseParen, Self::variable))
            }
            Static if parser.peek() == Variable => {
                parser.simple(Kind::function_static_declaration, |it| it.separated(Comma, Self::static_variable))
            }
            Namespace if !parser.path_goes_on() => parser.namespace(),
            Use => parser.import(),
            OpenAttribute | Abstract | Final | Readonly | Class | Interface | Trait | Enum | Const => {
                parser.declaration()
            }
            Function if parser.peek() != OpenParen => parser.declaration(),
            Name if parser.peek() == Colon => {
                parser.node(Kind::named_label_statement, |it| it.member_name().and_then(|()| it.expect(Colon)))
            }
            _ => parser.node(Kind::expression_statement, |it| it.expression().and_then(|()| it.semicolon())),
        })
    }

    fn optional_expression(&mut self) -> Option<()> {
        if matches!(self.next.token, Token::Semicolon | Token::EndTag) { Some(()) } else { self.expression() }
    }

    /// Expressions with commas between them, which nest to the right.
    fn sequence(&mut self) -> Option<()> {
        let mut starts = vec![self.open()];
        self.expression()?;
        while self.accept(Token::Comma) {
            starts.push(self.open());
            self.expression()?;
        }
        starts.into_iter().rev().skip(1).for_each(|start| self.close(start, Kind::sequence_expression));
        Some(())
    }

    fn exit_status(&mut self) -> Option<()> {
        self.optional(Token::OpenParen, |parser| {
            if !parser.at(Token::CloseParen) {
                parser.expression()?;
            }
            parser.expect(Token::CloseParen)
        })
    }

    fn directive(&mut self) -> Option<()> {
        matches!(self.next_text(), b"strict_types" | b"ticks").then_some(())?;
        self.keyed(Kind::declare_directive, |parser| {
            parser.expect(Token::Assign)?;
            parser.at(Token::Integer).then(|| parser.take_as(Kind::integer))
        })
    }

    fn static_variable(&mut self) -> Option<()> {
        self.node(Kind::static_variable_declaration, |parser| {
            parser.field(Field::name, Self::variable_name)?;
            parser.initializer(Field::value)
        })
    }

    pub fn condition(&mut self) -> Option<()> {
        self.field(Field::condition, Self::parenthesized)
    }

    /// One statement, or with `has_colon` all of them as far as one of the `ends`.
    fn branch(&mut self, has_colon: bool, ends: &[Token]) -> Option<()> {
        if has_colon {
            self.node(Kind::colon_block, |parser| parser.expect(Token::Colon).and_then(|()| parser.statements(ends)))?;
        } else {
            self.statement()?;
        }
        self.label(Field::body);
        Some(())
    }

    fn end_of_colon_form(&mut self, end: Token) -> Option<()> {
        self.expect(end)?;
        self.semicolon()
    }

    fn branches(&mut self) -> Option<()> {
        self.condition()?;
        let has_colon = self.at(Token::Colon);
        let branch = |parser: &mut Self| parser.branch(has_colon, &[Token::Elseif, Token::Else, Token::Endif]);
        branch(self)?;
        while self.at(Token::Elseif) {
            self.keyed(Kind::else_if_clause, |parser| parser.condition().and_then(|()| branch(parser)))?;
            self.label(Field::alternative);
        }
        // An `else:` may belong to an `if` further out.
        if self.at(Token::Else) && has_colon == (self.peek() == Token::Colon) {
            self.keyed(Kind::else_clause, branch)?;
            self.label(Field::alternative);
        }
        if has_colon { self.end_of_colon_form(Token::Endif) } else { Some(()) }
    }

    fn loop_body(&mut self, end: Token) -> Option<()> {
        let has_colon = self.at(Token::Colon);
        self.branch(has_colon, &[end])?;
        if has_colon { self.end_of_colon_form(end) } else { Some(()) }
    }

    fn do_loop(&mut self) -> Option<()> {
        self.field(Field::body, Self::statement)?;
        self.expect(Token::While)?;
        self.condition()
    }

    fn for_loop(&mut self) -> Option<()> {
        use Token::{CloseParen, Semicolon};
        self.expect(Token::OpenParen)?;
        for (field, end) in [(Field::initialize, Semicolon), (Field::condition, Semicolon), (Field::update, CloseParen)]
        {
            if !self.at(end) {
                self.field(field, Self::sequence)?;
            }
            self.expect(end)?;
        }
        if self.accept(Semicolon) {
            return Some(());
        }
        if !self.accept(Token::Colon) {
            return self.field(Field::body, Self::statement);
        }
        self.skip_output()?;
        while !self.at(Token::Endfor) {
            self.field(Field::body, Self::statement)?;
            self.skip_output()?;
        }
        self.end_of_colon_form(Token::Endfor)
    }

    fn foreach_loop(&mut self) -> Option<()> {
        self.between(Token::OpenParen, Token::CloseParen, |parser| {
            parser.expression()?;
            parser.expect(Token::As)?;
            let (start, may_be_key) = (parser.open(), parser.at(Token::Variable));
            parser.target()?;
            if may_be_key && parser.accept(Token::FatArrow) {
                parser.target()?;
                parser.close(start, Kind::pair);
            }
            Some(())
        })?;
        if self.accept(Token::Semicolon) { Some(()) } else { self.loop_body(Token::Endforeach) }
    }

    fn switch(&mut self) -> Option<()> {
        self.condition()?;
        let has_colon = self.at(Token::Colon);
        let (open, end) =
            if has_colon { (Token::Colon, Token::Endswitch) } else { (Token::OpenBrace, Token::CloseBrace) };
        let start = self.open();
        self.expect(open)?;
        self.skip_output()?;
        while matches!(self.next.token, Token::Case | Token::Default) {
            let has_value = self.at(Token::Case);
            self.keyed(if has_value { Kind::case_statement } else { Kind::default_statement }, |parser| {
                if has_value {
                    parser.field(Field::value, Self::expression)?;
                }
                parser.expect(Token::Colon).or_else(|| parser.expect(Token::Semicolon))?;
                parser.statements(&[Token::Case, Token::Default, end])
            })?;
        }
        if has_colon { self.end_of_colon_form(end) } else { self.expect(end) }?;
        self.close(start, Kind::switch_block);
        self.label(Field::body);
        Some(())
    }

    fn attempt(&mut self) -> Option<()> {
        self.body()?;
        matches!(self.next.token, Token::Catch | Token::Finally).then_some(())?;
        while self.at(Token::Catch) {
            self.keyed(Kind::catch_clause, |parser| {
                parser.between(Token::OpenParen, Token::CloseParen, Self::caught)?;
                parser.body()
            })?;
        }
        if self.at(Token::Finally) { self.keyed(Kind::finally_clause, Self::body) } else { Some(()) }
    }

    fn caught(&mut self) -> Option<()> {
        let named_type = |parser: &mut Self| parser.node(Kind::named_type, Self::path);
        self.node(Kind::type_list, |parser| parser.separated(Token::Pipe, named_type))?;
        self.label(Field::type_);
        if self.at(Token::Variable) { self.field(Field::name, Self::variable_name) } else { Some(()) }
    }
}
