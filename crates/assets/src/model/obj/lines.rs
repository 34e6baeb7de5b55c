//! The statements of an OBJ or an MTL.

use crate::{Error, Result};

/// One statement.
pub struct Statement {
    /// The line that it starts on, counted from 1.
    pub line: usize,
    pub keyword: String,
    /// What follows the keyword.
    pub rest: String,
}

/// The statements of a file. A backslash at the end of a line joins it to the next.
pub fn statements(bytes: &[u8]) -> Vec<Statement> {
    let (text, _, is_other) = encoding_rs::UTF_8.decode(bytes);
    let text = if is_other { encoding_rs::WINDOWS_1252.decode(bytes).0 } else { text };
    let text = text.replace("\r\n", "\n");
    let (mut lines, mut statements) =
        (text.split(['\n', '\r']).map(str::trim).zip(1..), Vec::new());
    while let Some((first, line)) = lines.next() {
        let mut whole = first.to_owned();
        while whole.ends_with('\\') && !whole.starts_with('#') {
            whole.pop();
            whole.push(' ');
            whole += lines.next().map_or("", |(next, _)| next);
        }
        let (keyword, rest) = whole.split_once(char::is_whitespace).unwrap_or((&whole, ""));
        statements.push(Statement {
            line,
            keyword: keyword.to_lowercase(),
            rest: rest.trim().into(),
        });
    }
    statements
}

impl Statement {
    /// Its words, up to any comment.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.rest.split_whitespace().take_while(|word| !word.starts_with('#'))
    }

    /// Its numbers, of which there must be at least `least`. A comma may stand for the point.
    pub fn numbers(&self, least: usize) -> Result<Vec<f64>> {
        let number = |word: &str| {
            let number =
                word.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| self.fault(format!("{word:?} is not a number")))
        };
        let numbers = self.words().map(number).collect::<Result<Vec<_>>>()?;
        if numbers.len() < least {
            return Err(self.fault(format!(
                "`{}` needs {least} numbers, and has {}",
                self.keyword,
                numbers.len()
            )));
        }
        Ok(numbers)
    }

    pub fn fault(&self, cause: String) -> Error {
        Error::new(cause).at_line(self.line).help("export the file again")
    }
}
