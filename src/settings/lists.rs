//! The entries of the list settings: patterns, hosts, prefixes and tool rules.

use serde_json::Value;

use super::{Cause, CommandPrefix, PrefixTool, ToolAction, ToolRule, values};
use crate::rules;
use crate::text::{Text, text};

/// What web pages and input methods give for a space. Taken literally, they would keep a rule from ever matching.
const PASTED_SPACES: [char; 3] = ['\u{a0}', '\u{202f}', '\u{3000}'];
const PREFIX_TOOLS: [(&str, PrefixTool); 4] = [
    ("shell", PrefixTool::Shell),
    ("pwsh", PrefixTool::Pwsh),
    ("bash", PrefixTool::Shell),
    ("powershell", PrefixTool::Pwsh),
];
const TOOL_ACTIONS: [(&str, ToolAction); 3] =
    [("allow", ToolAction::Allow), ("review", ToolAction::Review), ("deny", ToolAction::Deny)];

/// Spaces are part of a pattern, so only line ends are trimmed. One that `restricts` is read widely in doubt.
pub(super) fn pattern(entry: &Value, restricts: bool) -> Result<String, Cause> {
    let written = values::text(entry)?;
    let source = written.trim_matches(['\r', '\n', '\u{feff}']);
    // In double quotes YAML reads `\b` as a backspace, and the pattern would silently never match.
    if source.contains('\u{8}') {
        return Err(Cause::ControlCharacter);
    }
    let source = inside_literal(source, restricts).unwrap_or(source).replace(PASTED_SPACES, r"\s");
    rules::check_pattern(&source).map_err(refused)?;
    Ok(source)
}

/// The body of `/rm -rf/i` or `/^rm/`. A bare `/etc/` is more likely a path, and stays.
fn inside_literal(source: &str, restricts: bool) -> Option<&str> {
    let (body, flags) = source.strip_prefix('/')?.rsplit_once('/')?;
    let has_flags = matches!(flags, "i" | "g" | "m" | "gi" | "ig" | "gm" | "im" | "iu" | "gim");
    // `/opt/tools/i` may be a path too, and without its ends it would match more.
    let is_surely_literal = body.starts_with('^') || has_flags && !body.replace(r"\/", "").contains('/');
    let is_likely_literal = has_flags || body.contains([' ', '\\', '|', '$']);
    let is_whole = !body.is_empty() && !body.ends_with('\\') && (has_flags || flags.is_empty());
    (is_whole && (is_surely_literal || restricts && is_likely_literal)).then_some(body)
}

/// `host` or `host:port`, also when pasted as an address.
pub(super) fn host(entry: &Value) -> Result<String, Cause> {
    let written = values::trim(&values::text(entry)?).to_lowercase();
    let host = written.trim_start_matches("https://").trim_start_matches("http://").trim_end_matches('/');
    let is_host = !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._:[]".contains(c));
    if is_host { Ok(host.to_owned()) } else { Err(Cause::NotAHost) }
}

/// `{tool, prefix}`, or the prefix alone for the platform's own shell.
pub(super) fn prefix(entry: &Value, windows: bool) -> Result<CommandPrefix, Cause> {
    let native = if windows { PrefixTool::Pwsh } else { PrefixTool::Shell };
    let (tool, prefix) = if entry.is_object() {
        only_fields(entry, ["tool", "prefix"])?;
        let tool = entry.get("tool").map_or(Ok(native), |tool| values::choice(tool, &PREFIX_TOOLS))?;
        (tool, required_name(entry, "prefix")?)
    } else {
        (native, values::name(entry)?.ok_or(Cause::Empty)?)
    };
    let prefix = prefix.replace(PASTED_SPACES, " ");
    rules::check_prefix(&prefix).map_err(refused)?;
    Ok(CommandPrefix { tool, prefix })
}

pub(super) fn tool_rule(entry: &Value) -> Result<ToolRule, Cause> {
    only_fields(entry, ["match", "action"])?;
    let (glob, action) = (required_name(entry, "match")?, tool_action(entry)?);
    globset::Glob::new(&glob).map_err(|error| {
        refused(text(error.kind().to_string(), format!("它不是有效的通配模式（{}）", error.kind())))
    })?;
    if can_name_tool(&glob) { Ok(ToolRule { glob, action }) } else { Err(Cause::NotAToolName) }
}

/// A regular expression, a list or a server's bare name would be a rule that silently never applies.
fn can_name_tool(glob: &str) -> bool {
    let is_server = glob.strip_prefix("mcp__").is_some_and(|rest| !rest.trim_end_matches('_').contains("__"));
    !glob.contains(|it: char| it.is_whitespace() || "|$()，".contains(it))
        && !glob.starts_with('^')
        && !glob.contains(".*")
        && (glob.contains('{') || !glob.contains(','))
        && (glob.contains(['*', '{']) || !is_server)
}

pub(super) fn tool_action(entry: &Value) -> Result<ToolAction, Cause> {
    values::choice(entry.get("action").ok_or(Cause::MissingField("action"))?, &TOOL_ACTIONS)
}

fn only_fields(entry: &Value, fields: [&str; 2]) -> Result<(), Cause> {
    let mut written = entry.as_object().ok_or(Cause::NotASection)?.keys();
    written
        .find(|field| !fields.contains(&field.as_str()))
        .map_or(Ok(()), |field| Err(Cause::UnknownField(field.clone())))
}

fn required_name(entry: &Value, field: &'static str) -> Result<String, Cause> {
    let written = entry.get(field).filter(|value| !value.is_null());
    written.map_or(Ok(None), values::name)?.ok_or(Cause::MissingField(field))
}

fn refused(reason: impl Into<Text>) -> Cause {
    Cause::Refused(reason.into())
}
