//! The web client's endpoints: who may call them, and what they ask the host to store.

use dsh_auto_approval::api::{self, Exchange, MAX_BODY_BYTES, SettingKey};
use dsh_auto_approval::approver::Approver;
use dsh_auto_approval::settings::{Settings, as_typed};
use dsh_auto_approval::store::{Key, LoggedFinding, Permission, Record, Store};
use serde_json::{Value, json};

use crate::world::World;

fn serve_as(world: &World, section: &Value, caller: Value, body: String) -> Value {
    let mut approver = Approver::new(world.machine());
    approver.configure(section);
    let host =
        json!({ "hasLogin": true, "hasPreset": true, "canRepairPreset": false, "workspace": world.fill("{WS}") });
    let exchange = json!({ "caller": caller, "body": body, "section": section, "host": host });
    json!(api::serve(&mut approver, &serde_json::from_value::<Exchange>(exchange).unwrap()))
}

fn serve(world: &World, section: &Value, request: Value) -> Value {
    serve_as(world, section, json!({ "kind": "loopback" }), request.to_string())
}

/// What the host is asked to store, or else the refusal.
fn edit(section: Value, key: &str, change: Value) -> Value {
    let served = serve(&World::new(), &section, json!({ "endpoint": "edit", "key": key, "change": change }));
    served.pointer("/errand/changes").unwrap_or(&served["response"]["value"]["en"]).clone()
}

#[test]
fn only_loopback_and_trusted_hosts_are_served_and_never_another_site() {
    let world = World::new();
    let section =
        json!({ "trustedHosts": ["any-port.test", "one-port.test:3080", "https://tls.test:443", "[fd00::1]"] });
    for (host, origin, site, status) in [
        (Some("localhost:3080"), Some("http://localhost:3080"), Some("same-origin"), 200),
        (Some("127.0.0.1:3080"), None, None, 200),
        (Some("[::1]:3080"), None, None, 200),
        (Some("[::1]"), None, None, 200),
        (Some("Any-Port.test:1"), Some("https://any-port.test:1"), None, 200),
        (Some("one-port.test:3080"), None, None, 200),
        (Some("tls.test"), None, None, 200),
        (Some("[fd00::1]:3080"), None, None, 200),
        (Some("one-port.test:3081"), None, None, 403),
        (Some("one-port.test"), None, None, 403),
        (Some("sub.any-port.test"), None, None, 403),
        (Some("localhost.other.test"), None, None, 403),
        (Some("127.0.0.1.other.test"), None, None, 403),
        (None, None, None, 403),
        (Some("localhost:3080"), Some("http://localhost:5173"), None, 403),
        (Some("localhost:3080"), Some("null"), None, 403),
        (Some("localhost:3080"), None, Some("same-site"), 403),
        (Some("any-port.test"), None, Some("cross-site"), 403),
    ] {
        let caller = json!({ "kind": "http", "host": host, "origin": origin, "fetchSite": site });
        let request = json!({ "endpoint": "edit", "key": "mode", "change": { "kind": "set", "value": "global" } });
        let served = serve_as(&world, &section, caller, request.to_string());
        let outcome = (served["status"].as_u64(), served["errand"].is_object());
        assert_eq!(outcome, (Some(status), status == 200), "{host:?} {origin:?} {site:?}");
    }
}

