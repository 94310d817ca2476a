//! All the nodes of one file, and the compact form in which they wait for their turn.

use bitcode::{Decode, Encode};
use rustc_hash::FxHashMap;

use crate::base::{Name, Node, NodeId};

#[derive(Default, Encode, Decode)]
pub struct Code {
    pub nodes: Vec<Node>,
    /// What every list of nodes points into.
    pub operands: Vec<NodeId>,
}

#[derive(Encode, Decode)]
pub struct Bodies {
    pub code: Code,
    /// The nodes that name the class of a member which stands apart from it.
    pub owners: Vec<NodeId>,
}

/// The encoder stores each field in as few bytes as its largest value needs. So here a name is an index into a table,
/// and the top level is scope zero, which makes a node about a third of its size.
#[derive(Encode, Decode)]
pub struct PackedBodies {
    bodies: Bodies,
    /// Each name that a node has, once.
    pub names: Vec<Name>,
}

impl Bodies {
    pub fn pack(mut self) -> PackedBodies {
        let mut names = Vec::new();
        let mut places = FxHashMap::with_capacity_and_hasher(self.code.nodes.len() / 8, Default::default());
        for node in &mut self.code.nodes {
            node.scope = node.scope.wrapping_add(1);
            if let Some(name) = node.expression.name_mut() {
                *name = *places.entry(*name).or_insert_with(|| {
                    names.push(*name);
                    Name(names.len() as u64 - 1)
                });
            }
        }
        PackedBodies { bodies: self, names }
    }
}

impl PackedBodies {
    pub fn unpack(self) -> Bodies {
        let Self { mut bodies, names } = self;
        for node in &mut bodies.code.nodes {
            node.scope = node.scope.wrapping_sub(1);
            if let Some(name) = node.expression.name_mut() {
                *name = names[name.0 as usize];
            }
        }
        bodies
    }
}
