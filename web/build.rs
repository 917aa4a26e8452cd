//! Embedding notices a changed file by itself, but not a new one.

fn main() {
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=public");
    } else {
        println!("cargo::rerun-if-changed=build.rs");
    }
}
