//! `doctor`: whether the plugin can do its work on this machine, and if not, why.

use std::io::Write;
use std::process::{Command, Stdio};

use super::records::local_time;
use super::{Ending, Failure, plain, settings_file};
use crate::fence::{self, LastTest, NoFence, Runner, SelfTest};
use crate::findings::{AreaState, Language, Scene};
use crate::machine::Machine;
use crate::paths::Platform;
use crate::settings::{Mode, SECTION, Settings};
use crate::store::Store;

const BUBBLEWRAP: &str =
    "bwrap --ro-bind / / --dev /dev --unshare-pid --proc /proc --die-with-parent --tmpfs /tmp --bind";

pub type Options = settings_file::Options;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Good,
    /// The plugin works, but asks more than it could.
    Note,
    Fault,
}

type Line = (Mark, String);

pub fn run(options: &Options, machine: &Machine, output: &mut dyn Write) -> Result<Ending, Failure> {
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let addon = format!("version {version} loads on {system}-{}", std::env::consts::ARCH);
    let sections = [
        ("Addon", vec![(Mark::Good, addon)]),
        ("Sandbox runner", runner(machine)),
        ("Settings", settings(options, machine)),
        ("Lists and log", store(machine)),
    ];
    let mut ending = Ending::Clean;
    for (title, lines) in sections {
        writeln!(output, "{title}")?;
        for (mark, text) in lines {
            let word = match mark {
                Mark::Good => "ok",
                Mark::Note => "note",
                Mark::Fault => "FAULT",
            };
            writeln!(output, "  {word:5}  {}", plain(text))?;
            if mark == Mark::Fault {
                ending = Ending::Faulty;
            }
        }
    }
    Ok(ending)
}

/// Only a running DSH knows which runner it uses, so its latest result stands beside a test of our own.
fn runner(machine: &Machine) -> Vec<Line> {
    let report = |place: String, outcome: Result<Runner, String>| match outcome {
        Ok(runner) => (Mark::Good, format!("{place}: the fence passed its self-test under {runner}")),
        Err(why) => (Mark::Note, format!("{place}: no fence, because {why}")),
    };
    let here = report("here and now".to_owned(), self_test(machine).map_err(|why| why.to_string()));
    let in_dsh = LastTest::load(&machine.dsh_home).map_or_else(
        || (Mark::Note, "DSH has not run the self-test yet; on Linux it uses Landlock if bubblewrap fails".to_owned()),
        |last| report(format!("in DSH at {}", local_time(last.time)), last.outcome),
    );
    if machine.platform == Platform::Windows { vec![here] } else { vec![here, in_dsh] }
}

/// Confines the test as DSH would with the platform's first choice of runner.
fn self_test(machine: &Machine) -> Result<Runner, NoFence> {
    let mut test = SelfTest::prepare(machine.dsh_home.as_str())?;
    let workspace = test.workspace();
    let profile = format!("(version 1) (allow default) (deny file-write*) (allow file-write* (subpath {workspace:?}))");
    let profile = profile + " (allow file-write* (literal \"/dev/null\"))";
    let runner = match machine.platform {
        Platform::MacOs => vec!["sandbox-exec", "-p", &profile],
        _ => BUBBLEWRAP.split(' ').chain([workspace, workspace]).collect(),
    };
    let confined: Vec<String> = runner.into_iter().chain(["--"]).map(String::from).chain(test.command()).collect();
    let argv = test.widen(&confined)?;
    let (program, arguments) = argv.split_first().ok_or_else(|| NoFence::UnknownRunner(String::new()))?;
    let mut command = Command::new(program);
    command.args(arguments).env("PATH", machine.variable("PATH").unwrap_or_default()).stdin(Stdio::null());
    let run = command.output().map_err(|error| NoFence::NoRunner(format!("{program}: {error}")))?;
    test.judge(&String::from_utf8_lossy(&run.stderr))
}

fn settings(options: &Options, machine: &Machine) -> Vec<Line> {
    let found = match options.load(SECTION, machine) {
        Ok(found) => found,
        Err(failure) => return vec![(Mark::Fault, failure.to_string())],
    };
    let mut lines: Vec<Line> =
        found.files.iter().map(|file| (Mark::Good, format!("read {}", file.display()))).collect();
    if lines.is_empty() {
        lines.push((Mark::Note, format!("{}, so the defaults apply", options.lacks(SECTION, machine))));
    }
    let (settings, faults) =
        Settings::read(&found.section, machine.home.as_str(), machine.platform == Platform::Windows);
    lines.extend(faults.iter().map(|fault| (Mark::Fault, fault.to_string())));
    lines.push(match settings.mode {
        Mode::Off => (Mark::Note, "mode is off, so nothing is approved".to_owned()),
        Mode::Gated => (Mark::Good, "mode is gated: it applies after /permission auto-approval".to_owned()),
        Mode::Global => (Mark::Good, "mode is global: it applies in every tier".to_owned()),
    });
    if !settings.fence {
        lines.push((Mark::Note, "fence is false, so builds and scripts ask".to_owned()));
    }
    lines.extend(areas(&settings, machine));
    lines
}

fn areas(settings: &Settings, machine: &Machine) -> Vec<Line> {
    let scene = Scene::of_areas(machine, &settings.trusted_areas);
    let mut lines: Vec<Line> = (scene.judged_areas().iter())
        .map(|area| match area.state.describe(Language::En) {
            None => (Mark::Good, format!("trusted area {}", area.configured)),
            Some(limit) if area.state == AreaState::Missing => {
                (Mark::Note, format!("trusted area {}: It does not exist. {limit}", area.configured))
            }
            Some(limit) => (Mark::Note, format!("trusted area {}: {limit}", area.configured)),
        })
        .collect();
    if lines.is_empty() {
        lines.push((Mark::Note, "trustedAreas is empty, so every write outside the workspace asks".to_owned()));
    }
    let trusted: Vec<_> = scene.fenceable_areas().collect();
    let caches =
        fence::caches_found(machine).into_iter().filter(|cache| !trusted.iter().any(|area| cache.path.is_under(area)));
    lines.extend(caches.map(|cache| (Mark::Note, format!("{}'s cache is not trusted: {}", cache.tool, cache.path))));
    lines
}

fn store(machine: &Machine) -> Vec<Line> {
    let store = Store::new(machine.dsh_home.to_string());
    let lists = match store.lists.entries() {
        Ok(entries) => (Mark::Good, format!("entries on the allow and deny lists: {}", entries.len())),
        Err(error) => (Mark::Fault, format!("{error}. Nothing is approved until this is fixed.")),
    };
    let log = store.log.fault().map(|error| (Mark::Fault, format!("{error}. Decisions are not being logged.")));
    [lists].into_iter().chain(log).collect()
}
