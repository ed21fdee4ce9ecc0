//! The server's own key, and the list of the keys that it admits.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{Algorithm, PrivateKey, PublicKey};

use crate::game::text;
use crate::store;
use crate::system::{entropy, shown, text_input};

/// Room for over ten thousand keys.
const MAX_FILE_BYTES: usize = 8 << 20;

const NO_KEY: &str = "expected a public key, all on one line, as in id_ed25519.pub";

/// A key's blob is the long word in base64. It starts with the length of the name of the key's
/// type. That is a small number in four bytes, so in base64 every blob starts like this.
const BLOB_START: &str = "AAAA";
/// A whole blob is longer than this, and hardly any other word is.
const LONG_WORD: usize = 60;

/// For each other kind of key file: the words that mark it, what it is, and the command that prints
/// the line to list instead.
const OTHER_FORMATS: [[&str; 3]; 5] = [
    ["PuTTY-User-Key-File", "a private PuTTY key", "puttygen -L FILE"],
    ["BEGIN SSH2 PUBLIC KEY", "an exported key", "ssh-keygen -i -f FILE"],
    ["BEGIN PUBLIC KEY", "an exported key", "ssh-keygen -i -m PKCS8 -f FILE"],
    ["BEGIN RSA PUBLIC KEY", "an exported key", "ssh-keygen -i -m PEM -f FILE"],
    ["PRIVATE KEY", "a private key", "ssh-keygen -y -f FILE"],
];

/// Reads an `authorized_keys` file. The error names the file and the line.
pub(super) fn read_list(file: &Path) -> Result<Vec<PublicKey>> {
    read_text(file).and_then(|text| parse_list(&text)).with_context(|| shown(file))
}

/// Reads the server's own key, or makes it if the file does not exist.
pub(super) fn host_key(file: &Path) -> Result<PrivateKey> {
    let key = if file.symlink_metadata().is_ok() { read_key(file) } else { make_key(file) };
    key.with_context(|| shown(file))
}

fn make_key(file: &Path) -> Result<PrivateKey> {
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&entropy::bytes()?));
    // A file made this way can be read by its owner alone.
    store::replace(file, &key.to_openssh(LineEnding::LF)?)?;
    Ok(key)
}

fn read_key(file: &Path) -> Result<PrivateKey> {
    #[cfg(unix)]
    ensure!(
        std::os::unix::fs::MetadataExt::mode(&file.metadata()?) & 0o077 == 0,
        "other users can read or change this host key; chmod 600 it, or if its file system has no \
         permissions, as FAT has none, set BATTLESHIP_HOME to a folder on one that has"
    );
    let key = PrivateKey::from_openssh(read_text(file)?).ok().filter(|key| !key.is_encrypted());
    key.context(
        "this is no private key without a passphrase; restore it, or delete it for a new one",
    )
}

fn parse_list(list: &str) -> Result<Vec<PublicKey>> {
    let mut keys = Vec::new();
    for (number, line) in (1..).zip(list.lines().map(text::clean)) {
        if !line.is_empty() && !line.starts_with('#') {
            keys.push(parse_entry(&line).with_context(|| format!("line {number}"))?);
        }
    }
    ensure!(!keys.is_empty(), "it lists no key, so nobody could play");
    Ok(keys)
}

/// Reads one line of the list. An option that only forbids what this server never allows can be
/// ignored. Ignoring any other, such as `from=`, could admit more than was meant.
fn parse_entry(line: &str) -> Result<PublicKey> {
    let is_blob = |word: &&str| word.starts_with(BLOB_START) && word.len() > LONG_WORD;
    let other_format = OTHER_FORMATS.into_iter().find(|[mark, ..]| line.contains(mark));
    match (line.split(' ').filter(is_blob).count(), other_format) {
        (0, Some([_, kind, command])) => bail!("this is {kind}; list what this prints: {command}"),
        (0, None) => bail!(NO_KEY),
        (1, _) => ensure!(!line.contains("-cert-v01@"), "this is a certificate; list its key"),
        _ => bail!("this line holds more than one key; give each a line of its own"),
    }
    let (first_word, rest) = text::first_word(line);
    let has_options = Algorithm::new(first_word).is_err() && !is_blob(&first_word);
    let is_harmless =
        |option: &&str| matches!(*option, "restrict" | "pty") || option.starts_with("no-");
    if has_options && let Some(option) = first_word.split(',').find(|option| !is_harmless(option)) {
        bail!("the option \"{}\" is not supported; remove it", text::excerpt(option));
    }
    let key = PublicKey::from_openssh(if has_options { rest } else { line });
    key.ok().context(NO_KEY)
}

fn read_text(file: &Path) -> Result<String> {
    Ok(text_input::read_text(File::open(file)?, MAX_FILE_BYTES)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_whole_or_not_at_all() {
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&[1; 32]));
        let line = key.public_key().to_openssh().unwrap();
        let list = format!("# Friends\n\n  {line}\tann at home\nrestrict,no-pty {line}");
        assert_eq!(parse_list(&list).unwrap().len(), 2);
        for (list, cause) in [
            (format!("{line}\nfrom=\"10.0.0.1\" {line}"), "line 2: the option \"from="),
            (format!("\n{}", &line[..30]), "line 2: expected a public key"),
            (line["ssh-ed25519 ".len()..].to_owned() + " ann", "line 1: expected a public key"),
            (format!("{line} ann@home{line}"), "line 1: this line holds more than one key"),
            (format!("{line}{line}"), "line 1: this line holds more than one key"),
            ("# Nobody".into(), "it lists no key"),
        ] {
            let error = format!("{:#}", parse_list(&list).unwrap_err());
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
