//! Prints a product manual. Deliberately vulnerable: an example only.
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

fn manual(name: &str) -> Option<String> {
    fs::read_to_string(Path::new("manuals").join(name)).ok()
}

fn main() -> ExitCode {
    match env::args().nth(1).and_then(|name| manual(&name)) {
        Some(text) => {
            print!("{text}");
            ExitCode::SUCCESS
        }
        None => ExitCode::FAILURE,
    }
}
