//! What a bot has been told about the sea it fires at.

use super::{Order, ProtocolError};
use crate::game::{Chart, Square, Turn};

#[derive(Debug, Default)]
pub(crate) struct Briefing {
    chart: Option<Chart>,
    volley: Vec<Square>,
}

impl Briefing {
    pub(crate) fn note(&mut self, order: &Order) -> Result<(), ProtocolError> {
        match order {
            Order::Game(rules) => {
                *self = Self { chart: Some(Chart::new(rules)), volley: Vec::new() }
            }
            Order::Result(report) => {
                self.chart.as_mut().ok_or(ProtocolError::NoGame)?.record(report.clone())?;
                self.volley.clear();
            }
            Order::Over { .. } => *self = Self::default(),
            Order::Place | Order::Fire | Order::Incoming(_) => {}
        }
        Ok(())
    }

    /// Takes the bot's answer to [`Order::Fire`], if it is legal.
    pub(crate) fn note_shot(&mut self, square: Square) -> Result<(), ProtocolError> {
        let chart = self.chart()?;
        chart.check_target(square)?;
        if self.volley.contains(&square) {
            return Err(ProtocolError::Repeated(square));
        }
        if chart.rules().turn() == Turn::Volley {
            self.volley.push(square);
        }
        Ok(())
    }

    pub(crate) fn chart(&self) -> Result<&Chart, ProtocolError> {
        self.chart.as_ref().ok_or(ProtocolError::NoGame)
    }

    /// Its shots in this volley, which have no results yet.
    pub(crate) fn volley(&self) -> &[Square] {
        &self.volley
    }
}
