//! What the reviewer said. Anything but a well-formed answer is a [`Failure`], which leads to the person.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::request::is_unseen;

const LONGEST_REASON: usize = 400;

/// How the host's call to the model ended.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Completion {
    /// `finish` is the host's reason for the end, such as `stop` or `max-tokens`.
    Text {
        text: String,
        finish: String,
    },
    TimedOut,
    Cancelled,
    NoRoute,
    Failed {
        message: String,
    },
}

/// A well-formed answer, with its reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "decision", content = "reason", rename_all = "lowercase")]
#[must_use]
pub enum Opinion {
    Allow(String),
    Deny(String),
    Ask(String),
}

/// Why a review gave no opinion.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("the call is longer than the {0} characters that it may be shown")]
    CallTooLong(usize),
    #[error("the call carries a justification, which it may not be shown")]
    CarriesJustification,
    #[error("only you can answer for this tool")]
    PersonOnly,
    #[error("you rejected this call earlier in this turn")]
    Declined,
    #[error("what the call would do changed during the review")]
    Changed,
    #[error("no model is set for it")]
    NoRoute,
    #[error("it timed out")]
    TimedOut,
    #[error("the call was cancelled")]
    Cancelled,
    #[error("its provider failed: {0}")]
    Provider(String),
    #[error("its answer was too long")]
    AnswerTooLong,
    #[error("its answer was not in the required form")]
    Malformed,
}

impl Failure {
    pub fn in_chinese(&self) -> String {
        match self {
            Self::CallTooLong(limit) => format!("调用超过了可供审核的 {limit} 个字符"),
            Self::CarriesJustification => "调用带有不可提供给审核模型的理由说明".into(),
            Self::PersonOnly => "此工具只能由你确认".into(),
            Self::Declined => "你在本轮已拒绝过此调用".into(),
            Self::Changed => "调用的影响在审核期间发生了变化".into(),
            Self::NoRoute => "未设置审核模型".into(),
            Self::TimedOut => "请求超时".into(),
            Self::Cancelled => "调用已取消".into(),
            Self::Provider(message) => format!("模型服务出错：{message}"),
            Self::AnswerTooLong => "回答过长".into(),
            Self::Malformed => "回答不符合要求的格式".into(),
        }
    }
}

/// Unknown and repeated keys are errors, so that no two readings of an answer can differ.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    decision: String,
    reason: String,
}

impl Completion {
    pub fn opinion(&self, output_chars: usize) -> Result<Opinion, Failure> {
        match self {
            Self::Text { text, finish } if finish == "max-tokens" || text.chars().nth(output_chars).is_some() => {
                Err(Failure::AnswerTooLong)
            }
            Self::Text { text, finish } if finish == "stop" => parse(text).ok_or(Failure::Malformed),
            Self::Text { .. } => Err(Failure::Malformed),
            Self::TimedOut => Err(Failure::TimedOut),
            Self::Cancelled => Err(Failure::Cancelled),
            Self::NoRoute => Err(Failure::NoRoute),
            Self::Failed { message } => Err(Failure::Provider(one_line(message))),
        }
    }
}

/// The whole answer must be the object, bare or in one code fence. An object amid prose may be a quotation of the call.
fn parse(text: &str) -> Option<Opinion> {
    let text = text.trim();
    let fenced = text.strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let json = fenced.map_or(text, |inner| inner.strip_prefix("json").unwrap_or(inner).trim());
    // serde would also read a struct from an array.
    let answer: Answer = serde_json::from_str(Some(json).filter(|json| json.starts_with('{'))?).ok()?;
    let reason = Some(one_line(&answer.reason)).filter(|reason| !reason.is_empty())?;
    match answer.decision.as_str() {
        "allow" => Some(Opinion::Allow(reason)),
        "deny" => Some(Opinion::Deny(reason)),
        "ask" => Some(Opinion::Ask(reason)),
        _ => None,
    }
}

/// Short plain text, fit for a prompt.
fn one_line(text: &str) -> String {
    let words: Vec<_> =
        text.split(|c: char| c.is_whitespace() || is_unseen(c)).filter(|word| !word.is_empty()).collect();
    let mut line = words.join(" ");
    if let Some((cut, _)) = line.char_indices().nth(LONGEST_REASON) {
        line.replace_range(cut.., "…");
    }
    line
}
