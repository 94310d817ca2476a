//! What one file adds to the program's tables, as digests that can be compared with another revision's.

use bitcode::{Decode, Encode};

use super::describe::{Digest, FileSet, Listener, describe_symbol};
use crate::base::Name;
use crate::index::resolve::edges::{Imported, imported};
use crate::index::resolve::languages::Implementations;
use crate::index::resolve::names::Meaning;
use crate::index::resolve::program::WILDCARD;
use crate::index::resolve::value::{Scope, Symbol, mix};
use crate::index::resolve::view::FileView;

/// The entries of the two offers that describe the file itself. No look-up finds them.
pub const INCLUDES: (u32, u32) = (0, 1);
const SURROUNDINGS: (u32, u32) = (0, 2);

/// Scopes and names are cut to 32 bits. Two that collide only cause needless work.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Offer {
    scope: u32,
    name: u32,
    digest: u64,
}

impl Offer {
    pub fn entry(&self) -> (u32, u32) {
        (self.scope, self.name)
    }

    fn added_to(self, hash: u64) -> u64 {
        mix(mix(hash, u64::from(self.scope) << 32 | u64::from(self.name)), self.digest)
    }
}

#[derive(Clone, Copy)]
pub enum Cause {
    Symbol(Symbol),
    Other(Scope, Name, Meaning),
    Field(Scope, Name),
    File,
}

pub fn offers(view: &FileView<'_>, implicit: &Implementations) -> Vec<(Offer, Cause)> {
    let mut offers = Vec::with_capacity(view.facts.definitions.len() + view.own.entries.len() + 2);
    each_offer(view, implicit, |offer, cause| offers.push((offer, cause)));
    offers
}

/// What [`digest_of`] gives for a file's offers, and the files of all the symbols that they mention, with its own.
pub fn summarize(view: &FileView<'_>, implicit: &Implementations) -> (u64, FileSet) {
    let mut digest = 0;
    let mut mentioned = each_offer(view, implicit, |offer, _| digest = offer.added_to(digest));
    mentioned.add(view.file as u32);
    (digest, mentioned)
}

/// Gives the files that the offers mention.
fn each_offer(view: &FileView<'_>, implicit: &Implementations, mut visit: impl FnMut(Offer, Cause)) -> FileSet {
    let (program, source) = (view.program, view.source);
    // What others can read of the file that a symbol stands in.
    let seed = [view.own.home.bits(), source.language.index() as u64, source.facts.is_opt_in.into()]
        .into_iter()
        .fold(source.key.0, mix);
    let mut digest = Digest::new(program);
    let mut add = |(scope, name), cause, digest| visit(Offer { scope, name, digest }, cause);
    each_entry(view, |entry, cause| add(entry, cause, digest.of(seed, |it| describe_entry(view, cause, it))));
    let includes = view.own.includes.iter().map(|&file| program.files[file as usize].key.0);
    add(INCLUDES, Cause::File, digest.of(0, |it| includes.for_each(|key| it.fact(key))));
    add(SURROUNDINGS, Cause::File, digest.of(seed, |it| describe_surroundings(view, implicit, it)));
    digest.mentioned
}

/// One hash of all a file's offers.
pub fn digest_of(offers: &[(Offer, Cause)]) -> u64 {
    offers.iter().fold(0, |hash, (offer, _)| offer.added_to(hash))
}

pub fn each_entry(view: &FileView<'_>, mut visit: impl FnMut((u32, u32), Cause)) {
    let program = view.program;
    for symbol in program.symbols_of(view.file) {
        visit((program.info(symbol).entered_in, program.entered_name(symbol).0 as u32), Cause::Symbol(symbol));
    }
    for &(scope, name, meaning) in &view.own.entries {
        visit((scope.short(), name.0 as u32), Cause::Other(scope, name, meaning));
    }
    for field in &view.facts.fields {
        let scope = view.field_scope(field);
        visit((scope.short(), field.name.0 as u32), Cause::Field(scope, field.name));
    }
}

pub fn describe_entry(view: &FileView<'_>, cause: Cause, listener: &mut impl Listener) {
    let program = view.program;
    match cause {
        Cause::Symbol(symbol) => describe_symbol(program, symbol, listener),
        // Among a file's own wildcards the order decides. Among several files' it is that of their paths.
        Cause::Other(_, WILDCARD, Meaning::Import(import)) => {
            listener.fact(view.own.wildcards.partition_point(|&(_, earlier)| earlier < import) as u64);
            listener.found(program.imports[import as usize]);
        }
        Cause::Other(_, _, Meaning::Listed(symbol)) => listener.symbol(symbol),
        // Only one meaning of each sort counts, so the entry is described as it came out.
        Cause::Other(scope, name, meaning) => {
            let Some(entry) = program.names.get(scope, name) else { return };
            match meaning {
                Meaning::Symbol(_) | Meaning::Alias(_) | Meaning::Listed(_) => listener.optional(entry.symbol),
                Meaning::Import(_) => {
                    entry.import.into_iter().for_each(|it| listener.found(program.imports[it as usize]))
                }
                Meaning::Module(_) => listener.fact(entry.module.map_or(0, Scope::bits)),
            }
        }
        Cause::Field(scope, name) => {
            program.fields.get(&scope.child(name)).into_iter().for_each(|it| listener.value(it))
        }
        Cause::File => {}
    }
}

/// What the file's own edges depend on, and no look-up would record.
fn describe_surroundings(view: &FileView<'_>, implicit: &Implementations, listener: &mut impl Listener) {
    let program = view.program;
    listener.fact(view.modules.hash_of_roots(view.source));
    view.own.surroundings.iter().for_each(|scope| listener.fact(scope.bits()));
    for (import, &bound) in view.facts.imports.iter().zip(&program.imports[view.own.first_import as usize..]) {
        listener.found(bound);
        match imported(view, import, bound) {
            Imported::Symbol(symbol) => listener.symbol(symbol),
            Imported::Files(files) => files.iter().for_each(|&file| listener.fact(program.files[file as usize].key.0)),
            Imported::File(file) => listener.fact(program.files[file as usize].key.0),
        }
    }
    if implicit.is_empty() {
        return;
    }
    for method in program.symbols_of(view.file) {
        for &(wanted, certainty) in implicit.get(&method).into_iter().flatten() {
            listener.symbol(method);
            listener.symbol(wanted);
            listener.fact(certainty as u64);
        }
    }
}
