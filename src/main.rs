//! The `battleship` command.

fn main() {}
