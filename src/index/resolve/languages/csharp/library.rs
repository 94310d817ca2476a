//! The types of .NET's own library, read from `grammars/dotnet.txt`. Each is parsed when it is first asked for.
//!
//! A type's line is followed by those of its members, which start with a space:
//!
//! ```text
//! class List<T>:IList<T>,IEnumerable<T>
//!  int Count|Capacity
//!  T Find|FindLast(Predicate<T>)
//! ```

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::types::{NULLABLE, applied, nullable};
use crate::base::{Name, Parameter};
use crate::index::resolve::value::{Value, ValueKind};

const TEXT: &str = include_str!("../../../../../grammars/dotnet.txt");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Class,
    Sealed,
    Struct,
    Enum,
    Interface,
    Delegate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variance {
    Fixed,
    In,
    Out,
}

/// A type parameter is an outside type that bears the parameter's name.
pub struct Type {
    pub sort: Sort,
    pub variables: Vec<ValueKind>,
    pub variances: Vec<Variance>,
    /// All of them, classes first.
    pub supertypes: Vec<Value>,
    members: Vec<Member>,
    by_name: FxHashMap<Name, Vec<usize>>,
}

#[derive(Default)]
pub struct Member {
    pub is_static: bool,
    pub is_extension: bool,
    pub is_method: bool,
    pub variables: Vec<ValueKind>,
    pub parameters: Vec<Parameter>,
    pub types: Vec<Value>,
    pub result: Value,
}

struct Entry {
    lines: &'static str,
    parsed: OnceLock<Type>,
}

/// By name and number of type parameters.
static TYPES: LazyLock<FxHashMap<(Name, usize), Entry>> = LazyLock::new(|| {
    let breaks = memchr::memchr_iter(b'\n', TEXT.as_bytes());
    let starts: Vec<usize> = breaks.map(|at| at + 1).filter(|&at| !TEXT[at..].starts_with(' ')).collect();
    let entry = |lines: &'static str| {
        let header = lines.split_once(' ')?.1.split([':', '\r', '\n']).next()?;
        let (name, variables) = header.split_once('<').unwrap_or((header, ""));
        Some(((Name::of(name), variables.split_terminator(',').count()), Entry { lines, parsed: OnceLock::new() }))
    };
    starts.windows(2).filter_map(|ends| entry(&TEXT[ends[0]..ends[1]])).collect()
});

static EXTENSIONS: LazyLock<FxHashMap<Name, Vec<&'static Member>>> = LazyLock::new(|| {
    let mut holders: Vec<&Entry> = TYPES.values().filter(|entry| entry.lines.contains("\n extension ")).collect();
    holders.sort_unstable_by_key(|entry| entry.lines);
    let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for holder in holders.into_iter().map(Entry::get) {
        for &name in holder.by_name.keys() {
            all.entry(name).or_default().extend(holder.members(name).filter(|member| member.is_extension));
        }
    }
    all
});

pub fn named(name: Name, arity: usize) -> Option<&'static Type> {
    TYPES.get(&(name, arity)).map(Entry::get)
}

pub fn type_of(value: &Value) -> Option<&'static Type> {
    if let ValueKind::Outside(name) = value.kind { named(name, value.arguments().len()) } else { None }
}

pub fn extensions(name: Name) -> &'static [&'static Member] {
    EXTENSIONS.get(&name).map_or(&[], Vec::as_slice)
}

impl Entry {
    fn get(&self) -> &Type {
        self.parsed.get_or_init(|| Type::parse(self.lines))
    }
}

impl Type {
    pub fn members(&self, name: Name) -> impl Iterator<Item = &Member> {
        self.by_name.get(&name).into_iter().flatten().map(|&index| &self.members[index])
    }

    fn parse(text: &str) -> Self {
        let mut lines = text.lines().map(Reader);
        let mut header = lines.next().unwrap_or(Reader(""));
        let sort = match header.word() {
            "sealed" => Sort::Sealed,
            "struct" => Sort::Struct,
            "enum" => Sort::Enum,
            "interface" => Sort::Interface,
            "delegate" => Sort::Delegate,
            _ => Sort::Class,
        };
        header.word();
        let (variances, variables) = header.list("<", Reader::variable).into_iter().unzip();
        let supertypes = header.list(":", Reader::value);
        let (mut members, mut by_name) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for mut line in lines {
            let (names, member) = line.member();
            names.split('|').for_each(|name| by_name.entry(Name::of(name)).or_default().push(members.len()));
            members.push(member);
        }
        Self { sort, variables, variances, supertypes, members, by_name }
    }
}

/// The rest of a line.
struct Reader<'t>(&'t str);

impl<'t> Reader<'t> {
    fn eat(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    fn word(&mut self) -> &'t str {
        self.eat(" ");
        let end = self.0.find(|it: char| !it.is_alphanumeric() && it != '_' && it != '|').unwrap_or(self.0.len());
        let word;
        (word, self.0) = self.0.split_at(end);
        word
    }

    /// Reads the items between commas after `opener`, if that stands here.
    fn list<T>(&mut self, opener: &str, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        if self.eat(opener) && !self.eat(")") {
            items.push(read(self));
            while self.eat(",") {
                items.push(read(self));
            }
            _ = self.eat(">") || self.eat(")");
        }
        items
    }

    fn variable(&mut self) -> (Variance, ValueKind) {
        let variance = match () {
            () if self.eat("in ") => Variance::In,
            () if self.eat("out ") => Variance::Out,
            () => Variance::Fixed,
        };
        (variance, ValueKind::Outside(Name::of(self.word())))
    }

    fn value(&mut self) -> Value {
        let name = Name::of(self.word());
        let arguments = self.list("<", Self::value);
        let mut value = applied(name, &arguments);
        if self.eat("?") && name != NULLABLE {
            value = nullable(value);
        }
        while self.eat("[]") {
            value = Value::array(value);
        }
        value
    }

    fn parameter(&mut self) -> (Parameter, Value) {
        let (variadic, is_reference) = (self.eat("params "), self.eat("ref "));
        let value = if variadic { Value::array(self.value()) } else { self.value() };
        (Parameter { variadic, is_reference, optional: self.eat("="), ..Parameter::default() }, value)
    }

    /// Gives the member's names too, which `|` keeps apart.
    fn member(&mut self) -> (&'t str, Member) {
        let is_extension = self.eat(" extension");
        let is_static = is_extension || self.eat(" static");
        let (result, names) = (self.value(), self.word());
        let variables = self.list("<", |reader| reader.variable().1);
        let is_method = self.0.starts_with('(');
        let (parameters, types) = self.list("(", Self::parameter).into_iter().unzip();
        (names, Member { is_static, is_extension, is_method, variables, parameters, types, result })
    }
}
