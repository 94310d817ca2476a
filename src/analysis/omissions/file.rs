//! What the graph does not keep of a file: its signatures, and the arguments of its calls.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::header::{Call, Header, words};
use super::hooks::OmissionHooks;
use super::languages::hooks_of;
use super::written::{expression, type_name, type_parts};
use super::written_calls::{calls, has_directive, spelled_calls};
use crate::analysis::footprint::pairing::chains;
use crate::analysis::guide::Signatures;
use crate::base::{Binding, DefinitionKind, Expression, Import, Name, Work};
use crate::syntax::language::{Grammar, Language};
use crate::syntax::token::Kind;
use crate::syntax::{self, Parsed, Shape, SureError};

pub struct File {
    pub grammar: &'static Grammar,
    pub hooks: &'static dyn OmissionHooks,
    pub text: String,
    /// One for each definition.
    pub headers: Vec<Header>,
    /// Sorted by line.
    calls: Vec<Call>,
    /// How often each name is given a meaning that is no definition: by an import, by an assignment to a field, or as
    /// the argument of a macro outside all functions.
    pub unseen: FxHashMap<Name, usize>,
    /// Each name that is referred to, with its line. Sorted.
    references: Vec<(Name, u32)>,
    /// The byte at which each line starts.
    line_starts: Vec<usize>,
    /// The lines that say that a wrong call is meant, as a test of an error does. Sorted.
    expected_errors: Vec<u32>,
    pub macro_arguments: FxHashSet<Name>,
    /// The names that imports bind for the whole file.
    pub imported: FxHashSet<Name>,
    /// The imports that bring in names without listing them.
    pub wildcards: Vec<Import>,
    pub imports: Vec<Import>,
    /// Something outside the repository adds members to its classes when it is built.
    pub has_generated_members: bool,
    /// The stretches that could not be read, which may be valid code.
    pub errors: u32,
    pub sure_error: Option<SureError>,
}

