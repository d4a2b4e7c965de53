//! Walks the section key by key, and decides what each fault costs.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    Cause, Fault, Mode, Reviewer, ReviewerMode, SECTION, Settings, ToolAction, clean_area, keys, lists, values,
};

const MODES: [(&str, Mode); 3] = [("off", Mode::Off), ("gated", Mode::Gated), ("global", Mode::Global)];
const REVIEWER_MODES: [(&str, ReviewerMode); 4] = [
    ("off", ReviewerMode::Off),
    ("narrow", ReviewerMode::Narrow),
    ("grant", ReviewerMode::Grant),
    ("manage", ReviewerMode::Manage),
];
const LONGEST_INSTRUCTIONS: usize = 8000;

/// The values not yet read, by dotted key, and the faults so far.
#[derive(Default)]
struct Reader<'a> {
    unread: BTreeMap<String, &'a Value>,
    faults: Vec<Fault>,
}

/// The values as they were typed, by dotted key.
pub fn as_typed(section: &Value) -> BTreeMap<String, &Value> {
    let mut reader = Reader::default();
    reader.flatten("", section);
    reader.unread
}

pub(super) fn section(section: &Value, home: &str, windows: bool) -> (Settings, Vec<Fault>) {
    let mut reader = Reader::default();
    reader.flatten("", section);

    let mut settings = Settings {
        mode: reader.mode(),
        trusted_areas: reader.areas(home, windows),
        harmless_patterns: reader.list("harmlessPatterns", |entry| lists::pattern(entry, false), |_| false),
        dangerous_patterns: reader.list("dangerousPatterns", |entry| lists::pattern(entry, true), |_| true),
        trusted_hosts: reader.list("trustedHosts", lists::host, |_| false),
        command_prefixes: reader.list("commandPrefixes", |entry| lists::prefix(entry, windows), |_| false),
        tool_rules: reader
            .list("toolRules", lists::tool_rule, |rule| lists::tool_action(rule) != Ok(ToolAction::Allow)),
        reviewer: reader.reviewer(),
        ..Settings::default()
    };
    reader.set(&mut settings.max_command_chars, "maxCommandChars", |value| values::number(value, 0..=1_000_000));
    reader.set(&mut settings.log_decisions, "logDecisions", values::switch);
    reader.set(&mut settings.fence, "fence", values::switch);
    reader.set(&mut settings.first_try, "firstTry", values::switch);
    reader.set(&mut settings.deny_list.enforce, "denyList.enforce", values::switch);
    reader.set(&mut settings.learn_after, "learnAfter", |value| match values::switch(value) {
        Ok(false) => Ok(0),
        _ => values::number(value, 0..=1000),
    });
    (settings, reader.finish())
}

impl<'a> Reader<'a> {
    /// Nested and dotted keys mean the same, and a key with no value keeps its default.
    fn flatten(&mut self, key: &str, value: &'a Value) {
        let is_section = key.is_empty() || keys::SECTIONS.contains(&key);
        match value {
            Value::Null => {}
            Value::Object(inner) if is_section => {
                for (name, value) in inner {
                    self.flatten(format!("{key}.{}", values::trim(name)).trim_start_matches('.'), value);
                }
            }
            // `reviewer: off` is short for its mode.
            Value::String(_) | Value::Bool(_) if key == "reviewer" => self.flatten("reviewer.mode", value),
            _ if is_section => self.fault(if key.is_empty() { SECTION } else { key }, value, Cause::NotASection),
            _ => {
                if self.unread.insert(key.to_owned(), value).is_some_and(|earlier| earlier != value) {
                    self.fault(key, value, Cause::GivenTwice);
                }
            }
        }
    }

    fn fault(&mut self, key: &str, value: &Value, cause: Cause) {
        self.faults.push(Fault::new(key, None, value, cause, !keys::is_safe_to_drop(key)));
    }

    fn take<T>(&mut self, key: &str, parse: impl Fn(&Value) -> Result<T, Cause>) -> Option<T> {
        let value = self.unread.remove(key)?;
        parse(value).map_err(|cause| self.fault(key, value, cause)).ok()
    }

    fn set<T>(&mut self, field: &mut T, key: &str, parse: impl Fn(&Value) -> Result<T, Cause>) {
        if let Some(value) = self.take(key, parse) {
            *field = value;
        }
    }

