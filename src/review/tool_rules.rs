//! The `toolRules` setting: globs on a tool's name.

use globset::{GlobBuilder, GlobMatcher};

use crate::settings::{ToolAction, ToolRule};

#[derive(Debug, Default)]
pub struct ToolRules(Vec<(GlobMatcher, ToolRule)>);

impl ToolRules {
    /// Reading the settings has already refused, and reported, any glob that does not compile.
    pub fn new(rules: &[ToolRule]) -> Self {
        let compile = |rule: &ToolRule| {
            // A slip in case must not void a restriction, nor widen an allowance.
            let glob = GlobBuilder::new(&rule.glob).case_insensitive(rule.action != ToolAction::Allow).build().ok()?;
            Some((glob.compile_matcher(), rule.clone()))
        };
        Self(rules.iter().filter_map(compile).collect())
    }

    pub fn strictest(&self, tool: &str) -> Option<&ToolRule> {
        self.0.iter().filter(|(glob, _)| glob.is_match(tool)).map(|(_, rule)| rule).max_by_key(|rule| rule.action)
    }
}