#[test]
fn a_body_that_is_too_large_or_malformed_is_refused() {
    let world = World::new();
    let status = |body: String| serve_as(&world, &json!({}), json!({ "kind": "loopback" }), body)["status"].clone();
    let padded = |length: usize| format!(r#"{{"endpoint":"overview"{}}}"#, " ".repeat(length - 23));
    assert_eq!(status(padded(MAX_BODY_BYTES)), 200);
    assert_eq!(status(padded(MAX_BODY_BYTES + 1)), 413);
    for body in ["", "null", r#"{"endpoint":"other"}"#, r#"{"endpoint":"edit","key":"other"}"#, &"[".repeat(100_000)] {
        assert_eq!(status(body.to_owned()), 400);
    }
}

#[test]
fn every_setting_has_a_field() {
    let defaults = json!(Settings::default());
    let names: Vec<&str> = SettingKey::ALL.iter().map(|key| key.name()).collect();
    assert_eq!(as_typed(&defaults).into_keys().find(|key| !names.contains(&key.as_str())), None);
}

#[test]
fn an_edit_keeps_everything_else_as_it_was_typed() {
    let set = |value: Value| json!({ "kind": "set", "value": value });
    assert_eq!(
        edit(json!({ "fence": "no" }), "maxCommandChars", set("5,000".into())),
        json!({ "maxCommandChars": 5000 })
    );
    assert_eq!(
        edit(json!({ "enabled": false, "requireTrustedPreset": true }), "mode", set("global".into())),
        json!({ "mode": "global", "enabled": null, "requireTrustedPreset": null })
    );
    assert_eq!(
        edit(json!({ "reviewer": "grant", "reviewer.timeoutMs": "soon" }), "reviewer.model", set("small".into())),
        json!({ "reviewer": { "mode": "grant", "model": "small", "timeoutMs": "soon" }, "reviewer.timeoutMs": null })
    );
    assert_eq!(edit(json!({ "learnAfter": 9 }), "learnAfter", json!({ "kind": "reset" })), json!({ "learnAfter": 3 }));
}

#[test]
fn a_list_changes_by_one_entry_and_keeps_its_faulty_ones() {
    let change = |kind: &str, value: &str| {
        edit(json!({ "trustedAreas": "~/a\nrelative\n" }), "trustedAreas", json!({ "kind": kind, "value": value }))
    };
    assert_eq!(change("add", "~/b"), json!({ "trustedAreas": ["~/a", "relative", "~/b"] }));
    assert_eq!(change("add", "$HOME/a/"), json!({ "trustedAreas": ["~/a", "relative"] }));
    assert_eq!(change("remove", "relative"), json!({ "trustedAreas": ["~/a"] }));
    assert_eq!(change("add", "b"), "This is a relative path; write an absolute one, or start with ~/.");
    assert_eq!(change("add", " "), "This is empty.");
    assert_eq!(edit(json!({}), "fence", json!({ "kind": "add", "value": true })), "This setting is not a list.");
}

#[test]
fn the_overview_gives_each_area_its_real_path_and_state() {
    let world = World::new();
    world.link("{HOME}/mine", "{ZONE}").link("{WS}/planted", "{OUT}");
    let section = json!({ "trustedAreas": ["~/mine", world.fill("{WS}/planted"), "~/new", "~/.config"] });
    let served = serve(&world, &section, json!({ "endpoint": "overview" }));
    let entries = served["response"]["value"]["fields"]["trustedAreas"]["entries"].as_array().unwrap();
    let standings: Vec<&Value> = entries.iter().map(|entry| &entry["area"]["standing"]).collect();
    assert_eq!(standings, ["fenceable", "ignored", "missing", "plain-only"]);
    assert_eq!(entries[0]["area"]["real"], world.fill("{ZONE}"));
}

#[test]
fn a_browsed_folder_is_spelt_so_that_it_reads_back_as_itself() {
    let world = World::new();
    world.folder("{HOME}/work").folder("{HOME}/work /inner").file("{HOME}/file", "");
    let browse = |path: &str| {
        serve(&world, &json!({}), json!({ "endpoint": "folders", "path": world.fill(path) }))["response"]["value"]
            .clone()
    };
    assert_eq!(browse("{HOME}/work ")["label"], "~/work /");
    assert_eq!(browse("~/work/not/there")["label"], "~/work");
    let names: Vec<Value> = browse("")["folders"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    assert_eq!(names, ["work", "work "]);
}

#[test]
fn a_record_joins_only_a_list_on_which_it_would_have_an_effect() {
    let world = World::new();
    let store = Store::new(world.machine().dsh_home.as_str());
    for (kind, has_permission) in [("outside", true), ("protected", true), ("outside", false)] {
        store.log.append(Record {
            project: "/project".into(),
            findings: vec![LoggedFinding { kind: kind.into(), ..LoggedFinding::default() }],
            permission: has_permission.then(|| Permission::exact(Key::of(kind), &format!("{kind} call"))),
            ..Record::default()
        });
    }
    store.log.flush();
    let call = |request: Value| serve(&world, &json!({}), request);
    for (id, shown, list, status) in [
        (1, "outside", "allow", 200),
        (1, "a call of a log that has since been deleted", "allow", 422),
        (2, "protected", "allow", 422),
        (2, "protected", "deny", 200),
        (3, "outside", "deny", 422),
        (4, "outside", "deny", 422),
    ] {
        let served = call(
            json!({ "endpoint": "remember", "id": id, "key": Key::of(shown), "list": list, "everywhere": list == "deny" }),
        );
        assert_eq!(served["status"], status, "{id} {list}");
    }
    let found = |list: &str, search: &str| {
        call(json!({ "endpoint": "list", "list": list, "search": search }))["response"]["value"].clone()
    };
    assert_eq!(found("allow", "OUTSIDE")["entries"][0]["project"], "/project");
    assert_eq!((&found("deny", "")["matches"], &found("deny", "/project")["matches"]), (&json!(1), &json!(0)));
}

#[test]
fn the_cause_of_each_problem_is_given_in_chinese_too() {
    let world = World::new();
    world.file("{HOME}/.dsh/auto-approval/lists.db", "not a database");
    let section = json!({ "dangerousPatterns": ["(a"], "commandPrefixes": ["python"] });
    let status = &serve(&world, &section, json!({ "endpoint": "overview" }))["response"]["value"]["status"];
    let problems: Vec<_> = status["problems"].as_array().unwrap().iter().map(|it| &it["text"]["zh"]).collect();
    assert_eq!(problems.len(), 3, "{status}");
    for (problem, cause) in problems.iter().zip(["没有闭合", "已损坏", "可以运行任何内容"]) {
        assert!(problem.as_str().unwrap().contains(cause), "{problem}");
    }
    assert_eq!(status["noFenceBecause"]["zh"], "自检尚未运行");
}
