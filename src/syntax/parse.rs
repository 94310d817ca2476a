//! Chooses the route from a file's text to its definitions.

use std::ops::Range;

use super::definitions::{self, Found};
use super::outline::{Dialect, Outline, OutlineStyle, Unreadable};
use super::query::{Capture, Query, Tree};
use super::scan::{Scan, scan, scan_markup};
use super::{Parsed, Refusal, Route, imports, limits, recovery, unclear};
use crate::base::{Binding, Import, Visibility};
use crate::syntax::language::Language;

/// Finds a file's definitions and imports. Broken code is normal input; only a file past a limit is refused.
pub fn parse<'t>(language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
    limits::check_text(text)?;
    let guessed = scan(language, text, None)?;
    // An element's text may look like anything, so this scan is trusted only if the parser reads its tokens.
    if guessed.met_markup
        && let Some(dialect) = dialect_for_parts(language)
        && let Ok(unaided) = scan_markup(language, text)
        && unaided.errors == 0
        && limits::check_tokens(language, &unaided.tokens).is_ok()
        && let Ok(found) = definitions::find_in_parts(dialect, &unaided)
    {
        return Ok(finish(language, unaided, found, Route::Outline));
    }
    parse_scanned(language, guessed)
}

/// The same, but a file with markup is always parsed whole, so that the errors in its elements count.
pub fn parse_checking_markup<'t>(language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
    limits::check_text(text)?;
    parse_scanned(language, scan(language, text, None)?)
}

fn parse_scanned<'t>(language: &'static Language, guessed: Scan<'t>) -> Result<Parsed<'t>, Refusal> {
    let dialect = match dialect_for_parts(language) {
        Some(dialect) if guessed.errors == 0 && !guessed.met_markup => dialect,
        _ => return parse_uncut(language, guessed, None),
    };
    limits::check_tokens(language, &guessed.tokens)?;
    match definitions::find_in_parts(dialect, &guessed) {
        Ok(found) => Ok(finish(language, guessed, found, Route::Outline)),
        Err(member) => parse_uncut(language, guessed, Some(member)),
    }
}

fn dialect_for_parts(language: &'static Language) -> Option<Dialect> {
    match language.definition_hooks.outline_style() {
        OutlineStyle::Braces(hooks) if language.grammar().outline.is_read_in_parts() => {
            Some(Dialect { language, hooks })
        }
        _ => None,
    }
}

/// Tries the outline as the language writes it, then the whole file, then each member alone.
fn parse_uncut<'t>(
    language: &'static Language,
    guessed: Scan<'t>,
    unreadable: Option<Unreadable>,
) -> Result<Parsed<'t>, Refusal> {
    let (scan, whole_tree) = correct(language, guessed)?;
    let whole = whole_tree
        .filter(|tree| tree.errors == 0 || scan.met_markup)
        .map(|tree| definitions::find_in_tree(language, &scan, &tree));
    let slow_route = match &whole {
        _ if scan.met_markup => Route::Markup,
        None if scan.errors == 0 => Route::WholeFile,
        _ => Route::Unbalanced,
    };
    let whole = match whole {
        Some(whole) if whole.errors == 0 => return Ok(finish(language, scan, whole, slow_route)),
        whole => whole,
    };
    let outlined = definitions::find(language, &scan, &Outline::of(language, &scan.tokens))?;
    // Where the outline has stand-ins for every part, the parser can only do worse on the real text.
    let style = language.definition_hooks.outline_style();
    let has_stand_ins = matches!(style, OutlineStyle::StandIns(_));
    if scan.errors == 0 && (outlined.errors == 0 || has_stand_ins) {
        let route = if scan.met_markup { Route::Markup } else { Route::Outline };
        return Ok(finish(language, scan, outlined, route));
    }
    if let (Some(member), OutlineStyle::Braces(hooks)) = (unreadable, style)
        && recovery::spoils_whole_file(language, &scan, &member, &outlined)
    {
        let found = recovery::best_reading(Dialect { language, hooks }, &scan, outlined, None)?;
        return Ok(finish(language, scan, found, slow_route));
    }
    let whole = whole.map_or_else(|| definitions::find(language, &scan, &Outline::whole(language, &scan.tokens)), Ok);
    let found = match (whole, style) {
        (Ok(whole), _) if whole.errors == 0 => whole,
        (_, OutlineStyle::StandIns(_)) => outlined,
        (whole, OutlineStyle::Braces(hooks)) => {
            recovery::best_reading(Dialect { language, hooks }, &scan, outlined, Some(whole?))?
        }
    };
    Ok(finish(language, scan, found, slow_route))
}

