//! Single values, in the forms that people type and that YAML parsers make of them.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::Cause;

/// Removes white space, line ends and a byte order mark.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}')
}

/// Text as written. YAML turns `777` or `true` into other types, so those are turned back.
pub(super) fn text(value: &Value) -> Result<String, Cause> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        Value::Null => Err(Cause::Empty),
        Value::Array(_) | Value::Object(_) => Err(Cause::NotText),
    }
}

/// Trimmed text, where nothing stands for the default.
pub(super) fn name(value: &Value) -> Result<Option<String>, Cause> {
    Ok(Some(trim(&text(value)?).to_owned()).filter(|name| !name.is_empty()))
}

pub(super) fn switch(value: &Value) -> Result<bool, Cause> {
    match trim(&text(value).map_err(|_| Cause::NotASwitch)?).to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(Cause::NotASwitch),
    }
}

/// One of `words`, in any case. YAML 1.1 reads a bare `off` as false, so any form of false is `off`.
pub(super) fn choice<T: Copy>(value: &Value, words: &[(&'static str, T)]) -> Result<T, Cause> {
    let written = if switch(value) == Ok(false) { "off".to_owned() } else { text(value).unwrap_or_default() };
    (words.iter().find(|(word, _)| word.eq_ignore_ascii_case(trim(&written))))
        .map(|(_, meaning)| *meaning)
        .ok_or_else(|| Cause::NotOneOf(words.iter().map(|(word, _)| *word).collect()))
}

pub(super) fn number<T: TryFrom<u64>>(value: &Value, range: RangeInclusive<u64>) -> Result<T, Cause> {
    let written = text(value).unwrap_or_default();
    let whole = trim(&written).trim_end_matches(".0");
    let groups_thousands = whole.split([',', '_']).skip(1).all(|group| group.len() == 3);
    (whole.replace([',', '_'], "").parse().ok())
        .filter(|number| groups_thousands && range.contains(number))
        .and_then(|number| T::try_from(number).ok())
        .ok_or(Cause::NotInRange { least: *range.start(), most: *range.end() })
}

/// The entries of a list. One entry may stand alone, and a block of text has an entry on each line.
pub fn entries(value: &Value) -> Vec<Value> {
    match value {
        Value::Array(entries) => entries.clone(),
        Value::String(block) => block.lines().map(Value::from).collect(),
        _ => vec![value.clone()],
    }
}
