//! Where each line's text stands in a base.

use super::shown::line_hash;
use super::workspace::FileId;

/// A file, and a line's number in it.
pub type Place = (FileId, u32);

/// The mean number of lines in a bucket.
const BUCKET_SIZE: usize = 4;

/// A hash table in two flat lists. A base has millions of lines, and a list for each text would take far longer to make.
pub struct Places {
    /// Where each bucket starts in `lines`, and where the last one ends.
    starts: Vec<usize>,
    /// Sorted. Blank lines are left out.
    lines: Vec<(u64, Place)>,
}

impl Places {
    /// `hashes` has the hash of each line of each file.
    pub fn of(hashes: &[Vec<u64>], is_wanted: impl Fn(u64) -> bool) -> Self {
        let (blank, mut wanted) = (line_hash(""), Vec::new());
        for (file, lines) in (0..).zip(hashes) {
            let lines = (1..).zip(lines).filter(|&(_, &hash)| hash != blank && is_wanted(hash));
            wanted.extend(lines.map(|(number, &hash)| (hash, (file, number))));
        }
        // A counting sort by bucket. Each bucket is filled from its end, so `starts` holds the ends at first.
        let buckets = wanted.len() / BUCKET_SIZE + 1;
        let mut starts = vec![0; buckets + 1];
        wanted.iter().for_each(|&(hash, _)| starts[bucket(hash, buckets)] += 1);
        (1..=buckets).for_each(|at| starts[at] += starts[at - 1]);
        let mut lines = vec![(0, (0, 0)); wanted.len()];
        for line in wanted.into_iter().rev() {
            let start = &mut starts[bucket(line.0, buckets)];
            *start -= 1;
            lines[*start] = line;
        }
        starts.windows(2).for_each(|ends| lines[ends[0]..ends[1]].sort_by_key(|&(hash, _)| hash));
        Self { starts, lines }
    }

    /// The lines with this hash, in the order of their places.
    pub fn with_hash(&self, hash: u64) -> &[(u64, Place)] {
        let at = bucket(hash, self.starts.len() - 1);
        let lines = &self.lines[self.starts[at]..self.starts[at + 1]];
        &lines[lines.partition_point(|line| line.0 < hash)..lines.partition_point(|line| line.0 <= hash)]
    }
}

fn bucket(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}
