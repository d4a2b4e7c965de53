//! Each cell of the table of who may lift which finding.

use dsh_auto_approval::approver::{ChoiceKind, Fencing, Trial, VerdictKind};
use dsh_auto_approval::findings::Kind;
use dsh_auto_approval::store::List;
use serde_json::{Value, json};

use super::desk::{Desk, Fate};

/// For each kind, a command that has just that finding, as its program's own.
const COMMANDS: [(Kind, &str); 7] = [
    (Kind::Opaque, "make all"),
    (Kind::Outside, "touch {OUT}/ready"),
    (Kind::Publish, "git push origin main"),
    (Kind::Destroy, "rm -r src"),
    (Kind::Secret, "cat {HOME}/.ssh/id_ed25519"),
    (Kind::System, "crontab a.txt"),
    (Kind::Protected, "touch {HOME}/.dsh/settings.yaml"),
];

fn trial(desk: &Desk, command: &str) -> Trial {
    let args = json!({ "command": desk.world.fill(command) });
    Trial { tool: "bash".into(), args, workspace: desk.session.workspace.clone(), fence: Fencing::Actual }
}

/// The kinds for which `passes` holds, at a desk with no fence.
fn lifted(settings: impl Fn(&str) -> Value, passes: impl Fn(&mut Desk, &str) -> bool) -> Vec<Kind> {
    let lifted = COMMANDS.into_iter().filter(|(kind, command)| {
        let mut desk = Desk::new(settings(command)).without_fence();
        desk.world.folder("{HOME}/.dsh");
        assert_eq!(desk.approver.health().faults, [], "{command}");
        assert_eq!(desk.approver.verdict(&trial(&desk, command)).findings.last(), Some(kind), "{command}");
        passes(&mut desk, command)
    });
    lifted.map(|(kind, _)| kind).collect()
}

fn is_allowed(desk: &mut Desk, command: &str) -> bool {
    desk.escalate(command) == Fate::Allowed
}

const ALL_BUT_PROTECTED: [Kind; 6] =
    [Kind::Opaque, Kind::Outside, Kind::Publish, Kind::Destroy, Kind::Secret, Kind::System];

#[test]
fn nothing_is_lifted_by_default_without_a_fence() {
    assert_eq!(lifted(|_| json!({}), |desk, command| desk.escalate(command) != Fate::Asked), []);
}

#[test]
fn the_fence_lifts_only_opaque() {
    let is_fenced = |desk: &mut Desk, command: &str| {
        desk.approver.verdict(&Trial { fence: Fencing::Assumed, ..trial(desk, command) }).verdict == VerdictKind::Allow
    };
    assert_eq!(lifted(|_| json!({}), is_fenced), [Kind::Opaque]);
}

#[test]
fn learning_lifts_only_outside() {
    let is_learned = |desk: &mut Desk, command: &str| {
        assert_eq!(desk.choosing(ChoiceKind::Once).escalate(command), Fate::Asked);
        is_allowed(desk, command)
    };
    assert_eq!(lifted(|_| json!({ "learnAfter": 1 }), is_learned), [Kind::Outside]);
}

#[test]
fn a_learned_entry_lifts_only_outside_however_it_got_there() {
    let is_listed = |desk: &mut Desk, command: &str| {
        desk.escalate(command);
        let record = desk.records().remove(0);
        let lists = &desk.approver.store().unwrap().lists;
        assert!(lists.answer(&record.project, &record.permission.unwrap(), List::Allow, 1).unwrap().is_some());
        is_allowed(desk, command)
    };
    assert_eq!(lifted(|_| json!({}), is_listed), [Kind::Outside]);
}

#[test]
fn a_prefix_or_pattern_lifts_opaque_and_outside() {
    let prefix = |command: &str| json!({ "commandPrefixes": [{ "tool": "shell", "prefix": command }] });
    assert_eq!(lifted(prefix, is_allowed), [Kind::Opaque, Kind::Outside]);
    let pattern = |command: &str| json!({ "harmlessPatterns": [format!("^{command}$")] });
    assert_eq!(lifted(pattern, is_allowed), [Kind::Opaque, Kind::Outside]);
}

#[test]
fn the_reviewer_is_asked_only_about_opaque_outside_and_publish() {
    let is_reviewed =
        |desk: &mut Desk, command: &str| desk.approver.verdict(&trial(desk, command)).verdict == VerdictKind::Review;
    for mode in ["grant", "manage"] {
        let kinds = lifted(|_| json!({ "reviewer": { "mode": mode } }), is_reviewed);
        assert_eq!(kinds, [Kind::Opaque, Kind::Outside, Kind::Publish]);
    }
    assert_eq!(lifted(|_| json!({ "reviewer": { "mode": "narrow" } }), is_reviewed), []);
}

#[test]
fn a_grant_of_the_whole_mode_lifts_all_but_protected() {
    let is_granted = |desk: &mut Desk, command: &str| {
        assert_eq!(desk.choosing(ChoiceKind::Mode).escalate("./other.sh"), Fate::Asked);
        is_allowed(desk, command)
    };
    assert_eq!(lifted(|_| json!({}), is_granted), ALL_BUT_PROTECTED);
}

#[test]
fn a_grant_of_the_permission_is_offered_for_and_lifts_all_but_protected() {
    let is_granted = |desk: &mut Desk, command: &str| {
        desk.escalate(command);
        desk.prompt().choices.contains(&ChoiceKind::Session) && {
            desk.choosing(ChoiceKind::Session).escalate(command);
            is_allowed(desk, command)
        }
    };
    assert_eq!(lifted(|_| json!({}), is_granted), ALL_BUT_PROTECTED);
}

#[test]
fn a_written_entry_lifts_all_but_protected() {
    let is_listed = |desk: &mut Desk, command: &str| {
        desk.escalate(command);
        let permission = desk.records().remove(0).permission.unwrap();
        desk.approver.store().unwrap().lists.add(List::Allow, None, &permission).unwrap();
        is_allowed(desk, command)
    };
    assert_eq!(lifted(|_| json!({}), is_listed), ALL_BUT_PROTECTED);
}
