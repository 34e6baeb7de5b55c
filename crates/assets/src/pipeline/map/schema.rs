//! The type of each property, from all the values that it has.

use std::collections::BTreeMap;

use crate::map::catalog::{Properties, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    /// Every value so far was null.
    #[default]
    Unknown,
    Bool,
    Int,
    Fixed,
    Text,
    Color,
    Point,
    Object,
    Enum(String),
    List(Box<Field>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    pub of: Type,
    pub is_optional: bool,
}

impl Field {
    /// Widens it to hold `value` too. Text holds anything.
    fn add(&mut self, value: &Value) {
        let own = match value {
            Value::Null => return self.is_optional = true,
            Value::Bool(_) => Type::Bool,
            Value::Int(_) => Type::Int,
            Value::Fixed(_) => Type::Fixed,
            Value::Text(_) => Type::Text,
            Value::Color(_) => Type::Color,
            Value::Point(_) => Type::Point,
            Value::Object(_) => Type::Object,
            Value::Enum(name, _) => Type::Enum(name.clone()),
            Value::List(items) => {
                if !matches!(self.of, Type::List(_)) {
                    self.of =
                        Type::List(Box::new(Self { of: self.of.clone(), is_optional: false }));
                }
                return items.iter().for_each(|item| self.add_item(item));
            }
        };
        self.of = match (&self.of, own) {
            (Type::List(_), _) => return self.add_item(value),
            (Type::Int | Type::Fixed, Type::Fixed) | (Type::Fixed, Type::Int) => Type::Fixed,
            (had, own) if *had == Type::Unknown || *had == own => own,
            _ => Type::Text,
        };
    }

    fn add_item(&mut self, item: &Value) {
        if let Type::List(items) = &mut self.of {
            items.add(item);
        }
    }
}

/// The properties of a class of object, of the tiles, or of the levels.
#[derive(Default)]
pub struct Record {
    /// Each property, and how many of the owners have it.
    fields: BTreeMap<String, (Field, usize)>,
    owners: usize,
}

impl Record {
    pub fn add(&mut self, properties: &Properties) {
        self.owners += 1;
        for (name, value) in properties {
            let (field, count) = self.fields.entry(name.clone()).or_default();
            field.add(value);
            *count += 1;
        }
    }

    /// A property that some owners lack is optional, unless its type has a way to say "none".
    pub fn fields(&self) -> impl Iterator<Item = (&str, Field)> {
        self.fields.iter().map(|(name, (field, count))| {
            let has_none = matches!(field.of, Type::Bool | Type::Object | Type::List(_));
            let is_optional = !has_none && (field.is_optional || *count < self.owners);
            (&**name, Field { is_optional, ..field.clone() })
        })
    }
}
