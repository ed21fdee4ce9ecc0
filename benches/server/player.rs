//! A visitor with an 80x24 window, who reads it as a terminal would.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use russh::ChannelMsg;

use crate::client::Client;

pub(crate) struct Player {
    client: Client,
    terminal: vt100::Parser,
}

impl Player {
    pub(crate) async fn arrive(
        server: SocketAddr,
        key: Option<u16>,
        command: &str,
    ) -> Result<Self> {
        let client = Client::try_log_in(server, key).await?;
        client.channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await?;
        client.channel.exec(false, command).await?;
        Ok(Self { client, terminal: vt100::Parser::default() })
    }

    pub(crate) async fn press(&self, keys: &str) -> Result<()> {
        Ok(self.client.channel.data_bytes(keys.to_owned()).await?)
    }

    /// Takes the next frame. It fails once the server has hung up.
    pub(crate) async fn watch(&mut self) -> Result<()> {
        loop {
            if let ChannelMsg::Data { data } =
                self.client.channel.wait().await.context("hung up")?
            {
                self.terminal.process(&data);
                return Ok(());
            }
        }
    }

    pub(crate) async fn wait_for(&mut self, words: &str) -> Result<()> {
        while !self.text().contains(words) {
            self.watch().await?;
        }
        Ok(())
    }

    pub(crate) fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    /// Every frame of a battle ends by moving the terminal's cursor to the crosshair.
    pub(crate) fn crosshair(&self) -> (u16, u16) {
        self.terminal.screen().cursor_position()
    }
}
