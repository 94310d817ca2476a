//! Finds what a text names outright: paths, stack frames, modules and definitions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::text::TaskText;
use crate::analysis::locate::corpus::{Corpus, without_extension};
use crate::analysis::locate::terms::{is_compound, plain, words};
use crate::base::{DefinitionKind, Name, Role, Traits, file_name, map_in_pool};
use crate::index::graph::Vertex;

/// Of a line that holds a frame, so much is searched for a function's name, or for the start of a path.
const LONGEST_FRAME: usize = 400;
/// A file of one of these names stands for its folder.
const PACKAGE_FILES: [&str; 4] = ["init", "index", "mod", "lib"];

/// The end of a path, and its line as Python, PHP, GitHub and most others write it. .NET translates its `:line`, and
/// an address may have a query, as in `cart.js?v=3:12`.
static PATH: LazyLock<Regex> = LazyLock::new(|| {
    let path = r"(?:[\w@.+~/\\-]*\w|[\])])\.[A-Za-z]\w*";
    let before_line = r#"", line |:|:\p{L}+ |\(|#L| on line | line |\?[\w=&.-]+(?::|#L)"#;
    Regex::new(&format!(r"({path})(?:(?:{before_line})(\d+))?")).expect("a test compiles every pattern")
});
/// Names that are joined as some language joins those of modules.
static CHAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\w-]+(?:(?:[./\\#]|::|->)[\w-]+)+").expect("a test compiles every pattern"));

/// A file that the text names.
pub struct NamedFile<'t> {
    pub file: usize,
    /// Below 1 where the name fits several files, or fits only in part.
    pub weight: f32,
    pub written: &'t str,
}

/// A place that the text gives by its file and line.
pub struct Frame<'t> {
    pub named: NamedFile<'t>,
    pub line: u32,
    /// The text's line, and the one above it, where Go and Rust print the function. That is empty if it is a frame too.
    pub context: [&'t str; 2],
    /// How many frames in the repository lie nearer to the error.
    pub depth: usize,
}

impl Frame<'_> {
    pub fn weight(&self) -> f32 {
        self.named.weight / (1.0 + self.depth as f32).sqrt()
    }

    pub fn is_python(&self) -> bool {
        [".py", ".pyx", ".pxd", ".pxi"].iter().any(|ending| self.named.written.ends_with(ending))
    }
}

pub struct Mentions<'t> {
    pub paths: Vec<NamedFile<'t>>,
    pub frames: Vec<Frame<'t>>,
    pub modules: Vec<NamedFile<'t>>,
    /// The files whose name, without its extension, is a word of the text.
    pub file_names: Vec<NamedFile<'t>>,
    pub definitions: Vec<(Vertex, f32)>,
}

impl<'t> Mentions<'t> {
    pub fn find(text: &'t TaskText, corpus: &Corpus<'_>) -> Self {
        let (paths, frames) = paths_and_frames(&text.whole, corpus);
        let mut by_module_name = FxHashMap::<String, Vec<usize>>::default();
        for file in (0..corpus.files.len()).filter(|&file| corpus.files[file].is_wanted) {
            by_module_name.entry(module_names(corpus.path(file)).next().unwrap_or_default()).or_default().push(file);
        }
        let identifiers = identifiers(text);
        let mut file_names = Vec::new();
        for &(written, weight) in &identifiers {
            let files = by_module_name.get(&plain(written)).map_or(&[][..], Vec::as_slice);
            let weight = weight / (files.len() as f32).sqrt();
            file_names.extend(files.iter().map(|&file| NamedFile { file, weight, written }));
        }
        let modules = modules(&text.whole, corpus, &by_module_name);
        Self { paths, frames, modules, file_names, definitions: definitions(text, &identifiers, corpus) }
    }
}

fn paths_and_frames<'t>(text: &'t str, corpus: &Corpus<'_>) -> (Vec<NamedFile<'t>>, Vec<Frame<'t>>) {
    let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
    for file in 0..corpus.files.len() {
        by_name.entry(last_word(corpus.path(file))).or_default().push(file);
    }
    let (mut paths, mut frames, mut above, mut depth) = (Vec::new(), Vec::new(), "", 0);
    for own in text.lines() {
        let mut is_frame = false;
        for found in PATH.captures_iter(own) {
            let Some(path) = found.get(1) else { continue };
            let namesakes = by_name.get(last_word(path.as_str())).map_or(&[][..], Vec::as_slice);
            let start = own.floor_char_boundary(path.end().saturating_sub(LONGEST_FRAME));
            let named = best_fits(path.as_str(), &own[start..path.end()], namesakes, corpus);
            let Some(line) = found.get(2).and_then(|line| line.as_str().parse().ok()) else {
                paths.extend(named);
                continue;
            };
            is_frame = true;
            let is_in_project = named.iter().any(|it| corpus.files[it.file].is_wanted && it.weight > 0.3);
            frames.extend(named.into_iter().map(|named| Frame {
                named,
                line,
                context: [own, above].map(|line| &line[..line.floor_char_boundary(LONGEST_FRAME)]),
                depth,
            }));
            depth += usize::from(is_in_project);
        }
        above = if is_frame { "" } else { own };
    }
    // Python prints the frame of the error last, and the other languages print it first.
    for frame in frames.iter_mut().filter(|frame| frame.is_python()) {
        frame.depth = depth.saturating_sub(frame.depth + 1);
    }
    (paths, frames)
}

/// Whether a path in a text surely goes on over this character. It may also go on over any other, such as a space.
fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_@.+~-".contains(character)
}

fn last_word(path: &str) -> &str {
    &path[path.trim_end_matches(is_in_word).len()..]
}

