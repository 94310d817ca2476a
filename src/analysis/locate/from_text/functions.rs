//! What a text says of the functions in the best files.

use std::rc::Rc;

use super::mentions::Frame;
use super::{FromText, Queries, WORD_MARGIN, likeness, strongest};
use crate::analysis::locate::functions::Functions;
use crate::analysis::locate::result::EvidenceKind;
use crate::analysis::locate::signal::{Signal, Tally, listed};
use crate::analysis::locate::terms::words;
use crate::base::Traits;
use crate::index::graph::Direction;

/// What .NET's frames put before the name of a property, an event or a local function.
const DOTNET_PREFIXES: [&str; 5] = ["get_", "set_", "add_", "remove_", "g__"];

impl FromText<'_> {
    /// Also those of the neighbours of the functions whose words fit best.
    pub(super) fn function_words(&self, functions: &Functions<'_>) -> Vec<Signal<'_>> {
        let Queries { vocabulary, text, title, opening, spans, text_pairs, prose_pairs, .. } = self.queries;
        let bodies = functions.field(vocabulary, |words| &words.body);
        let pairs = functions.field(vocabulary, |words| &words.pairs);
        let (names, owners) = (functions.field(vocabulary, |it| &it.name), functions.field(vocabulary, |it| &it.owner));
        let likeness = likeness(&[(&bodies, text), (&bodies, title), (&bodies, spans)], |_| true);
        // The examined files are all about the task, so its words are common among them. For the title that is right,
        // as it must tell their functions apart. For the whole text, rarity in the repository does better.
        let wide = Rc::new(bodies.with_rarity_of(&self.bodies));
        let searches = [
            ("text_in_body", text, &*wide),
            ("title_in_body", title, &bodies),
            ("text_pairs", text_pairs, &pairs),
            ("prose_pairs", prose_pairs, &pairs),
            ("text_in_name", text, &names),
            ("title_in_name", title, &names),
            ("opening_in_name", opening, &names),
            ("text_in_owner", text, &owners),
            ("title_in_owner", title, &owners),
        ];
        let mut signals = Vec::new();
        for (name, query, field) in searches {
            signals.push(Signal::new(name, field.scores(query)).scaled(|_| true, WORD_MARGIN));
        }
        for (name, query) in [("rare_words", text), ("rare_title", title)] {
            signals.push(Signal::new(name, bodies.shares(query, 1.0)).scaled(|_| true, 0.5).flattened());
        }
        let describe = move |function| listed("holds", &wide.best_words(text, function));
        signals = signals.into_iter().map(|signal| signal.described(EvidenceKind::Words, describe.clone())).collect();

        let seeds: Vec<_> = functions.list.iter().zip(likeness).map(|(it, value)| (it.vertex, value.powi(3))).collect();
        for (name, direction) in [("used_by_similar", Direction::Forward), ("uses_similar", Direction::Backward)] {
            let steps = self.known.links.steps(&strongest(&seeds), direction, |_| true);
            signals.push(self.known.functions_reached(name, &steps, functions));
        }
        signals
    }

    pub(super) fn function_mentions(&self, functions: &Functions<'_>) -> Vec<Signal<'_>> {
        let (mut frames, mut named) = (Tally::new(functions.list.len()), Tally::new(functions.list.len()));
        for frame in &self.mentions.frames {
            function_of(frame, functions).into_iter().for_each(|at| frames.add(at, frame.weight(), frame.line));
        }
        for &(vertex, weight) in &self.mentions.definitions {
            functions.find(vertex).into_iter().for_each(|at| named.add(at, weight, ()));
        }
        vec![
            frames.greatest_only().signal("frame", EvidenceKind::Frame, |_, line| format!("is cited at line {line}")),
            named.signal("named", EvidenceKind::Name, |_, ()| "is named in the text".to_owned()).scaled(|_| true, 0.5),
            self.known.functions_reached("used_by_named", &self.steps, functions),
        ]
    }
}

/// The text may be of another version, so a printed name goes before a printed line.
fn function_of(frame: &Frame<'_>, functions: &Functions<'_>) -> Option<usize> {
    let start_of = |file| functions.list.partition_point(|function| function.file < file);
    let in_file = start_of(frame.named.file)..start_of(frame.named.file + 1);
    let definition = |at: usize| functions.list[at].definition;
    let holds_line =
        |&at: &usize| (definition(at).span.start_line..=definition(at).span.end_line).contains(&frame.line);
    // Every frame prints the name of its class, which in some languages is that of the constructor.
    let may_be_class = |at: usize| {
        let name = &definition(at).name;
        definition(at).traits.has(Traits::CONSTRUCTOR) && definition(at).id.contains(&format!("{name}.{name}"))
    };
    let prefixes: &[&str] = if frame.named.written.ends_with(".cs") { &DOTNET_PREFIXES } else { &[] };
    let printed = |line: &str| {
        let line = line.replace(frame.named.written, " ");
        let bare = words(&line).flat_map(|word| prefixes.iter().filter_map(|prefix| word.strip_prefix(prefix)));
        let words: rustc_hash::FxHashSet<_> = words(&line).chain(bare).collect();
        let namesakes = in_file.clone().filter(|&at| words.contains(&*definition(at).name));
        let namesakes = namesakes.filter(|at| holds_line(at) || !may_be_class(*at) || line.contains("..ctor("));
        // Cython prints a method with its class.
        let has_other_owner =
            |at: usize| !definition(at).id.contains('.') || !line.ends_with(&format!(".{}", definition(at).id));
        namesakes.min_by_key(|at| (has_other_owner(*at), !holds_line(at), definition(*at).line.abs_diff(frame.line)))
    };
    let [own, above] = frame.context;
    // In Python, the line above is the code of the frame before.
    let above = || if frame.is_python() { None } else { printed(above) };
    printed(own).or_else(above).or_else(|| in_file.clone().rfind(holds_line))
}
