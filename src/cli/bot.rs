//! `battleship bot`: a built-in bot at the far end of the protocol.

use std::io::{self, Write};

use anyhow::Context;
use strum::VariantArray;

use super::choice::Choice;
use super::seed_flag::SeedFlag;
use crate::bot::{Dossier, Level};
use crate::outside_bot::{self, Answer, Engine, OrderReader, ProtocolError};
use crate::system::text_input::{self, BadLine};

#[derive(Debug, clap::Args)]
pub(super) struct BotArgs {
    /// How well to play
    #[arg(value_parser = Choice::of(Level::VARIANTS))]
    level: Level,
    #[command(flatten)]
    seed: SeedFlag,
}

pub(super) fn run(args: &BotArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let mut engine = Engine::new(args.level, args.seed.or_fresh()?, Dossier::default());
    let mut reader = OrderReader::default();
    let input = &mut io::stdin().lock();
    for number in 1_u64.. {
        match text_input::read_line(input, outside_bot::MAX_LINE_BYTES)? {
            None => break,
            // No order looks like these, and a bot ignores what it does not know.
            Some(Err(BadLine::TooLong(_))) => text_input::skip_line(input)?,
            Some(Err(BadLine::NotUtf8)) => {}
            Some(Ok(line)) if outside_bot::is_greeting(&line) => {
                writeln!(out, "{}", outside_bot::ready(args.level.title()))?;
            }
            Some(Ok(line)) => {
                let answer = answer(&line, &mut reader, &mut engine);
                if let Some(answer) = answer.with_context(|| format!("line {number}"))? {
                    writeln!(out, "{answer}")?;
                }
            }
        }
        out.flush()?;
    }
    Ok(())
}

fn answer(
    line: &str,
    reader: &mut OrderReader,
    engine: &mut Engine,
) -> Result<Option<Answer>, ProtocolError> {
    reader.hear(line)?.iter().try_fold(None, |_, order| engine.obey(order))
}
