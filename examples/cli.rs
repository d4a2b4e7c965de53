//! The command line without Node: `cargo run --example cli -- explain -- npm test`.

fn main() {
    std::process::exit(dsh_auto_approval::cli::run(std::env::args().skip(1).collect()));
}
