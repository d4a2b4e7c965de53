//! Tells a query from a statement that changes a database.

use crate::effects::{Analysis, Cause, Kind};
use crate::shell::Word;

const QUERIES: &[&str] = &["select", "show", "describe", "desc", "explain", "with", "values", "table"];
/// Words that change something wherever they stand.
const CHANGES: &[&str] = &[
    "insert", "update", "delete", "merge", "drop", "alter", "create", "truncate", "grant", "revoke", "into", "copy",
    "call", "exec", "execute", "attach",
];
/// Any other function may have been defined to change something.
const PLAIN_CALLS: &[&str] = &[
    "count",
    "sum",
    "min",
    "max",
    "avg",
    "coalesce",
    "lower",
    "upper",
    "length",
    "round",
    "now",
    "version",
    "cast",
    "date",
    "substr",
    "substring",
    "left",
    "right",
    "distinct",
    "in",
    "as",
    "from",
    "join",
    "and",
    "or",
    "not",
    "exists",
    "select",
    "where",
    "on",
    "over",
    "values",
    "using",
    "by",
    "filter",
    "current_database",
];

pub fn analyse(statements: &Word, program: &str, analysis: &mut Analysis) {
    if statements.text().is_some_and(|text| text.split(';').all(is_query)) {
        // A view, or the client's own start-up file, can still run code.
        analysis.concern(Kind::Opaque, Cause::Program, program);
    } else {
        analysis.concern(Kind::Publish, Cause::Program, program);
    }
}

fn is_query(statement: &str) -> bool {
    let statement = statement.trim().to_ascii_lowercase();
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let words = || statement.split(|character| !is_word(character)).filter(|word| !word.is_empty());
    let is_listing =
        matches!(statement.split_whitespace().next(), Some(".tables" | ".schema" | ".indexes" | "\\l" | "\\conninfo"))
            || statement.starts_with("\\d");
    let before_parentheses = statement.split('(').rev().skip(1);
    let mut called =
        before_parentheses.filter_map(|text| text.trim_end().rsplit(|character| !is_word(character)).next());
    let has_client_command = statement.get(1..).is_some_and(|rest| rest.contains(['\\', '`']) || rest.contains("\n."));
    (is_listing
        || words()
            .next()
            .map_or(statement.is_empty(), |first| QUERIES.contains(&first) && !statement.starts_with(['.', '\\'])))
        && !has_client_command
        && !words().any(|word| CHANGES.contains(&word))
        && called.all(|name| name.is_empty() || PLAIN_CALLS.contains(&name))
}
