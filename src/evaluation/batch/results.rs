//! Publishes the results of an evaluation. Each file is replaced whole, and no other file is touched.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::journal::Journal;
use super::summary::{Subset, Tallies, View};
use crate::base::Result;
use crate::base::private_paths::shorten_in;
use crate::evaluation::folder::{JOURNAL, ResultFile, unwritable};
use crate::evaluation::model::{AttemptRow, Provenance, Summary};

pub struct Results {
    pub summary: Summary,
    journal: Journal,
    tallies: Tallies,
}

impl Results {
    pub(super) fn of(journal: Journal, mut provenance: Provenance) -> Result<Self> {
        provenance.inputs.warnings.iter_mut().for_each(shorten_in);
        let tallies = Tallies::read(&journal, provenance).map_err(|cause| unwritable(&journal.folder, cause))?;
        Ok(Self { summary: tallies.summary(), journal, tallies })
    }

    pub fn folder(&self) -> &Path {
        &self.journal.folder
    }

    /// The figures of some of the attempts. `None` if that takes tasks which have no rows here.
    pub fn view(&self, subset: &Subset) -> Option<View<'_>> {
        self.tallies.view(subset)
    }

    /// By run, and then by task.
    pub fn rows(&self) -> impl Iterator<Item = io::Result<AttemptRow>> {
        self.summary.runs.iter().flat_map(|run| self.journal.read(&run.run))
    }

    pub fn write_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        self.summary.runs.iter().flat_map(|run| self.journal.lines(&run.run)).try_for_each(|line| out.write_all(&line?))
    }

    /// `write` leaves a figure empty if there is nothing to draw.
    pub fn publish(mut self, write: impl Fn(ResultFile, &Self, &mut dyn Write) -> io::Result<()>) -> Result<Summary> {
        let folder = self.journal.folder.clone();
        let draft = |output: ResultFile| folder.join(format!("{JOURNAL}.{}", output.file_name()));
        let place = |output: ResultFile| folder.join(output.file_name());
        let publish = || {
            let mut drawn = Vec::new();
            for figure in ResultFile::figures() {
                let mut drawing = Vec::new();
                write(figure, &self, &mut drawing)?;
                if drawing.is_empty() {
                    continue;
                }
                if place(figure).symlink_metadata().is_ok() && !figure.is_at(&place(figure)) {
                    self.summary.warnings.push(format!(
                        "{} was not written, because the folder has a file of that name which is not locscope's. \
                         Rename that file to get the figure.",
                        figure.file_name()
                    ));
                    continue;
                }
                fs::write(draft(figure), drawing)?;
                drawn.push(figure);
            }
            for output in ResultFile::ALL {
                let mut file = BufWriter::new(File::create(draft(output))?);
                write(output, &self, &mut file)?;
                file.flush()?;
            }
            let _ = fs::remove_file(place(ResultFile::Summary));
            // An earlier evaluation may have had data for a figure that this one lacks.
            for figure in ResultFile::figures().filter(|&figure| figure.is_at(&place(figure))) {
                fs::remove_file(place(figure))?;
            }
            drawn.into_iter().chain(ResultFile::ALL).try_for_each(|output| fs::rename(draft(output), place(output)))?;
            self.journal.remove().map(|()| self.summary)
        };
        publish().map_err(|cause| unwritable(&folder, cause))
    }
}
