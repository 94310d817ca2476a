use anstyle::{AnsiColor, Style};

use crate::base::printable;

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();

/// `text` may be a user's: it cannot bring codes of its own.
pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A line of a table.
pub fn row(label: &str, cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().fold(format!("{label:<10}"), |row, cell| format!("{row} {cell:>11}"))
}

/// Rounding never makes a flawed score look perfect, or a hit look like none.
pub fn figure(share: Option<f64>) -> String {
    match share {
        None => "-".to_owned(),
        Some(share) if share > 0.0 && share < 1.0 => format!("{:.2}", share.clamp(0.01, 0.99)),
        Some(share) => format!("{share:.2}"),
    }
}

/// A share as a percentage, without the sign. As with [`figure`], only none is 0 and only all is 100.
pub fn percent(share: Option<f64>) -> String {
    match share {
        None => figure(None),
        Some(share) if share > 0.0 && share < 1.0 => format!("{:.1}", (share * 100.0).clamp(0.1, 99.9)),
        Some(share) => format!("{:.1}", share * 100.0),
    }
}

/// A difference of two shares.
pub fn signed(difference: Option<f64>) -> String {
    signed_with(difference, 2)
}

/// A difference too small to show keeps its sign, since an interval's side of 0 is what readers look for.
pub fn signed_with(difference: Option<f64>, decimals: usize) -> String {
    match difference {
        None => figure(None),
        Some(difference) if difference.abs() > 1e-10 => format!("{difference:+.decimals$}"),
        Some(_) => format!("{:.decimals$}", 0.0),
    }
}

pub fn p_value(p: f64) -> String {
    if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") }
}

/// A mean of counts.
pub fn amount(mean: Option<f64>) -> String {
    mean.map_or("-".to_owned(), |mean| format!("{mean:.*}", usize::from(mean < 100.0)))
}

pub fn with_interval(value: Option<f64>, interval: Option<[f64; 2]>, spell: impl Fn(Option<f64>) -> String) -> String {
    let bounds = interval.map(|[low, high]| format!(" [{}, {}]", spell(Some(low)), spell(Some(high))));
    spell(value) + &bounds.unwrap_or_default()
}