/// Of the files that have the last word of `written`, those of whose paths the text spells the most. `leading` is the
/// text up to the end of `written`, which lacks all before a space or a bracket.
fn best_fits<'t>(written: &'t str, leading: &'t str, namesakes: &[usize], corpus: &Corpus<'_>) -> Vec<NamedFile<'t>> {
    let spelled: Vec<_> = namesakes.iter().map(|&file| (spelled_end(corpus.path(file), leading), file)).collect();
    let longest = spelled.iter().map(|&(length, _)| length).max().unwrap_or(0);
    let fits: Vec<_> = spelled.into_iter().filter(|&(length, _)| length == longest && length > 0).collect();
    let named = |&(_, file): &(usize, usize)| {
        let path = corpus.path(file);
        // A file of the same name in another folder is more likely a library's.
        let name = file_name(path).len();
        let has_folder = leading[..leading.len() - name]
            .strip_suffix(['/', '\\'])
            .is_some_and(|before| !last_word(before.trim_end_matches(['/', '\\', '.'])).is_empty());
        let is_other = longest == name && has_folder && path.contains('/');
        let written = if longest > written.len() { &leading[leading.len() - longest..] } else { written };
        NamedFile { file, weight: if is_other { 0.25 } else { 1.0 } / fits.len() as f32, written }
    };
    fits.iter().map(named).collect()
}

/// How many bytes at the end of the text spell the file's name and the folders next to it.
fn spelled_end(path: &str, text: &str) -> usize {
    let (mut rest, mut spelled) = (text, 0);
    for name in path.rsplit('/') {
        let Some(before) = rest.strip_suffix(name).filter(|before| !before.ends_with(is_in_word)) else { break };
        spelled = text.len() - before.len();
        rest = before;
        while let Some(outer) = rest.strip_suffix(['/', '\\']) {
            // `.` and `..` name no folder.
            rest = if matches!(last_word(outer), "." | "..") { outer.trim_end_matches('.') } else { outer };
        }
        if rest.len() == before.len() {
            break;
        }
    }
    spelled
}

/// The name of a file's module, and then those of its folders, from the inside out.
fn module_names(path: &str) -> impl Iterator<Item = String> {
    let mut names = without_extension(path).rsplit('/').map(plain).peekable();
    names.next_if(|name| PACKAGE_FILES.contains(&name.as_str()));
    names
}

/// The files of which a chain such as `shop.cart.Cart` spells the name and at least one folder.
fn modules<'t>(text: &'t str, corpus: &Corpus<'_>, by_name: &FxHashMap<String, Vec<usize>>) -> Vec<NamedFile<'t>> {
    let mut named = Vec::new();
    for written in CHAIN.find_iter(text).map(|chain| chain.as_str()) {
        let names: Vec<_> =
            written.split(['.', '/', '\\', '#', ':', '>']).map(plain).filter(|it| !it.is_empty()).collect();
        let mut fits = Vec::new();
        for (end, name) in names.iter().enumerate() {
            for &file in by_name.get(name).into_iter().flatten() {
                let pairs = module_names(corpus.path(file)).zip(names[..=end].iter().rev());
                fits.push(((end, pairs.take_while(|(own, name)| own == *name).count()), file));
            }
        }
        fits.retain(|&((_, shared), _)| shared > 1);
        let best = fits.iter().map(|&(fit, _)| fit).max();
        fits.retain(|&(fit, _)| Some(fit) == best);
        named.extend(fits.iter().map(|&(_, file)| NamedFile { file, weight: 1.0 / fits.len() as f32, written }));
    }
    named
}

/// The text's words, each with how surely it is meant as a name in the code. Sorted.
fn identifiers(text: &TaskText) -> Vec<(&str, f32)> {
    let mut weights = BTreeMap::<&str, f32>::new();
    // The weight of a simple word in each part, and that of a compound one.
    let parts = [(&text.title, 0.5, 1.0), (&text.spans, 0.5, 0.7), (&text.blocks, 0.15, 0.3), (&text.prose, 0.1, 0.1)];
    for (part, simple, compound) in parts {
        for word in words(part).filter(|word| word.len() > 2).collect::<BTreeSet<_>>() {
            *weights.entry(word).or_default() += if is_compound(word) { compound } else { simple };
        }
    }
    weights.into_iter().collect()
}

/// A name's weight is shared among its definitions. One whose class the text names too gets most of it.
fn definitions(text: &TaskText, identifiers: &[(&str, f32)], corpus: &Corpus<'_>) -> Vec<(Vertex, f32)> {
    let code: FxHashSet<_> = [&text.title, &text.spans, &text.blocks].into_iter().flat_map(|it| words(it)).collect();
    let (graph, mut namesakes) = (corpus.graph, vec![Vec::new(); identifiers.len()]);
    let defined = map_in_pool(identifiers, |(word, _)| Vec::from_iter(graph.named(Name::of(word))));
    for (at, &(vertex, definition)) in
        defined.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |it| (at, it)))
    {
        let is_in_project = corpus.home(vertex).is_some_and(|file| corpus.files[file].role != Role::Test);
        let is_own = definition.kind.is_symbol() && definition.kind != DefinitionKind::Declaration;
        if is_in_project && is_own && !definition.traits.has(Traits::LOCAL | Traits::TEST) {
            let owner = definition.id.split('(').next().and_then(|chain| chain.rsplit('.').nth(1));
            namesakes[at].push((vertex, if owner.is_some_and(|owner| code.contains(owner)) { 4.0 } else { 1.0 }));
        }
    }
    let mut named = Vec::new();
    for (&(_, weight), namesakes) in identifiers.iter().zip(namesakes) {
        let total: f32 = namesakes.iter().map(|&(_, claim)| claim).sum();
        named.extend(namesakes.into_iter().map(|(vertex, claim)| (vertex, weight * (claim / total).powf(0.7))));
    }
    named
}
