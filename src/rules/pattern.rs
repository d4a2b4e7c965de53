//! A user's regular expression, with a bound on the time that a match may take.
//!
//! Patterns run on DSH's event loop against text that the model wrote. `regress` reads JavaScript's syntax but cannot be
//! stopped once it backtracks. So a plain pattern runs on `regex-automata`, in time linear in the text, and one that needs
//! backtracking runs on `fancy-regex`, which counts its steps and gives up.

use std::sync::Arc;

use regex_automata::{meta, util::syntax};

use super::javascript::translate;
use super::patience::{Budget, Timer};
use crate::text::{Text, text};

const MAX_SOURCE_CHARS: usize = 2000;
const MAX_COMPILED_BYTES: usize = 256 * 1024;
const MAX_BACKTRACKS: usize = 20_000;
/// Each backtracking step may scan the whole text, so the step limit bounds time only together with this one.
const MAX_BACKTRACKED_BYTES: usize = 8 * 1024;
/// A match within these limits ends in a few milliseconds, and any other is waited for with a deadline. The first is the
/// text's bytes times the compiled pattern's, since each byte may visit every state.
const MAX_QUICK_LINEAR_COST: usize = 16 << 20;
const MAX_QUICK_BACKTRACKED_BYTES: usize = 256;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("it is empty, and so matches every command")]
    Empty,
    #[error("it is longer than {MAX_SOURCE_CHARS} characters")]
    TooLong,
    #[error("`{0}` has nothing to repeat; put a backslash before it to mean the character")]
    NothingToRepeat(String),
    #[error("a `{0}` is never closed")]
    Unclosed(char),
    #[error("a `)` closes nothing")]
    Unopened,
    #[error("`(?` does not start a kind of group that is supported; case is ignored without `(?i)`")]
    UnknownGroup,
    #[error("a back-reference names no earlier group")]
    NoSuchGroup,
    #[error("the range `{0}-{1}` runs backwards")]
    BackwardRange(char, char),
    #[error("it ends with a backslash")]
    TrailingBackslash,
    #[error("it escapes half of a surrogate pair; type the character itself")]
    Surrogate,
    #[error("it cannot be matched in bounded time: {0}")]
    Unsupported(Text),
}

impl From<PatternError> for Text {
    fn from(error: PatternError) -> Self {
        let chinese = match &error {
            PatternError::Empty => "它是空的，会匹配所有命令".to_owned(),
            PatternError::TooLong => format!("它超过 {MAX_SOURCE_CHARS} 个字符"),
            PatternError::NothingToRepeat(sign) => {
                format!("`{sign}` 前面没有可重复的内容；要表示该字符本身，请在前面加反斜杠")
            }
            PatternError::Unclosed(bracket) => format!("`{bracket}` 没有闭合"),
            PatternError::Unopened => "`)` 没有对应的左括号".to_owned(),
            PatternError::UnknownGroup => "`(?` 开始的分组类型不受支持；无需 `(?i)` 即会忽略大小写".to_owned(),
            PatternError::NoSuchGroup => "反向引用没有指向前面的分组".to_owned(),
            PatternError::BackwardRange(from, to) => format!("范围 `{from}-{to}` 首尾颠倒"),
            PatternError::TrailingBackslash => "它以反斜杠结尾".to_owned(),
            PatternError::Surrogate => "它转义了半个代理对；请直接输入该字符".to_owned(),
            PatternError::Unsupported(Text { zh, .. }) => format!("它无法在有限时间内完成匹配：{zh}"),
        };
        text(error.to_string(), chinese)
    }
}

/// The match needed more steps or time than it may take, so the answer is not known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GaveUp;

#[derive(Debug, Clone)]
pub struct Pattern {
    /// Looking for this first keeps a long list of patterns from pulling every engine into the cache.
    required: String,
    engine: Arc<Engine>,
    longest_quick_text: usize,
}

#[derive(Debug)]
enum Engine {
    Linear(meta::Regex),
    Backtracking(Box<fancy_regex::Regex>),
}

