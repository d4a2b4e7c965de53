//! What is wrong with one entry of the settings, and its wording.

use std::fmt;

use serde_json::Value;

use crate::text::{Text, text};

/// A value longer than this is cut short in a message.
const SHOWN_CHARS: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Dotted, as in `reviewer.mode`.
    pub key: String,
    /// The place in a list, from 0.
    pub index: Option<usize>,
    /// What was written, as JSON, cut short if long.
    pub value: String,
    pub cause: Cause,
    /// The entry might have restricted, so going on without it could approve too much. Otherwise it is dropped.
    pub stops_approving: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    UnknownKey {
        nearest: Option<&'static str>,
    },
    GivenTwice,
    NotASection,
    NotText,
    NotASwitch,
    NotOneOf(Vec<&'static str>),
    NotInRange {
        least: u64,
        most: u64,
    },
    TooLong {
        most: usize,
    },
    Empty,
    MissingField(&'static str),
    UnknownField(String),
    RelativePath,
    WindowsPath,
    Wildcard,
    ControlCharacter,
    NotAHost,
    NotAToolName,
    SeveralPaths,
    /// A pattern, glob or prefix that its compiler refuses, with the compiler's reason.
    Refused(Text),
    /// An old key and `mode` disagree, and this is the less strict of the two.
    Overruled {
        by: &'static str,
    },
}

impl Fault {
    pub(super) fn new(key: &str, index: Option<usize>, value: &Value, cause: Cause, stops_approving: bool) -> Self {
        let written = value.to_string();
        let mut value: String = written.chars().take(SHOWN_CHARS).collect();
        if value.len() < written.len() {
            value.push('…');
        }
        Fault {
            key: key.chars().take(SHOWN_CHARS).flat_map(char::escape_debug).collect(),
            index,
            value,
            cause,
            stops_approving,
        }
    }

    /// As in `trustedAreas[1]`.
    pub fn entry(&self) -> String {
        self.index.map_or_else(|| self.key.clone(), |index| format!("{}[{index}]", self.key))
    }
}

impl From<&Fault> for Text {
    fn from(fault: &Fault) -> Self {
        let outcome =
            if fault.stops_approving { "修正之前不会自动批准任何调用" } else { "已忽略此项" };
        text(fault.to_string(), format!("{}：{} {}。{outcome}。", fault.entry(), fault.value, fault.cause.in_chinese()))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = if self.stops_approving { "Nothing is approved until this is fixed" } else { "It is ignored" };
        match self.cause {
            Cause::UnknownKey { .. } => write!(out, "{} {}. {outcome}.", self.entry(), self.cause),
            _ => write!(out, "{}: {} {}. {outcome}.", self.entry(), self.value, self.cause),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::UnknownKey { nearest: Some(key) } => write!(out, "is an unknown key; the nearest is {key}"),
            Cause::UnknownKey { nearest: None } => write!(out, "is an unknown key"),
            Cause::GivenTwice => write!(out, "is a second, different value for this key"),
            Cause::NotASection => write!(out, "is not a section of keys and values"),
            Cause::NotText => write!(out, "is not text; put it in single quotes"),
            Cause::NotASwitch => write!(out, "is neither true nor false"),
            Cause::NotOneOf(words) => write!(out, "is not one of {}", words.join(", ")),
            Cause::NotInRange { least, most } => write!(out, "is not a whole number from {least} to {most}"),
            Cause::TooLong { most } => write!(out, "is longer than {most} characters"),
            Cause::Empty => write!(out, "is empty (YAML reads a bare ~ or # as nothing; put it in single quotes)"),
            Cause::MissingField(field) => write!(out, "has no {field}"),
            Cause::UnknownField(field) => write!(out, "has the unknown key {field:?}"),
            Cause::RelativePath => write!(out, "is a relative path; write an absolute one, or start with ~/"),
            Cause::WindowsPath => write!(out, "is a Windows path, and this is not Windows"),
            Cause::Wildcard => write!(out, "has a wildcard; name the folder, which covers everything in it"),
            Cause::ControlCharacter => {
                write!(out, "has a control character (in YAML, put text with backslashes in single quotes)")
            }
            Cause::NotAHost => write!(out, "is not a host name, with or without a port"),
            Cause::NotAToolName => {
                write!(out, "matches no tool; write a name or a glob, as in mcp__mail__* or {{write,edit}}")
            }
            Cause::SeveralPaths => write!(out, "holds several paths; give each an entry of its own"),
            Cause::Refused(reason) => write!(out, "is refused: {reason}"),
            Cause::Overruled { by } => write!(out, "disagrees with {by}, which is stricter; keep only mode"),
        }
    }
}

impl Cause {
    pub fn in_chinese(&self) -> String {
        match self {
            Cause::UnknownKey { nearest: Some(key) } => format!("的键名未知，最接近的是 {key}"),
            Cause::UnknownKey { nearest: None } => "的键名未知".into(),
            Cause::GivenTwice => "与此键的另一个值冲突".into(),
            Cause::NotASection => "不是由键和值组成的配置段".into(),
            Cause::NotText => "不是文本，请加上单引号".into(),
            Cause::NotASwitch => "既不是 true 也不是 false".into(),
            Cause::NotOneOf(words) => format!("不是 {} 之一", words.join("、")),
            Cause::NotInRange { least, most } => format!("不是 {least} 到 {most} 之间的整数"),
            Cause::TooLong { most } => format!("超过 {most} 个字符"),
            Cause::Empty => "为空（YAML 把单独的 ~ 或 # 读作空值，请加上单引号）".into(),
            Cause::MissingField(field) => format!("缺少 {field}"),
            Cause::UnknownField(field) => format!("含有未知的键 {field:?}"),
            Cause::RelativePath => "是相对路径，请写绝对路径或以 ~/ 开头".into(),
            Cause::WindowsPath => "是 Windows 路径，而本机不是 Windows".into(),
            Cause::Wildcard => "含有通配符；请直接写文件夹，其中的内容都会包含在内".into(),
            Cause::ControlCharacter => "含有控制字符（在 YAML 中，带反斜杠的文本请用单引号）".into(),
            Cause::NotAHost => "不是主机名（可带端口）".into(),
            Cause::NotAToolName => "不会匹配任何工具；请写工具名或通配模式，例如 mcp__mail__* 或 {write,edit}".into(),
            Cause::SeveralPaths => "含有多个路径，请每个路径单独写一项".into(),
            Cause::Refused(reason) => format!("被拒绝：{}", reason.zh),
            Cause::Overruled { by } => format!("与更严格的 {by} 冲突，请只保留 mode"),
        }
    }
}