    fn list<T>(
        &mut self,
        key: &str,
        parse: impl Fn(&Value) -> Result<T, Cause>,
        restricts: impl Fn(&Value) -> bool,
    ) -> Vec<T> {
        let entries = self.unread.remove(key).map(values::entries).unwrap_or_default();
        let is_blank = |entry: &Value| entry.as_str().is_some_and(|text| values::trim(text).is_empty());
        (entries.iter().enumerate().filter(|(_, entry)| !is_blank(entry)))
            .filter_map(|(index, entry)| {
                let fault = |cause| Fault::new(key, Some(index), entry, cause, restricts(entry));
                parse(entry).map_err(|cause| self.faults.push(fault(cause))).ok()
            })
            .collect()
    }

    fn areas(&mut self, home: &str, windows: bool) -> Vec<String> {
        let area = |entry: &Value| clean_area(&values::text(entry)?, home, windows);
        // In double quotes `D:/work\new` gains a line break; splitting it there would trust all of `D:/work`.
        let lone = self.unread.get("trustedAreas").and_then(|value| value.as_str());
        if windows && lone.is_some_and(|text| text.contains('\n') && !text.ends_with('\n')) {
            return self.take("trustedAreas", area).into_iter().collect();
        }
        let mut areas = self.list("trustedAreas", area, |_| false);
        let mut seen = std::collections::HashSet::new();
        areas.retain(|area| seen.insert(area.clone()));
        areas
    }

    /// Where `mode` and the old keys disagree, the stricter holds.
    fn mode(&mut self) -> Mode {
        let new = self.take("mode", |value| match values::switch(value) {
            Ok(true) => Ok(Mode::Gated),
            _ => values::choice(value, &MODES),
        });
        let enabled = self.take("enabled", values::switch);
        let gated = self.take("requireTrustedPreset", values::switch);
        let (old, old_key, old_value) = match (enabled, gated) {
            (Some(false), _) => (Mode::Off, "enabled", false),
            (_, Some(gated)) => (if gated { Mode::Gated } else { Mode::Global }, "requireTrustedPreset", gated),
            _ => return new.unwrap_or(Mode::Gated),
        };
        let new = new.unwrap_or(old);
        let overruled = |key, value, by| Fault::new(key, None, &value, Cause::Overruled { by }, false);
        if old < new {
            self.faults.push(overruled("mode", serde_json::json!(new), old_key));
        } else if old == Mode::Global && new == Mode::Gated {
            self.faults.push(overruled(old_key, old_value.into(), "mode"));
        }
        old.min(new)
    }

    fn reviewer(&mut self) -> Reviewer {
        let mut reviewer = Reviewer::default();
        self.set(&mut reviewer.mode, "reviewer.mode", |value| values::choice(value, &REVIEWER_MODES));
        let earlier_faults = self.faults.len();
        self.set(&mut reviewer.provider, "reviewer.provider", values::name);
        self.set(&mut reviewer.model, "reviewer.model", values::name);
        self.set(&mut reviewer.timeout_ms, "reviewer.timeoutMs", |value| values::number(value, 100..=600_000));
        self.set(&mut reviewer.instructions, "reviewer.instructions", |value| {
            Some(values::name(value)?.unwrap_or_default())
                .filter(|text| text.chars().count() <= LONGEST_INSTRUCTIONS)
                .ok_or(Cause::TooLong { most: LONGEST_INSTRUCTIONS })
        });
        let limits = &mut reviewer.limits;
        for (field, key) in [
            (&mut limits.trusted_transcript_chars, "reviewer.limits.trustedTranscriptChars"),
            (&mut limits.untrusted_tool_data_chars, "reviewer.limits.untrustedToolDataChars"),
            (&mut limits.reviewer_output_chars, "reviewer.limits.reviewerOutputChars"),
        ] {
            self.set(field, key, |value| values::number(value, 1..=100_000));
        }
        // The details of a reviewer that is off restrict nothing.
        for fault in self.faults.iter_mut().skip(earlier_faults) {
            fault.stops_approving = reviewer.mode != ReviewerMode::Off;
        }
        reviewer
    }

    /// An unknown key may have been meant to restrict, unless it is a slip for one that cannot.
    fn finish(mut self) -> Vec<Fault> {
        for (key, value) in &self.unread {
            let nearest = keys::nearest(key);
            let stops = !nearest.is_some_and(keys::is_safe_to_drop);
            self.faults.push(Fault::new(key, None, value, Cause::UnknownKey { nearest }, stops));
        }
        self.faults
    }
}
