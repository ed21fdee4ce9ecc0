//! Arguments that are, or may be, one of a few words.

use std::ffi::OsStr;
use std::fmt::Display;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::game::{notation, text};

/// Reads one of some values by its displayed name, in any letter case, and lists the names in help
/// and completions. It spares the lower layers from knowing about clap.
#[derive(Clone)]
pub(super) struct Choice<T>(Vec<T>);

impl<T: Display + Clone> Choice<T> {
    pub(super) fn of(values: &[T]) -> Self {
        Self(values.to_vec())
    }

    fn names(&self) -> impl Iterator<Item = PossibleValue> {
        self.0.iter().map(|value| PossibleValue::new(value.to_string()))
    }
}

impl<T: Display + Clone + Send + Sync + 'static> TypedValueParser for Choice<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        let word = text::fold(&value.to_string_lossy());
        let name =
            PossibleValuesParser::new(self.names()).parse_ref(command, arg, word.as_ref())?;
        Ok(notation::choice(&self.0, &name).expect("clap accepts only the values' names"))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names()))
    }
}

/// Lists some values in help and completions, but leaves the reading to a parser that takes more.
#[derive(Clone)]
pub(super) struct OpenChoice<T, Parser>(Choice<T>, Parser);

impl<T: Display + Clone, Parser> OpenChoice<T, Parser> {
    pub(super) fn of(values: &[T], parser: Parser) -> Self {
        Self(Choice::of(values), parser)
    }
}

impl<T, Parser> TypedValueParser for OpenChoice<T, Parser>
where
    T: Display + Clone + Send + Sync + 'static,
    Parser: TypedValueParser,
{
    type Value = Parser::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        self.1.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}
