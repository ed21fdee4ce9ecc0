//! `battleship bot`: a built-in bot that speaks the bot protocol on standard input and output, as
//! an outside bot does.

use std::io::{self, Write};

use anyhow::Context;
use strum::VariantArray;

use super::flags::{SeedFlag, choice};
use crate::bot::{Dossier, Level};
use crate::outside_bot::{self, Engine, OrderReader};
use crate::system::text_input::{self, BadLine};

#[derive(Debug, clap::Args)]
pub(super) struct BotArgs {
    /// The level to play at
    #[arg(value_parser = choice(Level::VARIANTS))]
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
            // No order is this long or anything but text, and a bot ignores lines that it does not
            // know.
            Some(Err(BadLine::TooLong(_))) => text_input::skip_line(input)?,
            Some(Err(BadLine::NotUtf8)) => {}
            Some(Ok(line)) if outside_bot::is_greeting(&line) => {
                writeln!(out, "ready {}", args.level.title())?;
            }
            Some(Ok(line)) => {
                let answer = reader
                    .hear(&line)
                    .and_then(|orders| orders.iter().try_fold(None, |_, order| engine.obey(order)));
                if let Some(answer) = answer.with_context(|| format!("line {number}"))? {
                    writeln!(out, "{answer}")?;
                }
            }
        }
        out.flush()?;
    }
    Ok(())
}
