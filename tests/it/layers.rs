//! The shape of `src`: imports between folders point down, and only some files touch the world.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const LAYERS: [&str; 20] = [
    "cli",
    "server",
    "tui",
    "plain",
    "arena",
    "ui",
    "app",
    "services",
    "store",
    "paper",
    "coach",
    "session",
    "network",
    "outside_bot",
    "system",
    "bot",
    "odds",
    "layout",
    "rng",
    "game",
];
const NOT_LAYERS: [&str; 3] = ["lib", "main", "testing"];

/// Only what lies under these paths may use a file, a socket, a process, a thread or a clock.
const MAY_DO_IO: [&str; 11] = [
    "main",
    "cli",
    "server",
    "tui",
    "plain",
    "arena",
    "services",
    "store",
    "system",
    "network/tcp",
    "outside_bot/process",
];
const WORLD: &str =
    "fs:: File:: thread:: Instant:: SystemTime TcpStream env:: std::process stdout now()";

/// A file of the crate, less its comments, its tests and what it only passes on.
struct Module {
    /// Such as `game/rules`, or `game` for `game/mod.rs`.
    path: String,
    code: String,
}

fn modules() -> Vec<Module> {
    fn gather(file: &Path, path: &str, found: &mut Vec<Module>) {
        if path.ends_with("tests") || path.ends_with("snapshots") {
            return;
        }
        if file.is_file() {
            let code = code(&fs::read_to_string(file).unwrap());
            return found.push(Module { path: path.trim_end_matches("/mod").into(), code });
        }
        for entry in fs::read_dir(file).unwrap().map(|entry| entry.unwrap().path()) {
            let inner = format!("{path}/{}", entry.file_stem().unwrap().display());
            gather(&entry, inner.trim_start_matches('/'), found);
        }
    }
    let mut found = Vec::new();
    gather(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut found);
    found
}

fn code(text: &str) -> String {
    let before_tests = text.split("#[cfg(test)]\nmod tests").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    let uncommented: String = lines.map(|line| format!("{line}\n")).collect();
    let is_passed_on = |statement: &&str| {
        let first_words: Vec<&str> = words(statement).take(3).collect();
        matches!(first_words[..], ["pub", "use", ..] | ["pub", _, "use"])
    };
    uncommented.split_inclusive(';').filter(|statement| !is_passed_on(statement)).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Module {
    fn layer(&self) -> &str {
        self.path.split('/').next().unwrap()
    }

    /// Every word of the paths that start with `start`.
    fn imported_from(&self, start: &str) -> BTreeSet<&str> {
        let statements = self.code.split(&format!("use {start}")).skip(1).collect::<Vec<_>>();
        statements.into_iter().flat_map(|rest| words(rest.split(';').next().unwrap())).collect()
    }
}

#[test]
fn imports_point_down() {
    let imports = |module: &Module, layer: &str| {
        let braced = module.imported_from("crate::{");
        braced.contains(layer)
            || words(&module.code.replace("crate::", "crate__"))
                .any(|word| word == format!("crate__{layer}"))
    };
    let modules = modules();
    assert!(modules.iter().any(|module| imports(module, "tui")), "the test can see an import");
    for module in modules.iter().filter(|module| !NOT_LAYERS.contains(&module.layer())) {
        let depth = LAYERS.iter().position(|&layer| layer == module.layer()).expect(&module.path);
        for above in &LAYERS[..depth] {
            assert!(!imports(module, above), "{} imports {above}", module.path);
        }
    }
}

#[test]
fn only_the_files_named_touch_the_world() {
    let mut faults = Vec::new();
    for module in modules() {
        let may_do_io = MAY_DO_IO.iter().any(|path| Path::new(&module.path).starts_with(path));
        let may_draw = ["server", "tui", "ui"].contains(&module.layer());
        let mut forbidden = Vec::from_iter(WORLD.split(' ').filter(|_| !may_do_io));
        forbidden.extend((!may_draw).then_some("ratatui"));
        forbidden.extend((module.layer() == "game").then_some("rand::"));
        forbidden.retain(|word| module.code.contains(word));
        faults.extend(forbidden.iter().map(|word| format!("{} uses {word}", module.path)));
    }
    assert_eq!(faults, [""; 0]);
}
