//! `/auto-approval`.

use dsh_auto_approval::approver::{ChoiceKind, CommandReply};
use serde_json::json;

use super::desk::{Desk, Fate::*};

fn typed(desk: &mut Desk, input: &str) -> Result<String, String> {
    match desk.approver.command(&desk.session, &desk.world.fill(input)) {
        CommandReply::Success { text } => Ok(text),
        CommandReply::Error { text } => Err(text),
    }
}

#[test]
fn status_says_whether_it_is_active_and_what_is_wrong() {
    let mut desk = Desk::new(json!({}));
    let status = "Auto Approval is active in this session.\nFence: bubblewrap.\nTrusted areas:\n- {ZONE}\nGrants in this session: 0.";
    assert_eq!(typed(&mut desk, ""), Ok(desk.world.fill(status)));
    desk.configure(json!({ "trustedAreas": ["relative", "~"], "fence": false })).session.preset =
        "workspace-write".into();
    let status = typed(&mut desk, " Status ").unwrap();
    for part in ["/permission auto-approval", "relative path", "holds your home folder", "fence is false"] {
        assert!(status.contains(part), "{status}");
    }
    assert!(typed(&mut desk, "statue").unwrap_err().starts_with("Usage"));
}

#[test]
fn why_explains_the_latest_decisions_of_this_session() {
    let mut desk = Desk::new(json!({}));
    desk.choosing(ChoiceKind::Reject).escalate("git push");
    desk.escalate("mkdir -p src");
    let why = typed(&mut desk, "why").unwrap();
    let start = "Fenced: bash mkdir -p src\n  - Writable: {ZONE}\nRejected by you: bash git push\n  - It runs git push";
    assert!(why.starts_with(&desk.world.fill(start)), "{why}");
    assert_eq!(typed(desk.in_session("two", "{WS}"), "why").unwrap(), "Nothing has been decided in this session yet.");
}

#[test]
fn trust_takes_a_folder_as_people_type_it_until_it_is_revoked() {
    let mut desk = Desk::new(json!({}));
    desk.world.folder("{HOME}/我的 项目");
    for folder in ["../out/", "{OUT}", "\"~/我的 项目\""] {
        assert!(typed(&mut desk, &format!(" trust  {folder}")).unwrap().contains("is trusted for this session"));
    }
    desk.choosing(ChoiceKind::Session).escalate("git push");
    let grants =
        "1. trusted folder: {OUT}\n2. trusted folder: {HOME}/我的 项目\n3. call: git push (runs with no sandbox)";
    assert_eq!(typed(&mut desk, "grants"), Ok(desk.world.fill(grants)));
    desk.expect(&[("touch {OUT}/x", Fenced)]);

    assert_eq!(typed(&mut desk, "revoke 1").unwrap(), "Revoked 1 grant.");
    desk.expect(&[("touch {OUT}/x", Asked)]);
    assert!(typed(&mut desk, "revoke 1").unwrap_err().contains("no grant 1"));
    assert!(typed(&mut desk, "revoke").is_err());
    assert_eq!(typed(&mut desk, "revoke all").unwrap(), "Revoked 2 grants.");
    assert_eq!(typed(&mut desk, "grants").unwrap(), "This session has no grants.");
}

#[test]
fn trust_refuses_a_file_a_wildcard_and_a_link_that_the_agent_could_have_made() {
    let mut desk = Desk::new(json!({}));
    desk.world.link("{WS}/docs", "{OUT}");
    for (folder, cause) in
        [("a.txt", "not a folder"), ("{OUT}/*", "wildcard"), ("docs", "through a link"), ("", "Usage")]
    {
        assert!(typed(&mut desk, &format!("trust {folder}")).unwrap_err().contains(cause), "{folder}");
    }
    assert_eq!(desk.approver.grants("one"), []);
}
