use std::time::Duration;

use dsh_auto_approval::store::List::{Allow, Deny};
use dsh_auto_approval::store::Source::{Learned, Written};
use dsh_auto_approval::store::{Key, List, Source, Store, Streak};

use super::{blank_store, look_up, permission};

const CALL: &str = "docker restart web";

fn governing(store: &Store, project: &str) -> Option<(List, Source)> {
    look_up(store, project, CALL).unwrap().map(|entry| (entry.list, entry.source))
}

/// What each answer taught.
fn answer(store: &Store, answers: &[List], learn_after: u32) -> Vec<Option<List>> {
    let taught = |&answer| store.lists.answer("/a", &permission(CALL), answer, learn_after).unwrap();
    answers.iter().map(taught).map(|entry| entry.map(|entry| entry.list)).collect()
}

#[test]
fn a_projects_entry_overrides_a_global_one_in_that_project_only() {
    for (global, local) in [(Allow, Deny), (Deny, Allow)] {
        let (_home, store) = blank_store();
        store.lists.add(global, None, &permission(CALL)).unwrap();
        let entry = store.lists.add(local, Some("/a"), &permission(CALL)).unwrap();
        assert_eq!(governing(&store, "/a"), Some((local, Written)));
        assert_eq!(governing(&store, "/b"), Some((global, Written)));
        assert_eq!(look_up(&store, "/a", "docker restart db").unwrap(), None);

        assert_eq!(store.lists.remove(entry.id).unwrap(), Some(entry.clone()));
        assert_eq!(store.lists.remove(entry.id).unwrap(), None);
        assert_eq!(governing(&store, "/a"), Some((global, Written)));
    }
}

#[test]
fn a_new_entry_replaces_its_scopes_old_one_under_a_new_id() {
    let (_home, store) = blank_store();
    let old = store.lists.add(Allow, Some("/a"), &permission(CALL)).unwrap();
    let new = store.lists.add(Deny, Some("/a"), &permission(CALL)).unwrap();
    assert_eq!(store.lists.remove(old.id).unwrap(), None);
    assert_eq!(store.lists.entries().unwrap(), [new]);
}

#[test]
fn equal_answers_in_a_row_teach_the_project() {
    let (_home, store) = blank_store();
    assert_eq!(answer(&store, &[Allow, Allow, Deny, Allow, Allow], 3), [None; 5]);
    assert_eq!(store.lists.streak("/a", &Key::of(CALL)).unwrap(), Some(Streak { answer: Allow, length: 2 }));
    assert_eq!(store.lists.streak("/b", &Key::of(CALL)).unwrap(), None);
    assert_eq!(answer(&store, &[Allow], 3), [Some(Allow)]);
    assert_eq!((governing(&store, "/a"), governing(&store, "/b")), (Some((Allow, Learned)), None));

    assert_eq!(answer(&store, &[Deny; 4], 3), [None, None, Some(Deny), None]);
    assert_eq!(governing(&store, "/a"), Some((Deny, Learned)));
}

#[test]
fn answers_count_but_teach_nothing_while_learning_is_off() {
    let (_home, store) = blank_store();
    assert_eq!(answer(&store, &[Allow; 4], 0), [None; 4]);
    assert_eq!(store.lists.streak("/a", &Key::of(CALL)).unwrap(), Some(Streak { answer: Allow, length: 4 }));
}

#[test]
fn a_removed_entry_is_not_learned_again_by_the_next_answer() {
    let (_home, store) = blank_store();
    answer(&store, &[Allow; 3], 3);
    store.lists.remove(store.lists.entries().unwrap()[0].id).unwrap();
    assert_eq!(answer(&store, &[Allow], 3), [None]);
}

#[test]
fn a_learned_entry_never_overrides_a_written_deny() {
    for scope in [None, Some("/a")] {
        let (_home, store) = blank_store();
        store.lists.add(Deny, scope, &permission(CALL)).unwrap();
        assert_eq!(answer(&store, &[Allow; 4], 3), [None; 4]);
        assert_eq!(governing(&store, "/a"), Some((Deny, Written)));
    }
    let (_home, store) = blank_store();
    answer(&store, &[Allow; 3], 3);
    store.lists.add(Deny, None, &permission(CALL)).unwrap();
    assert_eq!(governing(&store, "/a"), Some((Deny, Written)));
}

#[test]
fn a_look_up_sees_another_writers_change_at_once() {
    let (home, reader) = blank_store();
    let writer = Store::new(home.path());
    assert_eq!(governing(&reader, "/a"), None);
    for round in 0..40 {
        let list = [Allow, Deny][round % 2];
        writer.lists.add(list, None, &permission(CALL)).unwrap();
        assert_eq!(governing(&reader, "/a"), Some((list, Written)));
        if round % 10 == 0 {
            // Long enough for the reader to start answering from memory.
            std::thread::sleep(Duration::from_millis(80));
            assert_eq!(governing(&reader, "/a"), Some((list, Written)));
        }
    }
    std::fs::remove_dir_all(home.path().join("auto-approval")).unwrap();
    assert_eq!(governing(&reader, "/a"), None);
}
