//! Logging in with keys, and the list of those that are admitted.

use super::*;

fn ssh_keygen(home: &Home, arguments: &str) -> String {
    let mut keygen = assert_cmd::Command::new("ssh-keygen");
    output(keygen.args(shlex::split(arguments).unwrap()).current_dir(home.path()))
}

fn admitting_ann() -> Server {
    let home = Home::new();
    home.write("friends", client::key(ANN.unwrap()).public_key().to_openssh().unwrap());
    Server::start_in(home, "--keys friends")
}

#[test]
fn with_a_list_of_keys_nobody_else_is_admitted_and_the_log_says_why() {
    let mut server = admitting_ann();
    assert!(output(&mut server.once(ANN, "", "")).contains("BATTLESHIP"));
    for (who, flags, logged) in [
        (BOB, "", "is not listed (1 key tried)"),
        (GUEST, "", "it offered no key"),
        (GUEST, "-l guest", "it offered no key"),
    ] {
        let said = complaint(&mut server.once(who, flags, ""));
        assert!(said.contains("Permission denied (publickey)"), "{said}");
        assert!(server.process.expect("refused: ").ends_with(logged));
    }
}

#[tokio::test]
async fn a_method_that_was_not_offered_gets_nobody_past_the_list() {
    use russh::client::KeyboardInteractiveAuthResponse::Failure;

    let server = admitting_ann();
    let mut connection = client::connect(server.address).await.unwrap();
    let answer = connection.authenticate_keyboard_interactive_start("guest", None).await;
    assert!(matches!(answer, Ok(Failure { .. })));
}

#[test]
fn every_key_is_tried_up_to_the_limit() {
    let mut server = admitting_ann();
    let strangers = |count| (100..).take(count).map(|key| server.identity(key) + " ").collect();
    let [within, beyond]: [String; 2] = [63, 64].map(strangers);
    assert!(output(&mut server.once(ANN, &within, "")).contains("BATTLESHIP"));
    assert!(complaint(&mut server.once(ANN, &beyond, "")).contains("Too many"));
    assert!(server.process.expect("refused: ").ends_with("(64 keys tried, the limit)"));
}

#[test]
fn a_client_that_signs_only_with_sha1_is_told_so() {
    let server = Server::start("");
    ssh_keygen(&server.home, "-q -t rsa -b 2048 -N '' -f rsa");
    let key = format!("-i '{}'", server.home.path().join("rsa").display());
    let sha1 = format!("{key} -o PubkeyAcceptedAlgorithms=ssh-rsa");
    assert!(output(&mut server.once(GUEST, &key, "help")).contains("This server keeps"));
    let told = output(&mut server.once(GUEST, &sha1, ""));
    assert!(told.starts_with("You are a guest: nothing is kept. Your ssh signs with SHA-1"));

    let mut server = Server::start_in(server.stop(), "--keys rsa.pub");
    let said = complaint(&mut server.once(GUEST, &format!("{sha1} -o LogLevel=info"), ""));
    assert!(said.contains("Your ssh signs with SHA-1"), "{said}");
    assert!(server.process.expect("refused: ").ends_with("signs with SHA-1"));
}

#[test]
fn a_key_in_another_form_is_named_with_a_command_that_converts_it() {
    let home = Home::new();
    ssh_keygen(&home, "-q -t ecdsa -N '' -f private");
    home.write("exported", ssh_keygen(&home, "-e -f private"));
    home.write("pkcs8", ssh_keygen(&home, "-e -m PKCS8 -f private"));
    let public = ssh_keygen(&home, "-y -f private");
    let cause = |file: &str| failure(&mut home.battleship(&format!("{SERVE} --keys {file}")), 1);
    for (file, kind) in [("private", "a private"), ("exported", "exported"), ("pkcs8", "exported")]
    {
        let cause = cause(file);
        let (named, arguments) = cause.split_once("ssh-keygen ").unwrap();
        assert!(named.contains(kind), "{cause}");
        let converted = ssh_keygen(&home, &arguments.replace("FILE", file));
        assert!(public.starts_with(converted.trim()), "{converted}");
    }
    home.write("putty", "PuTTY-User-Key-File-3: ssh-ed25519\r\nEncryption: none\r\n");
    assert!(cause("putty").ends_with("PuTTY key; list what this prints: puttygen -L FILE"));
    home.write("two", format!("{} {public}", public.trim()));
    assert!(cause("two").contains("line 1: this line holds more than one key"));
}
