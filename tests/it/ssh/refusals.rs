//! A visitor gets the game and nothing else.

use std::io::ErrorKind;
use std::net::TcpListener;

use russh::ChannelMsg;

use super::*;

#[test]
fn no_command_reaches_a_program_a_file_or_another_machine() {
    let server = Server::start("");
    let marker = server.home.path().join("ran").display().to_string();
    server.home.write("save.txt", include_str!("../../saves/version-1-finished.txt"));
    for command in [
        &format!("touch {marker}"),
        &format!("\"play --bot 'cmd:touch {marker}'\""),
        &format!("'play; touch {marker}'"),
        "arena hunter",
        "bot hunter",
        "odds",
        "serve",
        "resume save.txt",
        "replay save.txt",
        "review save.txt",
        "assist save.txt",
        "resume --port 0",
        "host --port 0",
        "host --bind 127.0.0.1",
        &format!("join {} 123456789", server.address),
        "\"play --name 'Ann\"",
        &format!("play --name {}", "x".repeat(3000)),
    ] {
        assert!(!failure(&mut server.once(ANN, "", command), 2).is_empty(), "{command}");
    }
    assert!(!fs::exists(marker).unwrap());

    let typed = format!("p cmd:true\njoin {} 123456789\nhost 7447\n", server.address);
    let told = output(server.once(ANN, "", "").write_stdin(typed));
    for refusal in ["is no opponent", "A join code is nine digits", "not one of the choices"] {
        assert!(told.contains(refusal), "{told}");
    }
}

#[test]
fn openssh_gets_no_forwarding_and_no_sftp() {
    let (server, listener) = (Server::start(""), TcpListener::bind("127.0.0.1:0").unwrap());
    let target = listener.local_addr().unwrap();
    for (flags, command, refusal) in [
        (format!("-W {target}"), "", "stdio forwarding failed"),
        (format!("-o ExitOnForwardFailure=yes -R 127.0.0.1:0:{target}"), "", "forwarding failed"),
        ("-s".into(), "sftp", "subsystem request failed"),
    ] {
        let said = complaint(&mut server.once(ANN, &flags, command));
        assert!(said.contains(refusal), "{flags}: {said}");
    }
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[tokio::test]
async fn russh_gets_no_agent_no_x11_no_variables_and_no_second_channel() {
    let server = Server::start("");
    let mut eve = Client::log_in(server.address, ANN).await;
    eve.channel.agent_forward(true).await.unwrap();
    eve.channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await.unwrap();
    eve.channel.set_env(true, "BATTLESHIP_HOME", "elsewhere").await.unwrap();
    for _ in 0..3 {
        assert!(matches!(eve.listen().await, Some(ChannelMsg::Failure)));
    }
    let socket = server.home.path().join("socket").display().to_string();
    assert!(eve.connection.channel_open_session().await.is_err());
    assert!(eve.connection.channel_open_direct_streamlocal(&socket).await.is_err());
    assert!(eve.connection.streamlocal_forward(&socket).await.is_err());
    eve.run("").await.expect("BATTLESHIP").await;

    let mut connection = client::connect(server.address).await.unwrap();
    assert!(!connection.authenticate_password("root", "root").await.unwrap().success());
}