/// The slow way, which the outline must agree with wherever this meets no error.
pub fn parse_whole<'t>(language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
    let (scan, _) = scan_exactly(language, text)?;
    let found = definitions::find(language, &scan, &Outline::whole(language, &scan.tokens))?;
    Ok(finish(language, scan, found, Route::WholeFile))
}

/// Scans; and where that met markup, or may have misjudged a slash, parses the file and scans it again with the
/// literals that the parser found.
pub(super) fn scan_exactly<'t>(
    language: &'static Language,
    text: &'t str,
) -> Result<(Scan<'t>, Option<Tree>), Refusal> {
    limits::check_text(text)?;
    correct(language, scan(language, text, None)?)
}

fn correct<'t>(language: &'static Language, guessed: Scan<'t>) -> Result<(Scan<'t>, Option<Tree>), Refusal> {
    let text = guessed.tokens.text;
    if !guessed.met_markup && (guessed.errors == 0 || !language.grammar().syntax.regex_literals) {
        limits::check_tokens(language, &guessed.tokens)?;
        return Ok((guessed, None));
    }
    let tree = Tree::parse(language, text)?;
    let mut exact = scan(language, text, Some(&literals(language, text, &tree)))?;
    // A parser that met errors may have taken code for the text of an element, or the reverse.
    if tree.errors > 0 && guessed.met_markup {
        let unaided = scan_markup(language, text)?;
        if unaided.errors <= exact.errors {
            exact = unaided;
        }
    }
    limits::check_tokens(language, &exact.tokens)?;
    Ok((Scan { met_markup: guessed.met_markup, ..exact }, Some(tree)))
}

fn literals(language: &'static Language, text: &str, tree: &Tree) -> Vec<Range<usize>> {
    let mut literals = Vec::new();
    Query::of(language).for_each_match(tree, |found| {
        for (capture, bytes) in found.captures {
            let bytes = bytes.start as usize..bytes.end as usize;
            match capture {
                Capture::Literal => literals.push(bytes),
                Capture::Text => {
                    let mut start = bytes.start;
                    for word in text.get(bytes).unwrap_or("").split(|next: char| next.is_ascii_whitespace()) {
                        literals.extend((!word.is_empty()).then(|| start..start + word.len()));
                        start += word.len() + 1;
                    }
                }
                _ => {}
            }
        }
    });
    literals.sort_unstable_by_key(|literal| literal.start);
    literals
}

fn finish<'t>(language: &'static Language, scan: Scan<'t>, found: Found, route: Route) -> Parsed<'t> {
    let unclear = unclear::ranges(&scan, &found.unread);
    let Scan { tokens, directives, errors, .. } = scan;
    let Found { mut definitions, mut shapes, .. } = found;
    language.definition_hooks.finish_definitions(&tokens, &mut definitions, &mut shapes);
    let include = |(path, line): (Range<usize>, u32)| Import {
        module: tokens.text[path].into(),
        binding: Binding::File,
        exported: true,
        scope: None,
        line,
    };
    let mut imports: Vec<Import> = directives.includes.into_iter().map(include).collect();
    for (statement, scope) in &found.imports {
        imports::read(language, &tokens, statement.clone(), *scope, &mut imports);
    }
    // A statement that exports a name of this very file, such as `export { name }`, makes its definition public.
    let exported_later = imports.iter().filter(|import| import.exported && import.module.is_empty());
    let names: rustc_hash::FxHashSet<&str> = exported_later
        .filter_map(|import| if let Binding::Member { name, .. } = &import.binding { Some(&**name) } else { None })
        .collect();
    for definition in
        definitions.iter_mut().filter(|definition| definition.parent.is_none() && names.contains(&*definition.name))
    {
        definition.visibility = Visibility::Public;
    }
    let package = imports::package(&tokens, &found.packages);
    let mut import_statements: Vec<_> =
        found.imports.into_iter().map(|(statement, _)| statement).chain(found.packages).collect();
    import_statements.sort_unstable_by_key(|statement| statement.start);
    Parsed {
        language,
        tokens,
        definitions,
        shapes,
        imports,
        import_statements,
        package,
        conditions: directives.conditions,
        route,
        errors: errors + found.errors,
        unclear,
        tree: None,
    }
}
