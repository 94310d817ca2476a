//! The variables in scope while a file is read.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Name, NodeId};

#[derive(Clone, Copy)]
pub struct Local {
    pub value: NodeId,
    /// Its type was written down, so assigning does not change it.
    pub declared: bool,
}

#[derive(Default)]
pub struct Locals {
    visible: FxHashMap<Name, Local>,
    /// Each binding with the one that it hid.
    history: Vec<(Name, Option<Local>)>,
}

impl Locals {
    pub fn get(&self, name: Name) -> Option<Local> {
        self.visible.get(&name).copied()
    }

    pub fn bind(&mut self, name: Name, value: NodeId) {
        self.insert(name, Local { value, declared: false });
    }

    pub fn declare(&mut self, name: Name, value: NodeId) {
        self.insert(name, Local { value, declared: true });
    }

    /// Gives a local another value for a while, and keeps what is known of its declaration.
    pub fn narrow(&mut self, name: Name, value: NodeId) {
        if let Some(local) = self.get(name) {
            self.insert(name, Local { value, ..local });
        }
    }

    /// Gives a local another value for as long as its present binding lasts.
    pub fn replace(&mut self, name: Name, value: NodeId) {
        self.visible.entry(name).and_modify(|local| local.value = value);
    }

    /// Lets a nested definition be seen in place of a local of its name.
    pub fn hide(&mut self, name: Name) {
        if let Some(hidden) = self.visible.remove(&name) {
            self.history.push((name, Some(hidden)));
        }
    }

    fn insert(&mut self, name: Name, local: Local) {
        self.history.push((name, self.visible.insert(name, local)));
    }

    pub fn mark(&self) -> usize {
        self.history.len()
    }

    /// The locals bound since the mark, each once, with their present values.
    pub fn bound_since(&self, mark: usize) -> impl Iterator<Item = (Name, NodeId)> {
        let mut seen = FxHashSet::default();
        let names = self.history[mark..].iter().map(|(name, _)| *name).filter(move |&name| seen.insert(name));
        names.filter_map(|name| Some((name, self.get(name)?.value)))
    }

    /// With repeats.
    pub fn names_since(&self, mark: usize) -> impl Iterator<Item = Name> {
        self.history[mark..].iter().map(|(name, _)| *name).filter(|name| self.visible.contains_key(name))
    }

    pub fn forget_since(&mut self, mark: usize) {
        for (name, hidden) in self.history.drain(mark..).rev() {
            match hidden {
                Some(local) => self.visible.insert(name, local),
                None => self.visible.remove(&name),
            };
        }
    }
}
