//! The folders of `src` are layers, and imports point down them, never up.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 18] = [
    "cli", "server", "tui", "plain", "arena", "ui", "app", "machine", "store", "paper", "coach",
    "session", "io", "bot", "odds", "layout", "rng", "game",
];
const NOT_LAYERS: [&str; 3] = ["lib", "main", "testing"];

fn source(module: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn name(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The code in a file or a folder, less its comments and tests.
fn code(path: &Path) -> String {
    if ["tests", "snapshots"].contains(&name(path)) {
        return String::new();
    }
    if path.is_dir() {
        return entries(path).iter().map(|entry| code(entry)).collect();
    }
    let text = fs::read_to_string(path.with_extension("rs")).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.map(|line| format!("{line}\n")).collect()
}

/// Whether the code names this module of the crate, alone or in a braced list.
fn imports(code: &str, module: &str) -> bool {
    code.split("crate::").skip(1).any(|rest| {
        let statement = rest.split(';').next().unwrap();
        let mut words = statement.split(|c: char| !c.is_alphanumeric() && c != '_');
        if statement.starts_with('{') {
            words.any(|word| word == module)
        } else {
            words.next() == Some(module)
        }
    })
}

#[test]
fn everything_in_src_is_a_layer() {
    for entry in entries(&source("")) {
        assert!(LAYERS.contains(&name(&entry)) || NOT_LAYERS.contains(&name(&entry)), "{entry:?}");
    }
}

#[test]
fn imports_point_down() {
    assert!(imports(&code(&source("cli")), "tui"), "the test can see an import");
    for (depth, layer) in LAYERS.iter().enumerate() {
        let code = code(&source(layer));
        for above in &LAYERS[..depth] {
            assert!(!imports(&code, above), "{layer} imports {above}");
        }
    }
}

#[test]
fn nothing_below_the_io_layer_touches_the_world() {
    let world = "fs:: File thread:: Instant:: SystemTime TcpStream env:: process:: stdout";
    for layer in LAYERS
        .into_iter()
        .filter(|layer| ["ui", "app", "bot", "odds", "layout", "game"].contains(layer))
    {
        let drawing = (layer != "ui").then_some("ratatui");
        let randomness = (layer == "game").then_some("rand::");
        let code = code(&source(layer));
        for word in world.split(' ').chain(drawing).chain(randomness) {
            assert!(!code.contains(word), "{layer} uses {word}");
        }
    }
}
