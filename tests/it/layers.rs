//! Imports point down the layers that `src/lib.rs` lists, never up.

use std::fs;
use std::path::{Path, PathBuf};

/// Each layer's name and modules, top first, as the comments in `src/lib.rs` group them.
fn layers() -> Vec<(&'static str, Vec<&'static str>)> {
    let layer = |block: &'static str| {
        let name = block.strip_prefix("// ")?.split([':', ',']).next()?;
        let modules = block.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
        Some((name, modules.collect()))
    };
    include_str!("../../src/lib.rs").split("\n\n").filter_map(layer).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => {
            Some(path.with_extension("rs")).into_iter().filter(|file| file.exists()).collect()
        }
    }
}

/// A module's code, less its comments and tests.
fn code(module: &str) -> String {
    let files = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
    assert!(!files.is_empty(), "{module} has no files");
    let without_tests =
        |text: String| text.split("#[cfg(test)]\nmod tests").next().unwrap().to_owned();
    let text: String =
        files.iter().map(|file| without_tests(fs::read_to_string(file).unwrap())).collect();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn imports(code: &str, module: &str) -> bool {
    code.split("crate::").skip(1).any(|path| {
        let mut words =
            path.split(';').next().unwrap().split(|c: char| !c.is_alphanumeric() && c != '_');
        if path.starts_with('{') {
            words.any(|word| word == module)
        } else {
            words.next() == Some(module)
        }
    })
}

#[test]
fn imports_point_down() {
    let layers = layers();
    assert_eq!(layers.len(), 7);
    assert!(imports(&code("cli"), "tui") && imports(&code("cli"), "plain"));
    for (depth, (name, modules)) in layers.iter().enumerate() {
        let forbidden = &layers[..depth + usize::from(*name == "Front ends")];
        for module in modules {
            let code = code(module);
            for other in
                forbidden.iter().flat_map(|(_, modules)| modules).filter(|other| *other != module)
            {
                assert!(!imports(&code, other), "{module} imports {other}");
            }
        }
    }
}

#[test]
fn nothing_below_the_io_layer_touches_the_world() {
    let world = [
        "fs::",
        "File",
        "thread::",
        "Instant::",
        "SystemTime",
        "TcpStream",
        "env::",
        "process::",
        "stdout",
    ];
    for (name, modules) in layers().into_iter().skip_while(|(name, _)| *name != "View") {
        let toolkit = if name == "View" { None } else { Some("ratatui") };
        let dice = if name == "Core" { Some("rand::") } else { None };
        for module in modules {
            let code = code(module);
            for word in world.into_iter().chain(toolkit).chain(dice) {
                assert!(!code.contains(word), "{module} uses {word}");
            }
        }
    }
}
