//! The rules that come from the settings, compiled once.

use std::collections::HashMap;

use super::{GaveUp, Patience, Pattern, Rule, pattern, prefix};
use crate::call::{Call, Dialect};
use crate::findings::{Assessment, Cause, Finding, Kind};
use crate::paths::RealPath;
use crate::settings::{PrefixTool, Settings};
use crate::shell::{Command, Word};
use crate::store::Decider;

#[derive(Debug, Default)]
pub struct Configured {
    /// By dialect and words, so that their number does not matter.
    prefixes: HashMap<(Dialect, Vec<String>), Rule>,
    longest_prefix: usize,
    harmless: Vec<(Pattern, Rule)>,
    dangerous: Vec<(Pattern, String)>,
    /// The home folder with a closing slash, for which a rule may say `~/`.
    home: String,
}

impl Configured {
    /// Entries that do not compile are left out: reading the settings has already reported them.
    pub fn new(settings: &Settings, home: &RealPath) -> Self {
        let mut rules = Self { home: home.join(""), ..Self::default() };
        for entry in &settings.command_prefixes {
            let Ok(words) = prefix::parse(&entry.prefix) else { continue };
            let words = rules.expand_home(words);
            let dialect = if entry.tool == PrefixTool::Pwsh { Dialect::PowerShell } else { Dialect::Bash };
            let rule = Rule::setting(Decider::Prefix, &entry.prefix, words.get(1..).unwrap_or_default());
            rules.longest_prefix = rules.longest_prefix.max(words.len());
            rules.prefixes.insert((dialect, fold_program(dialect, words)), rule);
        }
        for source in &settings.harmless_patterns {
            let rule = Rule::setting(Decider::Pattern, source, &rules.expand_home(pattern::plain_words(source)));
            rules.harmless.extend(Pattern::compile(source).ok().map(|pattern| (pattern, rule)));
        }
        for source in &settings.dangerous_patterns {
            rules.dangerous.extend(Pattern::compile(source).ok().map(|pattern| (pattern, source.clone())));
        }
        rules
    }

    /// The prefixes and harmless patterns that match one simple command, or the source of the pattern that gave up.
    pub fn matching<'a>(&self, command: &Command, patience: &'a Patience) -> Result<Vec<&Rule>, &'a str> {
        let known = command.words.iter().map_while(Word::text).take(self.longest_prefix).map(str::to_owned);
        let mut key = (command.dialect, fold_program(command.dialect, known.collect()));
        let mut rules = Vec::new();
        while !key.1.is_empty() {
            rules.extend(self.prefixes.get(&key));
            key.1.pop();
        }
        if !self.harmless.is_empty() && command.words.iter().all(|word| word.text().is_some()) {
            patience.harmless.spend(|timer| {
                let spellings = self.spellings(command);
                for (pattern, rule) in &self.harmless {
                    if pattern.matches_any(&spellings, timer).map_err(|GaveUp| rule.label.as_str())? {
                        rules.push(rule);
                    }
                }
                Ok(())
            })?;
        }
        Ok(rules)
    }

    /// The finding of the first dangerous pattern that matches, or that cannot tell.
    pub fn danger(&self, call: &Call, assessment: &Assessment, patience: &Patience) -> Option<Finding> {
        if self.dangerous.is_empty() || assessment.findings.iter().any(|finding| finding.kind == Kind::Protected) {
            return None;
        }
        let mut texts: Vec<String> = match call {
            Call::Shell { command, .. } => {
                assessment.steps.iter().flat_map(|step| self.spellings(step)).chain([command.clone()]).collect()
            }
            Call::File { .. } => {
                assessment.written.iter().flat_map(|path| [path.to_string(), path.as_str().to_owned()]).collect()
            }
            Call::Other { .. } => return None,
        };
        texts.dedup();
        let found = patience.dangerous.spend(|timer| {
            for (pattern, source) in &self.dangerous {
                if pattern.matches_any(&texts, timer).map_err(|GaveUp| source.as_str())? {
                    return Ok(Some(source));
                }
            }
            Ok(None)
        });
        match found {
            Ok(source) => Some(Finding::of_call(Kind::Protected, Cause::DangerousPattern, source?)),
            Err(source) => Some(Finding::of_call(Kind::Protected, Cause::SlowPattern, source)),
        }
    }

    fn expand_home(&self, words: Vec<String>) -> Vec<String> {
        let expand = |word: String| word.strip_prefix("~/").map(|rest| [&self.home, rest].concat()).unwrap_or(word);
        words.into_iter().map(expand).collect()
    }

    /// A command's words as one line, and again with `~/` if any lies in the home folder.
    fn spellings(&self, command: &Command) -> Vec<String> {
        let words = command.words.iter().map(|word| match word.to_string() {
            spaced if spaced.contains(char::is_whitespace) => format!("'{spaced}'"),
            plain => plain,
        });
        let words: Vec<_> = words.collect();
        let short = |word: &String| word.strip_prefix(&self.home).map_or(word.clone(), |rest| format!("~/{rest}"));
        let mut lines = vec![words.join(" "), words.iter().map(short).collect::<Vec<_>>().join(" ")];
        lines.dedup();
        lines
    }
}

/// PowerShell finds a command in any case.
fn fold_program(dialect: Dialect, mut words: Vec<String>) -> Vec<String> {
    if let (Dialect::PowerShell, Some(program)) = (dialect, words.first_mut()) {
        program.make_ascii_lowercase();
    }
    words
}
