//! Tiled's files as trees of elements.

use std::path::Path;
use std::rc::Rc;
use std::str::FromStr;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use crate::{Error, Result};

/// Groups nest, and so do the members of a class.
const DEEPEST: usize = 64;

#[derive(Clone, Debug)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub file: Rc<Path>,
    /// Counted from 1. JSON gives none.
    pub line: Option<usize>,
}

impl Element {
    pub fn new(name: &str, file: &Rc<Path>) -> Self {
        let (attributes, children, text) = Default::default();
        Self { name: name.into(), attributes, children, text, file: file.clone(), line: None }
    }

    /// The root of the XML in `text`.
    pub fn from_xml(text: &str, file: &Rc<Path>) -> Result<Self> {
        let mut reader = quick_xml::Reader::from_str(text);
        let (mut open, mut line) = (Vec::<Self>::new(), 1);
        loop {
            let start = reader.buffer_position() as usize;
            let damaged = |cause: &dyn std::fmt::Display| {
                let error = Error::new(format!("cannot read this XML: {cause}"));
                error.at_line(line).help("save or copy the file again")
            };
            let opened =
                |tag: &BytesStart| Self::from_tag(tag, file, line).map_err(|e| damaged(&e));
            let (mut closed, mut words) = (None, String::new());
            match reader.read_event().map_err(|cause| damaged(&cause))? {
                Event::Start(_) if open.len() == DEEPEST => {
                    return Err(damaged(&"it nests too deeply"))
                }
                Event::Start(tag) => open.push(opened(&tag)?),
                Event::Empty(tag) => closed = Some(opened(&tag)?),
                Event::End(_) => closed = open.pop(),
                Event::Text(text) => words = String::from_utf8_lossy(&text).replace("\r\n", "\n"),
                Event::CData(text) => words = String::from_utf8_lossy(&text).into(),
                Event::GeneralRef(name) => {
                    match name.resolve_char_ref().map_err(|e| damaged(&e))? {
                        Some(letter) => words.push(letter),
                        None => {
                            words += resolve_predefined_entity(&String::from_utf8_lossy(&name))
                                .unwrap_or("")
                        }
                    }
                }
                Event::Eof if open.is_empty() => {
                    return Err(Error::new("this is not a file of Tiled's"))
                }
                Event::Eof => return Err(damaged(&"it ends too soon")),
                _ => {}
            }
            match (open.last_mut(), closed) {
                (None, Some(root)) => return Ok(root),
                (Some(parent), Some(child)) => parent.children.push(child),
                (Some(parent), None) if parent.children.is_empty() => parent.text += &words,
                _ => {}
            }
            let read = text.as_bytes().get(start..reader.buffer_position() as usize);
            line += read.unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count();
        }
    }

    fn from_tag(tag: &BytesStart, file: &Rc<Path>, line: usize) -> quick_xml::Result<Self> {
        let mut element = Self::new(&String::from_utf8_lossy(tag.name().0), file);
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = quick_xml::escape::unescape(&String::from_utf8_lossy(&attribute.value))?
                .into_owned();
            element.attributes.push((String::from_utf8_lossy(attribute.key.0).into(), value));
        }
        Ok(Self { line: Some(line), ..element })
    }

    /// Names this element's file and line in an error that names no file yet, and wraps any other.
    pub fn locate(&self, error: Error) -> Error {
        let error = Error::new(error).in_file(&self.file);
        match self.line {
            Some(line) => error.at_line(line),
            None => error,
        }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.locate(Error::new(cause))
    }

    /// About how much a copy of it holds.
    pub fn bytes(&self) -> usize {
        let attributes = self.attributes.iter().map(|(key, value)| 8 + key.len() + value.len());
        8 + self.name.len()
            + self.text.len()
            + attributes.chain(self.children.iter().map(Self::bytes)).sum::<usize>()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    /// An attribute, or nothing.
    pub fn word(&self, name: &str) -> &str {
        self.attribute(name).unwrap_or("")
    }

    /// Its class, which all but one version of Tiled call its type.
    pub fn class(&self) -> &str {
        Some(self.word("class")).filter(|class| !class.is_empty()).unwrap_or(self.word("type"))
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            // Floats have names for values that are no numbers.
            let number =
                text.trim().parse().ok().filter(|_| text.trim().parse().is_ok_and(f64::is_finite));
            number.ok_or_else(|| {
                self.error(format!("`{name}` cannot be {text:?} in a <{}>", self.name))
            })
        };
        self.attribute(name).map(parse).transpose()
    }

    pub fn number<T: FromStr>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or(default))
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.optional(name)?
            .ok_or_else(|| self.error(format!("this <{}> has no `{name}`", self.name)))
    }

    /// Two numbers, such as an x and a y.
    pub fn pair<T: FromStr + Copy>(&self, [x, y]: [&str; 2], default: T) -> Result<[T; 2]> {
        Ok([self.number(x, default)?, self.number(y, default)?])
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.attribute(name).map_or(default, |value| !matches!(value, "0" | "false"))
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }
}
