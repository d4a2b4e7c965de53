use dsh_auto_approval::settings::{
    Cause, CommandPrefix, Fault, Mode, PrefixTool, ReviewerMode, Settings, ToolAction, ToolRule, clean_area,
};
use dsh_auto_approval::text::Text;
use serde_json::{Value, json};

fn read(yaml: &str) -> (Settings, Vec<Fault>) {
    Settings::read(&serde_norway::from_str::<Value>(yaml).unwrap(), "/home/me", false)
}

fn clean(yaml: &str) -> Settings {
    let (settings, faults) = read(yaml);
    assert_eq!(faults, [], "{yaml}");
    settings
}

/// The one fault of `yaml`, as its entry and whether it stops all approving.
fn fault(yaml: &str) -> (String, bool) {
    let (_, faults) = read(yaml);
    assert_eq!(faults.len(), 1, "{yaml}: {faults:?}");
    (faults[0].entry(), faults[0].stops_approving)
}

#[test]
fn nothing_gives_the_documented_defaults() {
    let documented = json!({
        "mode": "gated", "trustedAreas": [], "harmlessPatterns": [], "dangerousPatterns": [], "maxCommandChars": 4000,
        "logDecisions": true, "trustedHosts": [], "fence": true, "firstTry": true, "commandPrefixes": [],
        "toolRules": [], "learnAfter": 3, "denyList": { "enforce": false },
        "reviewer": {
            "mode": "off", "provider": null, "model": null, "timeoutMs": 30000, "instructions": "",
            "limits": { "trustedTranscriptChars": 12000, "untrustedToolDataChars": 8000, "reviewerOutputChars": 2000 },
        },
    });
    for yaml in ["~", "{}", "{mode: , trustedAreas: , reviewer: }"] {
        assert_eq!(json!(clean(yaml)), documented);
    }
}

#[test]
fn every_key_is_read_and_survives_saving() {
    let written = json!({
        "mode": "global", "trustedAreas": ["/data"], "harmlessPatterns": ["^make$"], "dangerousPatterns": ["prod"],
        "maxCommandChars": 9, "logDecisions": false, "trustedHosts": ["box:80"], "fence": false, "firstTry": false,
        "commandPrefixes": [{ "tool": "pwsh", "prefix": "cargo test" }], "learnAfter": 0,
        "toolRules": [{ "match": "mcp__*", "action": "deny" }], "denyList": { "enforce": true },
        "reviewer": {
            "mode": "manage", "provider": "p", "model": "m", "timeoutMs": 5000, "instructions": "Be strict.",
            "limits": { "trustedTranscriptChars": 300, "untrustedToolDataChars": 400, "reviewerOutputChars": 500 },
        },
    });
    assert_eq!(json!(clean(&written.to_string())), written);
}

#[test]
fn modes_as_typed_and_as_the_old_plugin_wrote_them() {
    for (yaml, mode) in [
        ("mode: off", Mode::Off),
        ("mode: false", Mode::Off),
        ("mode: OFF", Mode::Off),
        ("mode: Gated", Mode::Gated),
        ("mode: on", Mode::Gated),
        ("mode: \" global\\r\"", Mode::Global),
        ("enabled: false", Mode::Off),
        ("{enabled: false, requireTrustedPreset: false}", Mode::Off),
        ("{enabled: true, requireTrustedPreset: false}", Mode::Global),
        ("{enabled: true, requireTrustedPreset: true}", Mode::Gated),
        ("{enabled: true, mode: global}", Mode::Global),
        ("{requireTrustedPreset: true, mode: off}", Mode::Off),
    ] {
        assert_eq!(clean(yaml).mode, mode, "{yaml}");
    }
}

#[test]
fn where_old_and_new_keys_disagree_the_stricter_holds() {
    for (yaml, mode, overruled) in [
        ("{enabled: false, mode: global}", Mode::Off, "mode"),
        ("{requireTrustedPreset: true, mode: global}", Mode::Gated, "mode"),
        ("{requireTrustedPreset: false, mode: gated}", Mode::Gated, "requireTrustedPreset"),
    ] {
        assert_eq!((read(yaml).0.mode, fault(yaml)), (mode, (overruled.into(), false)), "{yaml}");
    }
}

#[test]
fn areas_as_typed_on_unix() {
    for (typed, area) in [
        ("~", "/home/me"),
        ("~/code/", "/home/me/code"),
        ("～/项目/新 文件夹", "/home/me/项目/新 文件夹"),
        ("$HOME/a", "/home/me/a"),
        ("\u{feff} /data//a/./b/ \r", "/data/a/b"),
        ("\"/my files\"", "/my files"),
        ("/a\\b", "/a\\b"),
        ("/link/../b", "/link/../b"),
        ("/books/Smith, J./a", "/books/Smith, J./a"),
        ("/", "/"),
    ] {
        assert_eq!(clean_area(typed, "/home/me", false).as_deref(), Ok(area), "{typed}");
    }
    for (typed, cause) in [
        ("code", Cause::RelativePath),
        ("../code", Cause::RelativePath),
        ("~other/code", Cause::RelativePath),
        ("$HOMEWORK", Cause::RelativePath),
        ("D:\\data", Cause::WindowsPath),
        ("~/code/**", Cause::Wildcard),
        ("~/a,~/b", Cause::SeveralPaths),
        ("/a, /b", Cause::SeveralPaths),
        ("~/项目，~/文档", Cause::SeveralPaths),
        ("/a\0b", Cause::ControlCharacter),
    ] {
        assert_eq!(clean_area(typed, "/home/me", false), Err(cause), "{typed}");
    }
    assert_eq!(clean_area("~/code", "", false), Err(Cause::RelativePath));
}

