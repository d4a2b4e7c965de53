//! The store under several real processes: this test binary, started again to run one ignored test.

use std::collections::HashSet;
use std::env;
use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use dsh_auto_approval::store::{Key, List, LogQuery, Outcome, Problem, Store};

use super::{blank_store, look_up, permission, record};

const HOME: &str = "STORE_TEST_HOME";

fn child(test: &str, home: &Path, limits: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{limits} exec \"$@\""), "sh"]).arg(env::current_exe().unwrap());
    command.args(["--ignored", "--nocapture", "--exact", &format!("store::processes::{test}")]);
    command.env(HOME, home).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

#[test]
#[ignore = "a child process of the tests below"]
fn write_until_killed() {
    let Some(home) = env::var_os(HOME) else { return };
    // The pipe closes if the test dies, and this process must not outlive it.
    thread::spawn(|| std::process::exit(std::io::stdin().lines().count() as i32));
    let (store, pause) = (Store::new(home), env::var("PAUSE_MS").unwrap().parse().unwrap());
    println!("\nready");
    for number in 0.. {
        let command = format!("deploy {} {number}", std::process::id());
        store.log.append(record("s", Outcome::Person, &command));
        match store.lists.add(List::Deny, None, &permission(&command)) {
            Ok(_) => println!("stored {command}"),
            Err(error) if error.problem == Problem::Locked => {}
            Err(error) => println!("failed {error}"),
        }
        thread::sleep(Duration::from_millis(pause));
    }
}

struct Writer(Child, JoinHandle<Vec<String>>);

impl Writer {
    fn start(home: &Path, pause_ms: &str) -> Self {
        let mut process = child("write_until_killed", home, "").env("PAUSE_MS", pause_ms).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line == "ready"));
        Self(process, thread::spawn(|| lines.collect()))
    }

    /// Sends SIGKILL, and gives what the process had printed.
    fn kill(mut self) -> Vec<String> {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
        self.1.join().unwrap()
    }
}

#[test]
fn four_writers_of_which_one_is_killed_200_times_lose_no_acknowledged_rule() {
    let (home, store) = blank_store();
    let steady = [(); 3].map(|()| Writer::start(home.path(), "40"));
    let mut lines = Vec::new();
    for round in 0..200 {
        let victim = Writer::start(home.path(), "0");
        thread::sleep(Duration::from_micros(RandomState::new().hash_one(round) % 30_000));
        lines.extend(victim.kill());
    }
    assert!(!lines.is_empty(), "every kill came before the first write");
    for writer in steady {
        let printed = writer.kill();
        assert!(!printed.is_empty(), "a writer never got its turn");
        lines.extend(printed);
    }

    let kept: HashSet<_> = store.lists.entries().unwrap().into_iter().map(|entry| entry.key).collect();
    for line in lines {
        assert!(line.strip_prefix("stored ").is_some_and(|command| kept.contains(&Key::of(command))), "{line}");
    }
    let newest = &store.log.page(&LogQuery::default()).unwrap().records[0];
    assert_eq!(i64::from(store.log.counts(None).unwrap().person), newest.id);
}

#[test]
#[ignore = "a child process of the test below"]
fn write_without_space() {
    let Some(home) = env::var_os(HOME) else { return };
    let store = Store::new(home);
    store.log.append(record("s", Outcome::Person, "make"));
    store.lists.answer("/a", &permission("make"), List::Allow, 1).unwrap_err();
    assert!(look_up(&store, "/a", "ls").unwrap().is_some());
    assert_eq!(store.log.counts(None).unwrap().person, 1);
    println!("reported: {}", store.log.fault().unwrap());
}

#[test]
fn a_store_that_cannot_grow_still_answers_and_reports_it() {
    let (home, store) = blank_store();
    store.lists.add(List::Deny, None, &permission("ls")).unwrap();
    store.log.append(record("s", Outcome::Person, "ls"));
    drop(store);
    let output = child("write_without_space", home.path(), "trap '' XFSZ; ulimit -f 0;").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("reported: "), "{output:?}");
    assert_eq!(Store::new(home.path()).lists.entries().unwrap().len(), 1);
}
