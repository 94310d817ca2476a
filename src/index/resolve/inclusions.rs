//! Which files a file includes, directly or not.
//!
//! Files that include each other in a circle form one group. Each group that anything includes keeps the set of the
//! groups that it reaches, so the work is shared among all its includers.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::program::FileInfo;
use crate::base::Work;

const NOT_INCLUDED: u32 = u32::MAX;

/// A set of groups, as those words of a bit set that are not zero, each after its index.
type SparseSet = Box<[(u32, u64)]>;

#[derive(Default)]
pub struct Inclusions {
    /// For each file, its group.
    groups: Vec<u32>,
    /// For each group, itself and all that it includes.
    reached: Vec<SparseSet>,
}

/// All that one file includes.
pub struct Included(Vec<u64>);

impl Inclusions {
    pub fn of(files: &[FileInfo]) -> Self {
        let mut is_included = vec![false; files.len()];
        files.iter().flat_map(|file| &file.includes).for_each(|&file| is_included[file as usize] = true);
        let included = (0..).zip(files).filter(|&(file, _)| is_included[file as usize]);
        let graph = DiGraph::<(), ()>::from_edges(included.flat_map(|(file, info)| {
            // The edge to itself makes a node of a file that includes nothing.
            info.includes.iter().copied().chain([file]).map(move |next| (file, next))
        }));
        let mut inclusions = Self { groups: vec![NOT_INCLUDED; files.len()], reached: Vec::new() };
        // A group comes after all that it includes.
        for members in kosaraju_scc(&graph).into_iter().filter(|members| is_included[members[0].index()]) {
            let group = inclusions.reached.len();
            let direct = members.iter().flat_map(|member| &files[member.index()].includes);
            let Included(mut words) = inclusions.through(direct);
            words[group / 64] |= 1 << (group % 64);
            members.iter().for_each(|member| inclusions.groups[member.index()] = group as u32);
            inclusions.reached.push((0..).zip(words).filter(|&(_, word)| word != 0).collect());
        }
        inclusions
    }

    /// What a file includes that has these direct includes.
    pub fn through<'d>(&self, direct: impl IntoIterator<Item = &'d u32>) -> Included {
        let mut words = vec![0; self.reached.len() / 64 + 1];
        let sets = direct.into_iter().filter_map(|&file| self.reached.get(self.groups[file as usize] as usize));
        let sets = sets.inspect(|set| Work::Inclusions.add(set.len()));
        sets.flatten().for_each(|&(index, word)| words[index as usize] |= word);
        Included(words)
    }

    /// `included` is asked for only if some file includes this one.
    pub fn holds<'i>(&self, included: impl FnOnce() -> &'i Included, file: u32) -> bool {
        match self.groups.get(file as usize) {
            None | Some(&NOT_INCLUDED) => false,
            Some(&group) => included().0[group as usize / 64] >> (group % 64) & 1 == 1,
        }
    }
}
