use std::fs;
use std::path::Path;

use dsh_auto_approval::store::{
    Counts, Decider, Key, List, LogQuery, LoggedFinding, Outcome, Parts, Problem, Record, Source, Store, Streak,
};
use rusqlite::Connection;
use tempfile::TempDir;

use super::{blank_store, file, files, look_up, permission, record};

/// A home that holds the store which the first release wrote.
fn format_1() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("auto-approval")).unwrap();
    for name in ["lists.db", "log.db"] {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/store-format-1").join(name);
        fs::copy(fixture, file(&home, name)).unwrap();
    }
    home
}

fn fixture_record() -> Record {
    Record {
        session: "session-1".into(),
        call_id: "call-1".into(),
        project: "/home/user/app".into(),
        tool: "bash".into(),
        call: "git push origin main".into(),
        content_chars: Some(12),
        workdir: Some("/home/user/app/web".into()),
        mode: Some("danger-full-access".into()),
        outcome: Outcome::Rejected,
        decider: Decider::DenyList,
        reason: Some("on the deny list".into()),
        review: Some("not requested".into()),
        findings: vec![LoggedFinding {
            kind: "publish".into(),
            cause: "program".into(),
            subject: "git push".into(),
            path: Some("/home/user/app".into()),
        }],
        fence_roots: vec!["/home/user/lib".into()],
        permission: Some(permission("git push origin main")),
        micros: 17,
        ..Record::default()
    }
}

#[test]
fn a_store_of_format_1_opens_whole() {
    let home = format_1();
    let store = Store::new(home.path());
    let entries = store.lists.entries().unwrap();
    assert_eq!(
        Vec::from_iter(entries.iter().map(|it| (it.list, it.project.as_deref(), it.summary.as_str(), it.source))),
        [
            (List::Allow, Some("/home/user/app"), "docker restart web", Source::Learned),
            (List::Deny, None, "git push origin main", Source::Written),
        ]
    );
    for entry in entries {
        assert_eq!(look_up(&store, "/home/user/app", &entry.summary).unwrap(), Some(entry));
    }
    let longer = || Parts::of(["git push origin main".to_owned(), "make".to_owned()]);
    assert_eq!(store.lists.look_up_call("/a", None, longer).unwrap().unwrap().list, List::Deny);
    let streak = store.lists.streak("/home/user/app", &Key::of("npm publish")).unwrap();
    assert_eq!(streak, Some(Streak { answer: List::Deny, length: 2 }));

    let first = store.log.record(1).unwrap().unwrap();
    assert!(first.time > 1_700_000_000_000);
    assert_eq!(first, Record { id: 1, time: first.time, ..fixture_record() });
    store.log.append(record("session-2", Outcome::Fenced, "make"));
    assert_eq!(store.log.page(&LogQuery::default()).unwrap().records.len(), 8);
    let counts = Counts { automatic: 1, fenced: 2, rule: 1, reviewer: 1, person: 1, rejected: 1, unanswered: 1 };
    assert_eq!(store.log.counts(None).unwrap(), counts);
}

#[test]
fn a_damaged_or_newer_store_is_reported_and_left_untouched() {
    fn sql(path: &Path, statement: &str) {
        Connection::open(path).unwrap().execute_batch(statement).unwrap();
    }
    fn rewrite(path: &Path, change: fn(&mut Vec<u8>)) {
        let mut bytes = fs::read(path).unwrap();
        change(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
    type Harm = fn(&Path);
    let harms: [(Harm, &str); 6] = [
        (|path| sql(path, "PRAGMA user_version = 2"), "has format 2, which is newer"),
        (|path| sql(path, "PRAGMA application_id = 7"), "is damaged"),
        (|path| fs::write(path, "rules: []\n".repeat(200)).unwrap(), "is damaged"),
        (|path| rewrite(path, |bytes| bytes.truncate(1)), "is damaged"),
        (|path| rewrite(path, |bytes| bytes.truncate(6000)), "is damaged"),
        (|path| rewrite(path, |bytes| bytes[4096..8192].fill(0xff)), "is damaged"),
    ];
    for (harm, message) in harms {
        let home = format_1();
        let store = Store::new(home.path());
        assert_eq!(store.lists.check(), Ok(true));
        harm(&file(&home, "lists.db"));
        harm(&file(&home, "log.db"));
        let before = files(home.path());

        store.log.append(record("s", Outcome::Fenced, "make"));
        let errors = [
            look_up(&store, "/a", "ls").unwrap_err(),
            store.lists.add(List::Allow, None, &permission("ls")).unwrap_err(),
            store.lists.answer("/a", &permission("ls"), List::Allow, 3).unwrap_err(),
            store.lists.remove(1).unwrap_err(),
            store.log.page(&LogQuery::default()).unwrap_err(),
            store.log.fault().unwrap(),
        ];
        for error in errors {
            assert!(error.to_string().contains(&format!(".db {message}")), "{error}");
        }
        assert!(before == files(home.path()), "{message}");

        fs::remove_file(file(&home, "lists.db")).unwrap();
        store.lists.add(List::Allow, None, &permission("ls")).unwrap();
    }
}

#[test]
fn a_locked_store_is_reported_and_loses_no_record() {
    let (home, store) = blank_store();
    store.log.append(record("s", Outcome::Fenced, "make"));
    store.log.flush();
    store.lists.add(List::Deny, None, &permission("ls")).unwrap();
    let locks = ["lists.db", "log.db"].map(|name| Connection::open(file(&home, name)).unwrap());
    locks.iter().for_each(|lock| lock.execute_batch("BEGIN EXCLUSIVE").unwrap());

    for _ in 0..3 {
        store.log.append(record("s", Outcome::Fenced, "make"));
        assert_eq!(look_up(&store, "/a", "ls").unwrap_err().problem, Problem::Locked);
        assert_eq!(store.log.counts(None).unwrap_err().problem, Problem::Locked);
    }
    drop(locks);
    assert!(look_up(&store, "/a", "ls").unwrap().is_some());
    drop(store);
    assert_eq!(Store::new(home.path()).log.counts(None).unwrap().fenced, 4);
}