#[test]
fn areas_as_typed_on_windows() {
    let area = |typed| clean_area(typed, "C:\\Users\\me", true);
    for (typed, clean) in [
        ("d:\\data\\", "D:/data"),
        ("D:/data\\我的 文档", "D:/data/我的 文档"),
        ("\"D:\\\\data\"", "D:/data"),
        ("D:\\", "D:/"),
        ("~\\code", "C:/Users/me/code"),
        ("%USERPROFILE%\\code", "C:/Users/me/code"),
        ("\\\\server\\share\\x\\", "//server/share/x"),
        ("\\\\?\\D:\\data", "D:/data"),
        ("\\\\?\\UNC\\server\\share", "//server/share"),
    ] {
        assert_eq!(area(typed).as_deref(), Ok(clean), "{typed}");
    }
    for typed in ["D:", "D:data", "\\data", "/c/data", "\\\\server", "\\\\.\\pipe\\x"] {
        assert_eq!(area(typed), Err(Cause::RelativePath), "{typed}");
    }
    let (settings, faults) = Settings::read(&json!({ "trustedAreas": "D:/work\new" }), "C:/Users/me", true);
    assert_eq!((settings.trusted_areas.len(), &faults[0].cause), (0, &Cause::ControlCharacter));
}

#[test]
fn one_entry_or_a_block_of_lines_is_a_list() {
    assert_eq!(clean("trustedAreas: ~/a").trusted_areas, ["/home/me/a"]);
    assert_eq!(clean("trustedAreas: \"/a\\r\\n\\r\\n/b/\\r\\n/a/\"").trusted_areas, ["/a", "/b"]);
    assert_eq!(clean("dangerousPatterns: |-\n  prod\n  drop table").dangerous_patterns, ["prod", "drop table"]);
    assert_eq!(clean("trustedHosts: HTTPS://Box.lan:8080/").trusted_hosts, ["box.lan:8080"]);
    let prefix = CommandPrefix { tool: PrefixTool::Shell, prefix: "cargo test".into() };
    assert_eq!(
        clean("commandPrefixes: [cargo test, {tool: Bash, prefix: cargo test}]").command_prefixes,
        vec![prefix; 2]
    );
    let rule = ToolRule { glob: "a*".into(), action: ToolAction::Deny };
    assert_eq!(clean("toolRules: {match: a*, action: Deny}").tool_rules, [rule]);
}

#[test]
fn patterns_keep_their_spaces_and_lose_a_literals_slashes() {
    let patterns = clean("dangerousPatterns: ['rm ', 777, '/drop table/i', '/^dd/', '/etc/', '']").dangerous_patterns;
    assert_eq!(patterns, ["rm ", "777", "drop table", "^dd", "/etc/"]);
}

#[test]
fn a_doubtful_literal_is_read_in_the_way_that_approves_less() {
    let typed = r"['/rm -rf/', '/\bprod\b/', '/drop|truncate/g', '/opt/tools/i', '/etc/ssh/', '/my app/bin']";
    let settings = clean(&format!("{{dangerousPatterns: {typed}, harmlessPatterns: {typed}}}"));
    assert_eq!(
        settings.dangerous_patterns,
        ["rm -rf", r"\bprod\b", "drop|truncate", "opt/tools", "/etc/ssh/", "/my app/bin"]
    );
    assert_eq!(
        settings.harmless_patterns,
        ["/rm -rf/", r"/\bprod\b/", "drop|truncate", "/opt/tools/i", "/etc/ssh/", "/my app/bin"]
    );
}

#[test]
fn a_tool_rule_that_can_match_no_tool_is_a_fault() {
    let rule = |glob: &str| format!("toolRules: [{{match: '{glob}', action: deny}}]");
    for glob in ["mcp__mail", "mcp__mail__", "mcp__mail__.*", "write|edit", "write, edit", "write,edit", "^bash$"] {
        assert_eq!(fault(&rule(glob)), ("toolRules[0]".into(), true), "{glob}");
    }
    for glob in ["mcp__mail__send", "mcp__mail*", "mcp__*", "{write,edit}", "web_[!s]*", "bash"] {
        clean(&rule(glob));
    }
}

