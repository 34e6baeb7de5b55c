//! A benchmark's result, and the two forms in which results are shown.

use anyhow::{bail, ensure};

#[derive(Debug, PartialEq)]
pub struct Row {
    pub name: String,
    pub value: String,
    pub unit: String,
}

/// Reads the `bench NAME VALUE UNIT` lines of a benchmark's output, of which there must be one
/// at least, unless a line that starts with `note: ` says why not.
pub fn parse(output: &str) -> anyhow::Result<Vec<Row>> {
    let mut rows = Vec::new();
    for line in output.lines().filter_map(|line| line.strip_prefix("bench ")) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, value, ref unit @ ..]
                if !unit.is_empty() && value.parse().is_ok_and(f64::is_finite) =>
            {
                rows.push(Row { name: name.into(), value: value.into(), unit: unit.join(" ") });
            }
            _ => bail!("`bench {line}` is not `bench NAME VALUE UNIT`"),
        }
    }
    let notes = output
        .lines()
        .filter(|line| line.starts_with("note: "))
        .inspect(|line| eprintln!("{line}"));
    ensure!(notes.count() > 0 || !rows.is_empty(), "it printed no `bench NAME VALUE UNIT` line");
    Ok(rows)
}

pub fn table(rows: &[Row]) -> String {
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    rows.iter().fold(String::new(), |table, Row { name, value, unit }| {
        table + &format!("{name:width$} {value:>12} {unit}\n")
    })
}

pub fn tsv(rows: &[Row]) -> anyhow::Result<String> {
    let mut text = String::from("name\tvalue\tunit\n");
    for (index, Row { name, value, unit }) in rows.iter().enumerate() {
        ensure!(
            rows[..index].iter().all(|row| row.name != *name),
            "two benchmarks are called {name}"
        );
        text += &format!("{name}\t{value}\t{unit}\n");
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_picked_out_of_other_output() {
        let rows = parse(
            "warming up\nbench fade 120 cycles\nbench pack 9.5 times as long\nclutch: done\n",
        )
        .unwrap();
        assert_eq!(
            tsv(&rows).unwrap(),
            "name\tvalue\tunit\nfade\t120\tcycles\npack\t9.5\ttimes as long\n"
        );
    }

    #[test]
    fn missing_broken_and_repeated_rows_are_errors() {
        for output in ["clutch: done", "bench fade 120", "bench fade NaN cycles"] {
            assert!(parse(output).is_err(), "{output}");
        }
        assert!(tsv(&parse("bench fade 1 cycles\nbench fade 2 cycles").unwrap()).is_err());
    }
}
