use clap::Args;

use super::output::{Failure, print_json, print_with};
use crate::api::{CacheUsage, printable};
use crate::output::json::Document;

/// Show where the cache lies and how large it is, or clear it
///
/// The cache lies in LOCSCOPE_CACHE, or else in the user's cache folder. Results never depend on it.
#[derive(Args)]
pub struct Cache {
    /// Remove the cache's files first. Other files in its folder are kept
    #[arg(long)]
    clear: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Cache {
    pub fn run(self) -> Result<(), Failure> {
        let usage = CacheUsage::measure(self.clear)?;
        if self.json {
            return print_json(&Document::from(&usage));
        }
        let CacheUsage { folder, bytes, capacity, packs, graphs } = usage;
        print_with(|out| {
            writeln!(out, "folder  {}", printable(&folder))?;
            writeln!(out, "size    {:.1} of {} MiB", bytes as f64 / f64::from(1 << 20), capacity >> 20)?;
            writeln!(out, "packs   {packs}\ngraphs  {graphs}")
        })
    }
}
