//! What only a misbehaving game or client can show. `tests/it/ssh` has the rest.

#[path = "../../tests/it/ssh/client.rs"]
mod client;

use std::future;
use std::io::Write;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::time;

use super::limits::Limits;
use super::listener::Server;
use super::*;
use crate::services::Machine;
use crate::services::queue::Queue;
use client::Client;

/// Does as its command says, in place of the game.
fn misbehave(visitor: Arc<Visitor>, command: &str, mut terminal: RemoteTerminal) -> Exit {
    let (machine, (stop, stopped)) = (visitor as Arc<dyn Machine>, mpsc::channel());
    machine.on_leaving(Box::new(move || stop.send(()).unwrap_or(())));
    match command {
        "panic" => panic!("on purpose"),
        "panic on a worker" => Queue::new(&machine, ()).run(|()| panic!("on purpose")),
        "shout" => while terminal.output.write_all(&[b'!'; 1 << 15]).is_ok() {},
        "ignore" => {}
        _ => {
            writeln!(terminal.output, "ready").unwrap();
            terminal.input.recv().unwrap();
            writeln!(terminal.output, "still here").unwrap();
            return Exit::default();
        }
    }
    stopped.recv().unwrap();
    Exit::default()
}

struct Running {
    address: SocketAddr,
    server: Arc<Server>,
    /// A visitor who does nothing wrong, and was there first.
    bystander: Client,
    _folder: TempDir,
}

impl Running {
    async fn start() -> Self {
        let (folder, long) = (TempDir::new().unwrap(), Duration::from_secs(600));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let limits = Limits {
            max_connections: 2,
            max_per_address: 2,
            max_logins: 2,
            login_time: long,
            idle_time: long,
            wait_time: long,
            stall_time: Duration::from_secs(1),
            max_games: 1,
            max_keys: 1,
        };
        let options =
            Options { bind: address.ip(), port: address.port(), public: None, keys: None, limits };
        let server = Arc::new(Server::open(options, folder.path(), misbehave).unwrap());
        tokio::spawn(listener::listen(Arc::clone(&server), listener, future::pending()));
        let mut bystander = Client::log_in(address, None).await.run("").await;
        bystander.expect("ready").await;
        Self { address, server, bystander, _folder: folder }
    }

    /// Waits until the other visitor's place is free, and checks that the bystander was not harmed.
    async fn recovers(mut self) {
        let place_is_free = async {
            while self.server.places.take(self.address.ip(), &self.server.limits).is_err() {
                time::sleep(Duration::from_millis(10)).await;
            }
        };
        time::timeout(Duration::from_secs(60), place_is_free).await.unwrap();
        self.bystander.send("x").await;
        self.bystander.expect("still here").await;
    }
}

#[tokio::test]
async fn a_panic_ends_only_its_own_connection() {
    for command in ["panic", "panic on a worker"] {
        let running = Running::start().await;
        let mut victim = Client::log_in(running.address, None).await.run(command).await;
        assert_eq!(victim.ends().await, "The game has crashed. Sorry.\n");
        assert_eq!(victim.status, Some(1));
        drop(victim);
        running.recovers().await;
    }
}

#[tokio::test]
async fn a_client_that_stops_reading_ends_only_its_own_connection() {
    let running = Running::start().await;
    let _deaf = Client::log_in(running.address, None).await.run("shout").await;
    running.recovers().await;
}

#[tokio::test]
async fn a_client_that_gets_too_far_ahead_of_its_game_is_cut_off() {
    let running = Running::start().await;
    let mut flooder = Client::log_in(running.address, None).await.run("ignore").await;
    for _ in 0..=limits::UNREAD_PIECES {
        flooder.send("x").await;
    }
    assert_eq!(flooder.ends().await, "");
    running.recovers().await;
}
