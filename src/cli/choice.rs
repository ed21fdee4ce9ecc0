//! Arguments that are one of a few words.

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
