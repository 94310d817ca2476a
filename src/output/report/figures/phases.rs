//! A bar for each run: what each phase took in the first solution, and then in repair loops.

use svg::node::element::{Definitions, Pattern};

use super::Drawing;
use super::canvas::{Anchor, Canvas, FAINT_INK, GRID, INK, LEFT, PAPER, RIGHT};
use super::canvas::{coloured, line, outlined, rectangle, row_labels, text};
use super::scale::Scale;
use super::text::{LINE_HEIGHT, widest};
use crate::analysis::trace::Phase;
use crate::evaluation::model::{Average, PhaseFigures, RunSummary};
use crate::output::report::style::amount;

/// The fill of each phase, and the ink of its hatching. Each is lighter than the last, so greyscale keeps them apart.
const COLOURS: [(&str, &str); Phase::ALL.len()] =
    [("#1f1646", PAPER), ("#7b3294", PAPER), ("#3585bd", PAPER), ("#e8952a", INK), ("#a6dba0", INK), ("#f0f0f0", INK)];
const BAR_HEIGHT: f64 = 8.0;

struct Bar {
    /// By phase, as is `repair`.
    whole: [f64; Phase::ALL.len()],
    /// `None` if it is not known for all the tasks of `whole`.
    repair: Option<[f64; Phase::ALL.len()]>,
}

impl Bar {
    fn of(run: &RunSummary, of: fn(&PhaseFigures) -> Average) -> Option<Self> {
        let phases = &run.traces.as_ref()?.phases;
        // Results that were stored without some phase count it as `other`.
        let known: Vec<_> = phases.iter().filter(|(_, phase)| of(&phase.whole).mean.is_some()).collect();
        let (mut whole, mut repair) = ([0.0; Phase::ALL.len()], [0.0; Phase::ALL.len()]);
        for &(&phase, figures) in &known {
            whole[phase as usize] = of(&figures.whole).mean?;
            repair[phase as usize] = of(&figures.repair).mean.unwrap_or_default();
        }
        let is_split = known.iter().all(|(_, phase)| of(&phase.repair).n == of(&phase.whole).n);
        (!known.is_empty()).then_some(Self { whole, repair: is_split.then_some(repair) })
    }

    fn total(&self) -> f64 {
        self.whole.iter().sum()
    }

    /// The length and the fill of each, from the left.
    fn segments(&self) -> impl Iterator<Item = (f64, String)> {
        let repair = self.repair.unwrap_or_default();
        let first = (0..COLOURS.len()).map(move |at| (self.whole[at] - repair[at], COLOURS[at].0.to_owned()));
        let later = (0..COLOURS.len()).map(move |at| (repair[at], hatched(at)));
        first.chain(later).filter(|(length, _)| *length > 1e-9)
    }
}

/// `what` names the things that `of` counts.
pub fn draw(runs: &[&RunSummary], what: &str, of: fn(&PhaseFigures) -> Average) -> Option<Drawing> {
    let bars: Vec<_> = runs.iter().map(|run| Bar::of(run, of)).collect();
    let longest = bars.iter().flatten().map(Bar::total).reduce(f64::max)?;
    let (unit, in_unit) = match longest {
        1e6.. => (1e6, ", in millions"),
        1e4.. => (1e3, ", in thousands"),
        _ => (1.0, ""),
    };
    let total = |bar: &Bar| amount(Some(bar.total() / unit)) + if bar.repair.is_some() { "" } else { "*" };
    let totals: Vec<_> = bars.iter().flatten().map(total).collect();
    let (labels, left) = row_labels(runs.iter().map(|run| &run.run));
    let (scale, length) = (Scale::covering(0.0, longest / unit, 6.0), RIGHT - left - widest(&totals) - 3.0);

    let mut canvas = Canvas::new();
    legend(&mut canvas);
    let (top, bottom) = (canvas.bottom, canvas.bottom + labels.iter().map(|label| label.height).sum::<f64>());
    for (share, label) in scale.ticks() {
        let x = left + share * length;
        canvas.add(line([x, top], [x, bottom + 2.0], GRID));
        canvas.add(text([x, bottom + 7.0], Anchor::Middle, &label));
    }
    for (label, bar) in labels.iter().zip(&bars) {
        let (middle, mut x) = (canvas.row(label, left), left);
        let Some(bar) = bar else {
            canvas.add(coloured(text([left + 2.0, middle], Anchor::Start, "unknown"), FAINT_INK));
            continue;
        };
        for (value, fill) in bar.segments() {
            let width = scale.share(value / unit) * length;
            canvas.add(outlined(rectangle([x, middle - BAR_HEIGHT / 2.0], [width, BAR_HEIGHT], &fill), INK));
            x += width;
        }
        canvas.add(text([RIGHT, middle], Anchor::End, &total(bar)));
    }
    canvas.add(line([left, bottom], [left + length, bottom], INK));
    canvas.strip(LINE_HEIGHT + 3.0);
    canvas.note(left, &format!("Mean {what} per task{in_unit}"));
    if bars.iter().flatten().any(|bar| bar.repair.is_none()) {
        canvas.note(LEFT, "* The part that lies in repair loops is unknown.");
    }
    let description = format!(
        "The {what} of each phase, as a mean over the tasks whose log gives them. Solid parts belong to the first \
         solution. Hatched parts lie in repair loops, which run from a failed validation after an edit to the next \
         one that passes. Each bar's total stands at the right."
    );
    Some(Drawing { title: format!("Mean {what} per task, by phase"), description, canvas })
}

fn hatched(phase: usize) -> String {
    format!("url(#repair-{phase})")
}

fn legend(canvas: &mut Canvas) {
    const STRIPE: f64 = 2.4;
    let pattern = |(phase, (fill, ink)): (usize, (&str, &str))| {
        let tile = Pattern::new().set("id", format!("repair-{phase}")).set("width", STRIPE).set("height", STRIPE);
        let tile = tile.set("patternUnits", "userSpaceOnUse").set("patternTransform", "rotate(45)");
        tile.add(rectangle([0.0; 2], [STRIPE; 2], fill)).add(rectangle([0.9, 0.0], [0.6, STRIPE], ink))
    };
    canvas.add(COLOURS.into_iter().enumerate().map(pattern).fold(Definitions::new(), Definitions::add));
    let names: Vec<_> = Phase::ALL.map(Phase::name).into_iter().chain(["in repair"]).map(str::to_owned).collect();
    canvas.legend(&names, |canvas, at, [x, y]| {
        let fill = COLOURS.get(at).map_or_else(|| hatched(Phase::Other as usize), |(fill, _)| (*fill).to_owned());
        canvas.add(outlined(rectangle([x - 4.0, y - 3.5], [8.0, 7.0], &fill), INK));
    });
    canvas.strip(3.0);
}
