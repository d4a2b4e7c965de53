//! The `dsh-auto-approval` command. It runs none of the calls that it is shown.

mod check;
mod doctor;
mod explain;
mod import;
mod records;
mod remove_preset;
mod settings_file;
mod trial;

use std::io::{self, BufRead, ErrorKind, Write};

use clap::Parser;

use crate::machine::Machine;

const NAME: &str = "dsh-auto-approval";

/// See what the Auto Approval tier for DeepSeek Harness decides, and why.
#[derive(Parser)]
#[command(name = NAME, bin_name = NAME, version)]
enum Command {
    /// Judge calls given as JSON Lines {id, tool, args} on standard input
    Check(trial::Options),
    /// Say in words what would become of one command
    Explain(explain::Options),
    /// Report on the addon, the sandbox runner and the settings
    Doctor(doctor::Options),
    /// Show the latest decisions
    Log(records::LogOptions),
    /// List the allow and deny lists, or remove entries
    Rules(records::RulesOptions),
    /// Print our settings for a dsh-approve-for-me section
    Import(import::Options),
    /// Take the Auto Approval preset out of DSH's saved settings, before removing the plugin
    RemovePreset(remove_preset::Options),
}

/// The three standard streams, which tests replace.
pub struct Streams<'a> {
    pub input: &'a mut dyn BufRead,
    pub output: &'a mut dyn Write,
    pub errors: &'a mut dyn Write,
}

/// Whether a command that ran to its end found something wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Clean,
    Faulty,
}

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Unusable(String),
    #[error(transparent)]
    Store(#[from] crate::store::StoreError),
    #[error(transparent)]
    Stream(#[from] io::Error),
}

/// Runs the command line, given without the program's name, and returns the exit code.
pub fn run(args: Vec<String>) -> i32 {
    let mut streams = Streams { input: &mut io::stdin().lock(), output: &mut io::stdout(), errors: &mut io::stderr() };
    match Machine::current() {
        Ok(machine) => run_on(machine, args, &mut streams),
        Err(missing) => fail(&Failure::Unusable(missing.to_string()), &mut streams),
    }
}

pub fn run_on(machine: Machine, args: Vec<String>, streams: &mut Streams) -> i32 {
    let ending = match Command::try_parse_from([NAME.to_owned()].into_iter().chain(args)) {
        Ok(Command::Check(options)) => check::run(&options, machine, streams),
        Ok(Command::Explain(options)) => explain::run(&options, machine, streams),
        Ok(Command::Doctor(options)) => doctor::run(&options, &machine, streams.output),
        Ok(Command::Log(options)) => records::log(options, &machine, streams),
        Ok(Command::Rules(options)) => records::rules(&options, &machine, streams),
        Ok(Command::Import(options)) => import::run(&options, &machine, streams),
        Ok(Command::RemovePreset(options)) => remove_preset::run(&options, &machine, streams.output),
        Err(usage) => {
            let _closed =
                write!(if usage.use_stderr() { &mut *streams.errors } else { &mut *streams.output }, "{usage}");
            return usage.exit_code();
        }
    };
    match ending {
        Ok(ending) => i32::from(ending == Ending::Faulty),
        // Whoever reads our output, such as `head`, has seen enough.
        Err(Failure::Stream(error)) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(failure) => fail(&failure, streams),
    }
}

fn fail(failure: &Failure, streams: &mut Streams) -> i32 {
    let _closed = writeln!(streams.errors, "{NAME}: {}", plain(failure));
    2
}

/// Text on one line, with nothing in it that could steer a terminal or reorder what it shows.
fn plain(text: impl ToString) -> String {
    crate::approver::visible(&text.to_string())
}

/// The name that a unit variant has in JSON.
fn name_of(value: impl serde::Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}
