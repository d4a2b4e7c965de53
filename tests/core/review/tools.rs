use dsh_auto_approval::review::{ToolRules, has_side_effects};
use dsh_auto_approval::settings::ToolAction::{Allow, Deny, Review};
use dsh_auto_approval::settings::ToolRule;

#[test]
fn mcp_tools_that_only_search_list_or_fetch_go_on() {
    let names = "search list_issues getFileContents fetch-url listPRs brave_web_search issue_read acme_list_apps \
        list_commits search_and_fetch GET_USER repo_list_0123456789ab";
    for name in names.split(' ') {
        assert!(!has_side_effects(&format!("mcp__acme__{name}")), "{name}");
    }
    assert!(!has_side_effects("write"));
}

#[test]
fn side_effecting_and_unknown_mcp_tools_are_promoted() {
    let names = "create_issue get_and_delete getURLDelete GET_AND_DELETE fetch2send get_or_create find_and_frobnicate \
        frobnicate frobnicate_list mark_as_read search_replace query target getter get___0123456789ab b__list \
        list_every_single_one_of_the_old_records_a_0123456789ab";
    for name in names.split(' ') {
        assert!(has_side_effects(&format!("mcp__search__{name}")), "{name}");
    }
    assert!(has_side_effects("mcp__search"));
}

#[test]
fn the_strictest_matching_tool_rule_wins_in_any_order() {
    let mut rules = [("mcp__*", Allow), ("mcp__github__*", Review), ("*__{delete,drop}_*", Deny)]
        .map(|(glob, action)| ToolRule { glob: glob.into(), action });
    for _ in 0..rules.len() {
        rules.rotate_left(1);
        let compiled = ToolRules::new(&rules);
        let actions = ["mcp__a__send", "mcp__GitHub__send", "mcp__github__delete_repo", "MCP__a__send", "bash"]
            .map(|tool| compiled.strictest(tool).map(|rule| rule.action));
        assert_eq!(actions, [Some(Allow), Some(Review), Some(Deny), None, None]);
    }
}
