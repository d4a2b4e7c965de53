use dsh_auto_approval::findings::{Cause, Finding, Kind, Language};
use dsh_auto_approval::store::Outcome::{Fenced, Person, Rejected};
use dsh_auto_approval::store::{Counts, Key, List, LogQuery, LoggedFinding, Store};

use super::{blank_store, file, files, look_up, permission, record};

fn calls(store: &Store, query: LogQuery) -> (Vec<String>, bool) {
    let page = store.log.page(&query).unwrap();
    (page.records.into_iter().map(|record| record.call).collect(), page.more)
}

#[test]
fn pages_run_newest_first_by_session_and_outcome() {
    let (_home, store) = blank_store();
    for (session, outcome, call) in
        [("s", Fenced, "a"), ("t", Fenced, "b"), ("s", Person, "c"), ("s", Fenced, "d"), ("t", Rejected, "e")]
    {
        store.log.append(record(session, outcome, call));
    }
    let expect = |query, expected: &str, more| {
        assert_eq!(calls(&store, query), (expected.chars().map(String::from).collect(), more));
    };
    let session = || LogQuery { session: Some("s".into()), ..LogQuery::default() };
    expect(LogQuery::default(), "edcba", false);
    expect(LogQuery { outcome: Some(Fenced), ..LogQuery::default() }, "dba", false);
    expect(LogQuery { outcome: Some(Fenced), ..session() }, "da", false);
    expect(LogQuery { limit: Some(2), ..session() }, "dc", true);
    expect(LogQuery { limit: Some(1), before: Some(3), ..session() }, "a", false);
    expect(LogQuery { after: Some(1), ..session() }, "dc", false);

    assert_eq!(store.log.record(3).unwrap().unwrap().call, "c");
    assert_eq!(store.log.record(6).unwrap(), None);
    assert_eq!(store.log.counts(Some("s")).unwrap(), Counts { fenced: 2, person: 1, ..Counts::default() });
    assert_eq!(store.log.counts(None).unwrap(), Counts { fenced: 3, person: 1, rejected: 1, ..Counts::default() });
}

#[test]
fn a_logged_finding_reads_as_the_finding_did() {
    let finding = Finding::of_call(Kind::Opaque, Cause::UnlistedProgram, "frobnicate");
    let logged = LoggedFinding::from(&finding);
    assert_eq!(logged.describe(Language::Zh), finding.describe(Language::Zh));
    assert_eq!(LoggedFinding { cause: "renamed".into(), ..logged }.describe(Language::En), "renamed: frobnicate");
}

#[test]
fn queued_records_are_written_when_the_store_is_dropped() {
    let (home, store) = blank_store();
    (0..300).for_each(|_| store.log.append(record("s", Fenced, "make")));
    drop(store);
    assert_eq!(Store::new(home.path()).log.counts(None).unwrap().fenced, 300);
}

#[test]
fn the_log_drops_its_oldest_records_to_stay_within_its_size() {
    const LIMIT: u64 = 256 << 10;
    let (home, _) = blank_store();
    for round in 0..30 {
        let store = Store::with_log_limit(home.path(), LIMIT);
        (0..50).for_each(|_| store.log.append(record("s", Fenced, &format!("make {round} {}", "x ".repeat(400)))));
    }
    assert!(file(&home, "log.db").metadata().unwrap().len() < LIMIT * 3 / 2);
    let store = Store::new(home.path());
    let kept = store.log.page(&LogQuery { limit: Some(1000), ..LogQuery::default() }).unwrap().records;
    assert!((50..400).contains(&kept.len()), "{} kept", kept.len());
    assert_eq!(kept[0].id, 1500);
    assert_eq!(store.log.counts(Some("s")).unwrap().fenced as usize, kept.len());
}

#[test]
fn reading_creates_and_changes_nothing() {
    let read_all = |store: &Store| {
        look_up(store, "/a", "ls").unwrap();
        store.lists.entries().unwrap();
        store.lists.streak("/a", &Key::of("ls")).unwrap();
        store.log.page(&LogQuery::default()).unwrap();
        store.log.counts(None).unwrap();
        assert_eq!(store.log.fault(), None);
    };
    let (home, store) = blank_store();
    read_all(&store);
    assert_eq!(store.lists.remove(1).unwrap(), None);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);

    store.lists.add(List::Allow, None, &permission("ls")).unwrap();
    store.log.append(record("s", Fenced, "ls"));
    drop(store);
    let folder_time = || file(&home, ".").metadata().unwrap().modified().unwrap();
    let before = (files(home.path()), folder_time());
    read_all(&Store::new(home.path()));
    assert!(before == (files(home.path()), folder_time()));
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_the_store() {
    use std::os::unix::fs::PermissionsExt;

    let (home, store) = blank_store();
    store.lists.add(List::Allow, None, &permission("ls")).unwrap();
    store.log.append(record("s", Fenced, "ls"));
    drop(store);
    let mode = |name| file(&home, name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([".", "lists.db", "log.db"].map(mode), [0o700, 0o600, 0o600]);
}
