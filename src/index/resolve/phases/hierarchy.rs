//! The phases that tie members to their classes, and classes to their ancestors.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::base::{DefinitionKind, NodeId, Traits};
use crate::index::resolve::limits::{Limit, MOST_ANCESTORS};
use crate::index::resolve::names::{Additions, Meaning};
use crate::index::resolve::program::Program;
use crate::index::resolve::value::{Symbol, Value, ValueKind};
use crate::index::resolve::view::{Bindings, Evaluator, FileView};

impl Program<'_> {
    /// Enters the members that stand outside their class: in an extension, or under a qualified name.
    pub fn adopt_members(&mut self) {
        // A later round finds the owners that an earlier one has adopted.
        for round in 0..3 {
            let (mut additions, mut has_adopted, mut has_new_class) = (Additions::default(), false, false);
            for (symbol, owner) in self.each_file(written_owners).concat() {
                self.adopt(symbol, owner, &mut additions);
                let info = self.info(symbol);
                has_adopted |= info.is_adopted;
                has_new_class |= info.is_adopted && info.kind == DefinitionKind::Class;
            }
            if !has_adopted {
                break;
            }
            self.enter(&[additions]);
            if has_new_class {
                // An alias may stand for it, and name the owner of further members.
                self.resolve_aliases();
            } else if round > 0 {
                break;
            }
        }
        let mut additions = Additions::default();
        let extending = self.file_infos.iter().zip(self.files).filter(|(unit, _)| !unit.work.extensions.is_empty());
        let ranges: Vec<_> =
            extending.map(|(unit, file)| (unit.first_symbol..).take(file.facts.definitions.len())).collect();
        for symbol in ranges.into_iter().flatten().map(Symbol) {
            let parent = self.parent(symbol).map(|parent| (parent, self.info(parent)));
            if let Some((extension, info)) = parent.filter(|(_, info)| info.kind == DefinitionKind::Extension) {
                self.adopt(symbol, ValueKind::Defined(info.owner.unwrap_or(extension)), &mut additions);
            }
        }
        self.enter(&[additions]);
    }

    fn adopt(&mut self, symbol: Symbol, owner: ValueKind, additions: &mut Additions) {
        let scope = match owner {
            // Entering a symbol twice would close its list of namesakes into a circle.
            _ if self.info(symbol).is_adopted => return,
            ValueKind::Defined(class) | ValueKind::Function { first: class, .. } => {
                self.symbols[symbol.index()].owner = Some(class);
                self.symbols[class.index()].holds_names = true;
                self.info(class).scope
            }
            ValueKind::Module(module) => module,
            _ => return,
        };
        self.symbols[symbol.index()].is_adopted = true;
        if self.info(symbol).kind.is_symbol() {
            self.symbols[symbol.index()].entered_in = scope.short();
            self.names.prepare(additions, scope, self.entered_name(symbol), Meaning::Symbol(symbol));
        }
    }

    /// Gives each part of a reopened class the supertypes that any of its parts names.
    fn share_supertypes_among_parts(&self, direct: &mut FxHashMap<Symbol, Vec<Value>>) {
        let files = self.files.iter().zip(&self.file_infos);
        let files = files.filter(|(file, _)| file.language.grammar().resolution.reopened_classes);
        let symbols = files.flat_map(|(file, info)| (info.first_symbol..).take(file.facts.definitions.len()));
        let parts: Vec<Symbol> =
            symbols.map(Symbol).filter(|&it| self.info(it).traits.contains(Traits::PARTIAL)).collect();
        let mut shared: FxHashMap<_, Vec<(Symbol, Value)>> = FxHashMap::default();
        for &part in &parts {
            let all = shared.entry(self.info(part).scope).or_default();
            for supertype in direct.remove(&part).unwrap_or_default() {
                if all.len() < MOST_ANCESTORS && all.iter().all(|(_, known)| *known != supertype) {
                    all.push((part, supertype));
                }
            }
        }
        // Each part has type parameters of its own.
        let seen_from = |part: Symbol, all: &[(Symbol, Value)]| {
            let own = self.own_value(part);
            all.iter().map(|(naming, it)| Bindings::positional(*naming, own.arguments()).apply(it)).collect()
        };
        let supertypes = parts.into_iter().map(|part| (part, &shared[&self.info(part).scope]));
        direct.extend(supertypes.filter(|(_, all)| !all.is_empty()).map(|(part, all)| (part, seen_from(part, all))));
    }

    pub fn resolve_hierarchy(&mut self) {
        self.blankets = self.each_file(blanket_implementations).into_iter().flatten().collect();
        // The second round finds the supertypes that are themselves inherited members.
        let mut earlier = FxHashMap::default();
        for _ in 0..2 {
            let mut direct: FxHashMap<Symbol, Vec<Value>> = FxHashMap::default();
            for (class, _, supertype) in
                self.each_file(|view| supertypes(&mut Evaluator::new(view))).into_iter().flatten()
            {
                direct.entry(class).or_default().push(supertype);
            }
            self.share_supertypes_among_parts(&mut direct);
            if direct == earlier {
                break;
            }
            let classes: Vec<Symbol> = direct.keys().copied().collect();
            let lines: Vec<_> = classes.into_par_iter().map(|class| (class, self.linearize(class, &direct))).collect();
            self.hierarchy = lines.into_iter().collect();
            earlier = direct;
        }
        for (class, is_static, module) in self.each_file(prepends).into_iter().flatten() {
            let modules = self.prepended.entry((self.symbols[class.index()].scope, is_static)).or_default();
            if modules.len() < MOST_ANCESTORS && !modules.contains(&module) {
                modules.push(module);
            }
        }
        for (class, _) in self.hierarchy.iter().filter(|(_, ancestors)| ancestors.len() >= MOST_ANCESTORS) {
            self.limits_met.insert((self.symbols[class.index()].file, Limit::Ancestors));
        }
    }

    /// The ancestors in the order in which members are looked up: classes before interfaces, and each before its own
    /// ancestors. Their arguments are in terms of the class's parameters.
    fn linearize(&self, class: Symbol, direct: &FxHashMap<Symbol, Vec<Value>>) -> Box<[Value]> {
        fn visit(
            of: &Value,
            direct: &FxHashMap<Symbol, Vec<Value>>,
            is_same: &impl Fn(&Value, &Value) -> bool,
            seen: &mut Vec<Value>,
            order: &mut Vec<Value>,
        ) {
            let Some((class, supertypes)) = of.defined().and_then(|class| direct.get_key_value(&class)) else { return };
            for supertype in supertypes.iter().rev() {
                let supertype = Bindings::positional(*class, of.arguments()).apply(supertype);
                if seen.len() <= MOST_ANCESTORS && !seen.iter().any(|known| is_same(known, &supertype)) {
                    seen.push(supertype.clone());
                    visit(&supertype, direct, is_same, seen, order);
                    order.push(supertype);
                }
            }
        }
        // Where generics are told apart, a class may have one interface for several arguments.
        let repeats = self.rules(self.info(class).file as usize).generic_overloads;
        let is_same = |one: &Value, other: &Value| {
            one.kind == other.kind && (!repeats || one.defined() == Some(class) || one.arguments() == other.arguments())
        };
        let (own, mut order) = (Value::of(ValueKind::Defined(class)), Vec::new());
        visit(&own, direct, &is_same, &mut vec![own.clone()], &mut order);
        order.reverse();
        let is_interface = |class: Symbol| self.info(class).traits.has(Traits::INTERFACE);
        // An interface of TypeScript may extend a class, and redeclare its members.
        if !(is_interface(class) && self.rules(self.info(class).file as usize).computed_types) {
            order.sort_by_key(|ancestor| ancestor.defined().is_some_and(is_interface));
        }
        order.into()
    }
}

