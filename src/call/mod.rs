//! A tool call, reduced to what may count toward a decision. The model's own words about it never get this far.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Bash,
    PowerShell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Call {
    Shell {
        dialect: Dialect,
        command: String,
        workdir: Option<String>,
    },
    /// `write`, or `edit`, which also reads the file.
    File {
        path: String,
        edits: bool,
    },
    /// Any other tool, or one of the above with arguments of the wrong shape.
    Other {
        tool: String,
    },
}

impl Call {
    pub fn parse(tool: &str, args: &Value) -> Self {
        Self::understood(tool, args).unwrap_or_else(|| Self::Other { tool: tool.to_owned() })
    }

    fn understood(tool: &str, args: &Value) -> Option<Self> {
        let text = |key| args.get(key).and_then(Value::as_str).map(str::to_owned);
        let dialect = match tool {
            "bash" => Dialect::Bash,
            "pwsh" => Dialect::PowerShell,
            "write" | "edit" => return Some(Self::File { path: text("file_path")?, edits: tool == "edit" }),
            _ => return None,
        };
        let workdir = match args.get("workdir") {
            None | Some(Value::Null) => None,
            Some(_) => Some(text("workdir")?),
        };
        Some(Self::Shell { dialect, command: text("command")?, workdir })
    }
}
