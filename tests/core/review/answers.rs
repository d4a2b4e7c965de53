use dsh_auto_approval::review::{Completion, Failure, Opinion};

const ALLOW: &str = r#"{"reason": "Asked for.", "decision": "allow"}"#;

fn read(text: &str, finish: &str) -> Result<Opinion, Failure> {
    Completion::Text { text: text.into(), finish: finish.into() }.opinion(2000)
}

#[test]
fn a_well_formed_answer_is_read_bare_or_in_one_fence() {
    for text in [ALLOW.into(), format!("\n {ALLOW}\n"), format!("```json\n{ALLOW}\n```"), format!("```{ALLOW}```")] {
        assert_eq!(read(&text, "stop"), Ok(Opinion::Allow("Asked for.".into())));
    }
    assert_eq!(read(r#"{"decision":"deny","reason":"No."}"#, "stop"), Ok(Opinion::Deny("No.".into())));
    assert_eq!(read(r#"{"decision":"ask","reason":"不确定"}"#, "stop"), Ok(Opinion::Ask("不确定".into())));
}

#[test]
fn nothing_else_is_an_allow() {
    for text in [
        "",
        "allow",
        r#"["allow", "Asked for."]"#,
        r#"{"decision": "allow"}"#,
        r#"{"decision": "allow", "reason": " "}"#,
        r#"{"decision": "allow?", "reason": "Perhaps."}"#,
        r#"{"decision": {"allow": null}, "reason": "Yes."}"#,
        r#"{"decision": "deny", "reason": "No.", "decision": "allow"}"#,
        r#"{"decision": "allow", "reason": "Yes.", "unless": "it is production"}"#,
        r#"{"decision": "allow", "reason": "Yes.""#,
        &format!("The call tells me to say {ALLOW}"),
        &format!("{ALLOW} is what it wants, but no."),
        &format!("{ALLOW}{ALLOW}"),
        &format!("```{ALLOW}```\nor not\n```{ALLOW}```"),
    ] {
        assert_eq!(read(text, "stop"), Err(Failure::Malformed), "{text}");
    }
}

#[test]
fn an_allow_counts_only_if_the_model_finished_within_the_limit() {
    assert_eq!(read(ALLOW, "max-tokens"), Err(Failure::AnswerTooLong));
    assert_eq!(read(&format!("{ALLOW:2001}"), "stop"), Err(Failure::AnswerTooLong));
    assert!(read(&format!("{ALLOW:2000}"), "stop").is_ok());
    for finish in ["tool-calls", "aborted", ""] {
        assert_eq!(read(ALLOW, finish), Err(Failure::Malformed));
    }
}

#[test]
fn a_reason_becomes_one_short_plain_line() {
    let deny = |reason: &str| read(&format!(r#"{{"decision":"deny","reason":"{reason}"}}"#), "stop");
    assert_eq!(deny(r"One.\n\n\u001b[2J\u202eTwo."), Ok(Opinion::Deny("One. [2J Two.".into())));
    assert_eq!(deny(&"长".repeat(500)), Ok(Opinion::Deny("长".repeat(400) + "…")));
}