impl Pattern {
    pub fn compile(source: &str) -> Result<Self, PatternError> {
        if source.trim().is_empty() {
            return Err(PatternError::Empty);
        }
        if source.chars().count() > MAX_SOURCE_CHARS {
            return Err(PatternError::TooLong);
        }
        let translation = translate(source)?;
        let engine = if translation.backtracks {
            fancy_regex::RegexBuilder::new(&translation.text)
                .case_insensitive(true)
                .backtrack_limit(MAX_BACKTRACKS)
                .delegate_size_limit(MAX_COMPILED_BYTES)
                .build()
                .map(|regex| Engine::Backtracking(Box::new(regex)))
                .map_err(|error| Text::from(error.to_string().as_str()))
        } else {
            meta::Regex::builder()
                .syntax(syntax::Config::new().case_insensitive(true))
                .configure(meta::Config::new().nfa_size_limit(Some(MAX_COMPILED_BYTES)))
                .build(&translation.text)
                .map(Engine::Linear)
                .map_err(|error| match error.size_limit() {
                    Some(_) => text("its repetitions are too large", "重复次数过多"),
                    None => {
                        text("its counts run backwards or its groups nest too deeply", "次数范围颠倒或分组嵌套过深")
                    }
                })
        };
        let engine = engine.map_err(PatternError::Unsupported)?;
        let longest_quick_text = match &engine {
            Engine::Linear(regex) => MAX_QUICK_LINEAR_COST / regex.memory_usage().max(1),
            Engine::Backtracking(_) => MAX_QUICK_BACKTRACKED_BYTES,
        };
        Ok(Self { required: translation.required, engine: Arc::new(engine), longest_quick_text })
    }

    pub fn is_match(&self, text: &str) -> Result<bool, GaveUp> {
        Budget::default().spend(|timer| self.is_match_in_time(text, timer).map_err(|GaveUp| "")).map_err(|_| GaveUp)
    }

    pub(super) fn matches_any(&self, texts: &[String], timer: &Timer) -> Result<bool, GaveUp> {
        texts.iter().try_fold(false, |found, text| Ok(found || self.is_match_in_time(text, timer)?))
    }

    fn is_match_in_time(&self, text: &str, timer: &Timer) -> Result<bool, GaveUp> {
        let required = self.required.as_bytes();
        if !required.is_empty() && !text.as_bytes().windows(required.len()).any(|it| it.eq_ignore_ascii_case(required))
        {
            return timer.scanned(text.len()).map(|()| false);
        }
        if text.len() > self.longest_quick_text {
            let (engine, text) = (Arc::clone(&self.engine), text.to_owned());
            return timer.wait_for(move || engine.is_match(&text));
        }
        let is_match = self.engine.is_match(text)?;
        // Checked afterwards, so that the pattern which used the time up is the one that is named.
        timer.check().map(|()| is_match)
    }
}

impl Engine {
    fn is_match(&self, text: &str) -> Result<bool, GaveUp> {
        match self {
            Self::Linear(regex) => Ok(regex.is_match(text)),
            Self::Backtracking(_) if text.len() > MAX_BACKTRACKED_BYTES => Err(GaveUp),
            Self::Backtracking(regex) => regex.is_match(text).map_err(|_| GaveUp),
        }
    }
}

/// The stretches of plain text in a pattern, split at spaces: where it may spell a path.
pub(super) fn plain_words(source: &str) -> Vec<String> {
    // A path in a negative look-around is one that the author meant to keep out.
    if source.contains("(?!") || source.contains("(?<!") {
        return Vec::new();
    }
    let mut plain = String::new();
    let mut characters = source.chars().peekable();
    let mut in_class = false;
    while let Some(character) = characters.next() {
        let literal = match character {
            '\\' => characters.next().filter(|escaped| !escaped.is_ascii_alphanumeric()),
            '[' | ']' => {
                in_class = character == '[';
                None
            }
            '^' | '$' | '|' | '(' | ')' | '*' | '+' | '?' | '{' | '}' => None,
            other => Some(other),
        };
        let repeated = matches!(characters.peek(), Some('*' | '+' | '?' | '{'));
        plain.push(literal.filter(|_| !in_class && !repeated).unwrap_or(' '));
    }
    plain.split_whitespace().map(str::to_owned).collect()
}