#[test]
fn a_pasted_space_is_a_space() {
    let settings = clean("{dangerousPatterns: 'drop\u{a0}table', commandPrefixes: 'make\u{3000}all'}");
    assert_eq!((&*settings.dangerous_patterns[0], &*settings.command_prefixes[0].prefix), (r"drop\stable", "make all"));
}

#[test]
fn switches_numbers_and_dotted_keys_as_typed() {
    let settings =
        clean("{fence: 'No', denyList.enforce: on, maxCommandChars: '12,000', learnAfter: off, reviewer: grant}");
    assert_eq!(
        (settings.fence, settings.deny_list.enforce, settings.max_command_chars, settings.learn_after),
        (false, true, 12_000, 0)
    );
    assert_eq!(settings.reviewer.mode, ReviewerMode::Grant);
    assert_eq!(clean("maxCommandChars: 500.0").max_command_chars, 500);
}

#[test]
fn a_faulty_entry_that_would_allow_is_dropped() {
    for (yaml, entry) in [
        ("trustedAreas: [/a, code]", "trustedAreas[1]"),
        ("trustedAreas: [~]", "trustedAreas[0]"),
        ("trustedAreas: [{path: /a}]", "trustedAreas[0]"),
        ("harmlessPatterns: [[a]]", "harmlessPatterns[0]"),
        ("harmlessPatterns: ['(']", "harmlessPatterns[0]"),
        ("commandPrefixes: [python]", "commandPrefixes[0]"),
        ("trustedHosts: ['*']", "trustedHosts[0]"),
        ("commandPrefixes: [{tool: zsh, prefix: make all}]", "commandPrefixes[0]"),
        ("commandPrefixes: [{prefix: make all, only: here}]", "commandPrefixes[0]"),
        ("toolRules: [{match: '[', action: allow}]", "toolRules[0]"),
        ("logDecisions: maybe", "logDecisions"),
        ("reviewer: {timeoutMs: soon}", "reviewer.timeoutMs"),
        ("trustedArea: /a", "trustedArea"),
        ("trusted_areas: [/a]", "trusted_areas"),
    ] {
        assert_eq!(fault(yaml), (entry.into(), false), "{yaml}");
        let kept = Settings { trusted_areas: Vec::new(), ..read(yaml).0 };
        assert_eq!(kept, Settings::default(), "{yaml}");
    }
    assert_eq!(read("trustedAreas: [/a, code, /b]").0.trusted_areas, ["/a", "/b"]);
}

#[test]
fn a_faulty_entry_that_might_restrict_stops_all_approving() {
    for (yaml, entry) in [
        ("[a]", "auto-approval"),
        ("mode: gatd", "mode"),
        ("enabled: nope", "enabled"),
        ("dangerousPatterns: [a, ~]", "dangerousPatterns[1]"),
        ("dangerousPatterns: [\"\\bprod\"]", "dangerousPatterns[0]"),
        ("dangerousPatterns: ['rm (']", "dangerousPatterns[0]"),
        ("maxCommandChars: -1", "maxCommandChars"),
        ("maxCommandChars: '1,5'", "maxCommandChars"),
        ("maxCommandChars: 4.000e-1", "maxCommandChars"),
        ("fence: flase", "fence"),
        ("denyList: true", "denyList"),
        ("denyList: {enforced: true}", "denyList.enforced"),
        ("{denyList: {enforce: true}, denyList.enforce: false}", "denyList.enforce"),
        ("toolRules: [{match: '[', action: deny}]", "toolRules[0]"),
        ("toolRules: [{pattern: a, action: review}]", "toolRules[0]"),
        ("toolRules: [{match: a, action: block}]", "toolRules[0]"),
        ("reviewer: {mode: narow}", "reviewer.mode"),
        ("reviewer: {mode: grant, instructions: [a]}", "reviewer.instructions"),
        ("dangerousPattern: prod", "dangerousPattern"),
        ("untrustedAreas: [/a]", "untrustedAreas"),
        ("neverRun: [rm]", "neverRun"),
    ] {
        assert_eq!(fault(yaml), (entry.into(), true), "{yaml}");
    }
}

#[test]
fn messages_name_the_entry_and_the_cause() {
    let message = |yaml| read(yaml).1[0].to_string();
    assert_eq!(
        message("trustedAreas: [code]"),
        "trustedAreas[0]: \"code\" is a relative path; write an absolute one, or start with ~/. It is ignored."
    );
    assert_eq!(
        message("dangerousPaterns: [a]"),
        "dangerousPaterns is an unknown key; the nearest is dangerousPatterns. Nothing is approved until this is fixed."
    );
    assert_eq!(
        Text::from(&read("fence: 也许").1[0]).zh,
        "fence：\"也许\" 既不是 true 也不是 false。修正之前不会自动批准任何调用。"
    );
    let (_, faults) = Settings::read(&json!({ "mode": "x\n".repeat(100_000) }), "/home/me", false);
    assert!(faults[0].to_string().len() < 300 && !faults[0].to_string().contains('\n'));
}