impl File {
    pub fn read(path: &str, text: String) -> Option<Self> {
        let language = Language::of_file(path, &text)?;
        let (parsed, hooks) = (syntax::parse(language, &text).ok()?, hooks_of(language));
        let signatures = Signatures::of(&parsed);
        let header = |(index, chain)| Header {
            chain,
            signature: signatures.spell(index).replace('\n', " "),
            qualifiers: hooks.parameter_qualifiers(&parsed, &parsed.shapes[index]),
            keywords: hooks.parameter_keywords(&parsed.tokens, &parsed.shapes[index]),
            has_value: !parsed.shapes[index].body.is_empty(),
            has_parameters: !parsed.shapes[index].parameters.is_empty(),
            has_unsure_parameters: has_unsure_parameters(&parsed, &parsed.shapes[index]),
            // The facts tell these.
            supertypes: Vec::new(),
            has_type_parameter_last: false,
            types: Vec::new(),
            type_parts: Vec::new(),
            result: None,
            result_parts: Vec::new(),
            arity: 0..0,
        };
        let mut headers: Vec<_> = chains(&parsed.definitions).into_iter().enumerate().map(header).collect();
        let spelled = spelled_calls(&parsed, hooks);
        let (grammar, sure_error) = (language.grammar(), syntax::sure_error(&parsed));
        let macro_arguments = macro_arguments(&parsed);
        let mut unseen_names = [macro_arguments.clone(), hooks.quoted_names(&parsed.tokens)].concat();

        let facts = syntax::facts(parsed);
        for (header, signature) in headers.iter_mut().zip(&facts.signatures) {
            let parameters = signature.parameters.of(&facts.parameters);
            let required = parameters.iter().filter(|it| !it.optional && !it.variadic).count();
            let too_many = if parameters.iter().any(|it| it.variadic) { usize::MAX } else { parameters.len() + 1 };
            header.arity = required..too_many;
            header.types = parameters.iter().map(|parameter| type_name(&facts, parameter.declared)).collect();
            header.supertypes =
                signature.supertypes.of(&facts.operands).iter().map(|&it| type_name(&facts, it)).collect();
            let last = parameters[..required].last().map(|it| expression(&facts, it.declared));
            header.has_type_parameter_last = matches!(last, Some(Expression::TypeParameter { .. }));
            header.result = type_name(&facts, signature.declared);
            header.type_parts = parameters.iter().map(|parameter| type_parts(&facts, parameter.declared)).collect();
            header.result_parts = type_parts(&facts, signature.declared);
        }
        unseen_names.extend(facts.fields.iter().map(|field| field.name));
        unseen_names.extend(facts.imports.iter().filter_map(bound_name));
        let mut unseen = FxHashMap::default();
        unseen_names.into_iter().for_each(|name| *unseen.entry(name).or_default() += 1);
        let named = facts.nodes.iter().filter_map(|node| Some((*{ node.expression }.name_mut()?, node.line)));
        let mut references: Vec<_> = named.collect();
        references.sort_unstable();
        let is_wildcard = |import: &&Import| {
            import.binding == Binding::Everything || (import.binding == Binding::File && grammar.syntax.preprocessor)
        };
        let rules = &grammar.omissions;
        let expects_error = |line: &str| rules.expected_errors.iter().any(|it| line.contains(it));
        let is_generator = |import: &Import| rules.generators.iter().any(|it| import.module.starts_with(it));
        Some(Self {
            line_starts: [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            expected_errors: (1..)
                .zip(text.lines())
                .filter(|(_, it)| expects_error(it))
                .map(|(line, _)| line)
                .collect(),
            imported: facts.imports.iter().filter(|import| import.scope.is_none()).filter_map(bound_name).collect(),
            wildcards: facts.imports.iter().filter(is_wildcard).cloned().collect(),
            imports: facts.imports.to_vec(),
            has_generated_members: facts.imports.iter().any(is_generator) || hooks.may_define_any_name(&text),
            errors: facts.errors,
            sure_error,
            macro_arguments: macro_arguments.into_iter().collect(),
            grammar,
            hooks,
            headers,
            calls: calls(&facts, &spelled, hooks),
            unseen,
            references,
            text,
        })
    }

    pub fn calls_on(&self, line: u32) -> impl Iterator<Item = &Call> {
        self.calls[self.calls.partition_point(|call| call.line < line)..]
            .iter()
            .take_while(move |call| call.line == line)
    }

    pub fn refers_to(&self, line: u32, name: &str) -> bool {
        self.references.binary_search(&(Name::of(name), line)).is_ok()
    }

    /// Those of the lines that refer to the name.
    pub fn lines_with(&self, name: &str, lines: Range<u32>) -> impl Iterator<Item = u32> {
        let place = |line| self.references.partition_point(|&it| it < (Name::of(name), line));
        self.references[place(lines.start)..place(lines.end)].iter().map(|&(_, line)| line)
    }

    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Lines count from 1.
    pub fn line(&self, line: u32) -> Option<&str> {
        Work::Comparisons.add(1);
        self.text[*self.line_starts.get((line as usize).checked_sub(1)?)?..].lines().next()
    }

    pub fn spelling(&self, line: u32, name: Name) -> Option<&str> {
        words(self.line(line)?).find(|word| Name::of(word) == name)
    }

    /// Whether a line nearby says that a call may be wrong on purpose.
    pub fn expects_error(&self, line: u32) -> bool {
        const NEARBY: u32 = 10;
        let next = self.expected_errors.partition_point(|&it| it + NEARBY < line);
        self.expected_errors.get(next).is_some_and(|&it| it <= line + NEARBY)
    }
}

fn has_unsure_parameters(parsed: &Parsed, shape: &Shape) -> bool {
    let is_conditional = parsed.language.grammar().syntax.preprocessor
        && !shape.parameters.is_empty()
        && has_directive(&parsed.tokens, parsed.tokens.inside(shape.parameters.start));
    is_conditional || !shape.wrapping_call.is_empty()
}

fn bound_name(import: &Import) -> Option<Name> {
    match &import.binding {
        Binding::Member { alias, .. } | Binding::Module { alias: Some(alias) } => Some(Name::of(alias)),
        Binding::Module { alias: None } => import.module.split('.').next().map(Name::of),
        Binding::File | Binding::Everything => None,
    }
}

/// The names in `name!(...)` and `NAME(...)` outside all functions, as such a macro may define them.
fn macro_arguments(parsed: &Parsed) -> Vec<Name> {
    let tokens = &parsed.tokens;
    let functions = parsed.definitions.iter().zip(&parsed.shapes).filter(|(it, _)| it.kind == DefinitionKind::Function);
    let ends: FxHashMap<usize, usize> = functions.map(|(_, shape)| (shape.whole.start, shape.whole.end)).collect();
    let (mut names, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let is_capitals = tokens.kind(at) == Kind::Name && !tokens.text(at).contains(char::is_lowercase);
        let is_macro = tokens.kind(at + 1).is_opener()
            && (tokens.kind(at) == Kind::Bang || (is_capitals && parsed.language.grammar().syntax.preprocessor));
        if let Some(&end) = ends.get(&at) {
            at = end.max(at + 1);
        } else if is_macro {
            names.extend(
                tokens.inside(at + 1).filter(|&it| tokens.kind(it) == Kind::Name).map(|it| Name::of(tokens.text(it))),
            );
            at = tokens.after(at + 1);
        } else {
            at += 1;
        }
    }
    names
}
