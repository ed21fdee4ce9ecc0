//! `battleship serve`, the game over SSH, and `battleship standings`, the table of its players.

#[cfg(feature = "ssh")]
mod commands;

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;

use crate::network::Address;
use crate::services::{Machine, OwnMachine};
use crate::store::{Standings, Store};

const DEFAULT_PORT: u16 = 2222;
/// For any of the limits.
const LARGEST_LIMIT: u64 = 1_000_000;

#[derive(Debug, clap::Args)]
pub(super) struct ServeArgs {
    /// Listen on this IP address only
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::UNSPECIFIED.into())]
    bind: IpAddr,
    /// The port to listen on, or 0 for any
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Admit only the keys in this authorized_keys file, and no guests
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// The name and port that players are told to use, as behind a router
    #[arg(long, value_name = "HOST:PORT", value_parser = address_with_port)]
    public: Option<Address>,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = limit())]
    max_connections: usize,
    /// Connections from one address
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = limit())]
    max_per_address: usize,
    /// Connections that are still logging in; the oldest is cut off
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = limit())]
    max_logins: usize,
    /// The time allowed for logging in
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = limit())]
    login_seconds: usize,
    /// The time that a player may go without typing
    #[arg(long, value_name = "N", default_value_t = 1800, value_parser = limit())]
    idle_seconds: usize,
    /// The same, while it is a friend that they are waiting for
    #[arg(long, value_name = "N", default_value_t = 7200, value_parser = limit())]
    wait_seconds: usize,
    /// Games kept for one key; further ones are played unsaved
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = limit())]
    max_games: usize,
    /// Keys that anything is kept for; further ones play as guests
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = limit())]
    max_keys: usize,
}

#[cfg(feature = "ssh")]
pub(super) fn run(ServeArgs { bind, port, keys, public, limits }: ServeArgs) -> Result<()> {
    use std::time::Duration;

    use crate::server::{self, Limits, Options};

    let limits = Limits {
        connections: limits.max_connections,
        per_address: limits.max_per_address,
        logins: limits.max_logins,
        login_time: Duration::from_secs(limits.login_seconds as u64),
        idle_time: Duration::from_secs(limits.idle_seconds as u64),
        wait_time: Duration::from_secs(limits.wait_seconds as u64),
        stall_time: Duration::from_secs(15),
        games: limits.max_games,
        keys: limits.max_keys,
    };
    let options = Options { public, folder: folder()?, keys, limits };
    server::serve((bind, port).into(), options, commands::play)
}

#[cfg(not(feature = "ssh"))]
pub(super) fn run(_: ServeArgs) -> Result<()> {
    anyhow::bail!(
        "this build has no server; use a release binary, or build one with: \
         cargo install --locked --path . --features ssh"
    )
}

#[derive(Debug, clap::Args)]
pub(super) struct StandingsArgs {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl StandingsArgs {
    /// For the operator, who is also told of any file that could not be read.
    pub(super) fn run(&self, out: &mut impl Write, errors: &mut impl Write) -> Result<()> {
        let standings = Standings::read(&folder()?.join("players"), OwnMachine.today())?;
        standings.complaints.iter().for_each(|complaint| super::warn(errors, complaint));
        self.print(&standings, out)
    }

    fn print(&self, standings: &Standings, out: &mut impl Write) -> Result<()> {
        match self.json {
            true => writeln!(out, "{}", serde_json::to_string_pretty(standings)?)?,
            false => write!(out, "{standings}")?,
        }
        Ok(())
    }
}

fn folder() -> Result<PathBuf> {
    let games = Store::locate().games.context("there is no home folder; set BATTLESHIP_HOME")?;
    Ok(games.with_file_name("server"))
}

fn limit() -> RangedU64ValueParser<usize> {
    (1..=LARGEST_LIMIT).into()
}

/// An address without a port would get that of `battleship host`.
fn address_with_port(typed: &str) -> Result<Address, String> {
    let has_port = |address: &Address| typed.ends_with(&format!(":{}", address.port));
    typed.parse().ok().filter(has_port).ok_or(format!("it looks like example.org:{DEFAULT_PORT}"))
}
