//! A table, for a terminal, Markdown, LaTeX or CSV. The first column is text, and the others are figures.

use unicode_width::UnicodeWidthStr;

use super::markdown;
use super::style::{HEADING, paint};
use crate::base::printable;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableFormat {
    Text,
    Markdown,
    Latex,
    Csv,
}

pub struct Table {
    /// Tells an evaluation's tables apart, such as `funnel-file`.
    pub key: String,
    pub title: String,
    /// The first is the header.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<'h>(title: impl Into<String>, header: impl IntoIterator<Item = &'h str>) -> Self {
        Self { key: String::new(), title: title.into(), rows: vec![header.into_iter().map(str::to_owned).collect()] }
    }

    pub fn keyed(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }

    pub fn in_format(&self, format: TableFormat) -> String {
        match format {
            TableFormat::Text => self.text(),
            TableFormat::Markdown => self.markdown(),
            TableFormat::Latex => self.latex(),
            TableFormat::Csv => self.csv(),
        }
    }

    /// Without the title.
    fn csv(&self) -> String {
        let mut csv = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            csv.write_record(row.iter().map(|cell| csv_text(cell))).expect("the rows are equally long");
        }
        String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
    }

    pub fn text(&self) -> String {
        // Widths are in terminal columns, of which a Chinese character takes two and a combining accent none.
        let width = |column: usize| self.rows.iter().map(|row| printable(&row[column]).width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        let line = |row: &Vec<String>| {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let cell = printable(cell);
                let padding = " ".repeat(width - cell.width());
                line += &if column == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") };
            }
            line
        };
        let body: String = self.rows[1..].iter().map(|row| line(row) + "\n").collect();
        format!("{}\n{}\n{body}", printable(&self.title), paint(HEADING, &line(&self.rows[0])))
    }

    pub fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            row.iter().map(|cell| format!("| {} ", markdown::text(cell))).collect::<String>() + "|\n"
        };
        let rule = format!("|---|{}\n", "---:|".repeat(self.rows[0].len() - 1));
        let body: String = self.rows[1..].iter().map(line).collect();
        format!("{}\n\n{}{rule}{body}", markdown::text(&self.title), line(&self.rows[0]))
    }

    /// It needs the package `booktabs`.
    pub fn latex(&self) -> String {
        let line =
            |row: &Vec<String>| row.iter().map(|cell| latex_text(cell)).collect::<Vec<_>>().join(" & ") + " \\\\\n";
        let (columns, body) = ("r".repeat(self.rows[0].len() - 1), self.rows[1..].iter().map(line).collect::<String>());
        format!(
            "\\begin{{table}}\n\\centering\n\\caption{{{}}}\n\\begin{{tabular}}{{l{columns}}}\n\\toprule\n{}\\midrule\n\
             {body}\\bottomrule\n\\end{{tabular}}\n\\end{{table}}\n",
            latex_text(&self.title),
            line(&self.rows[0])
        )
    }
}

/// A spreadsheet would run some texts as formulas, unless an apostrophe comes first.
pub fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

fn latex_text(text: &str) -> String {
    let escape = |character| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' | '>' | '|' => format!("${character}$"),
        // After a line's end, these would be its options.
        '[' | '*' => format!("{{{character}}}"),
        _ => character.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn wide_characters_keep_the_columns_aligned() {
        let mut table = super::Table::new("Runs", ["Run", "F1"]);
        table.rows.extend([["模型", "1"], ["abcde", "2"]].map(|row| row.map(str::to_owned).to_vec()));
        assert!(table.text().ends_with("模型    1\nabcde   2\n"), "{}", table.text());
    }
}