fn written_owners(view: &FileView<'_>) -> Vec<(Symbol, ValueKind)> {
    let mut evaluator = Evaluator::new(view);
    let waiting = view.among(&view.own.work.qualified).filter(|&(symbol, ..)| !view.program.info(symbol).is_adopted);
    waiting.map(|(symbol, _, signature)| (symbol, evaluator.value(signature.owner).kind)).collect()
}

/// Each interface with an extension that implements it for a type parameter, as `impl<T: Trait> Trait for &T` does.
fn blanket_implementations(view: &FileView<'_>) -> Vec<(Symbol, Symbol)> {
    let (mut evaluator, mut all) = (Evaluator::new(view), Vec::new());
    for (block, _, signature) in view.among(&view.own.work.extensions) {
        if matches!(evaluator.value(signature.declared).kind, ValueKind::Parameter { .. }) {
            let interfaces = evaluator.values(signature.supertypes);
            all.extend(interfaces.iter().filter_map(Value::defined).map(|interface| (interface, block)));
        }
    }
    all
}

/// Each class with a module that the file prepends to it, and whether to its static methods.
fn prepends(view: &FileView<'_>) -> Vec<(Symbol, bool, Symbol)> {
    let mut evaluator = Evaluator::new(view);
    // An object of some class may have a method of that name too.
    let mut class_at = |node| {
        let value = evaluator.value(node);
        value.defined().filter(|&class| value.is_type || view.program.info(class).traits.has(Traits::SINGLETON))
    };
    view.facts
        .prepends
        .iter()
        .filter_map(|it| Some((class_at(it.class)?, it.is_static, class_at(it.module)?)))
        .collect()
}

/// Each class with one of its supertypes, and the node that names it.
pub fn supertypes(evaluator: &mut Evaluator<'_>) -> Vec<(Symbol, NodeId, Value)> {
    let (view, mut all) = (evaluator.view, Vec::new());
    for (symbol, definition, signature) in view.among(&view.own.work.derived) {
        let is_embedded = definition.traits.has(Traits::EMBEDDED);
        let class = match definition.kind {
            DefinitionKind::Class if !is_embedded => Some(symbol),
            _ => view.program.info(symbol).owner,
        };
        let nodes = if is_embedded {
            std::slice::from_ref(&signature.declared)
        } else {
            signature.supertypes.of(&view.facts.code.operands)
        };
        for &node in nodes {
            let supertype = evaluator.value(node).instance();
            all.extend(class.filter(|&class| supertype.defined() != Some(class)).map(|class| (class, node, supertype)));
        }
    }
    all
}
