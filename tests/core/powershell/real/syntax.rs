//! Whatever PowerShell's own parser finds in a text that we accept, we find too. Nothing here is run.

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::Kind;
use serde_json::{Value, json};

use super::{ask_powershell, report};
use crate::bash::grammar::for_cases;
use crate::platforms::Computer;
use crate::powershell::fuzz::{FRAGMENTS, SCRIPTS};

/// Lists the commands, the redirects to files and the static calls, unless the text is wrong and so would not run.
const LIST: &str = r#"
    $errors = $null
    $tree = [Management.Automation.Language.Parser]::ParseInput("1; $case", [ref]$null, [ref]$errors)
    if ($errors) { return }
    $found = foreach ($node in $tree.FindAll({ $true }, $true)) {
        switch ($node.GetType().Name) {
            CommandAst { $node.GetCommandName() }
            FileRedirectionAst { if ($node.Location.Extent.Text -ne '$null') { '>' } }
            InvokeMemberExpressionAst { if ($node.Member.Value -eq 'Delete') { 'Delete' } }
        }
    }
    , @($found | Where-Object { $_ })
"#;

#[test]
fn no_command_redirect_or_call_is_missed() {
    let computer = Computer::windows(|disk| disk);
    let mut cases = Vec::new();
    for_cases(6_000, |generator| {
        let script = generator.derive(SCRIPTS, "statement", 3);
        let command =
            if generator.below(3) == 0 { generator.soup(FRAGMENTS, 8) } else { generator.mutate(&script, FRAGMENTS) };
        let assessment =
            computer.assess(&Call::Shell { dialect: Dialect::PowerShell, command: command.clone(), workdir: None });
        // The body of a function is read only where it is called.
        let is_accepted = !assessment.kinds().contains(&Kind::Protected) && !command.contains("function");
        cases.extend(is_accepted.then_some((command, assessment)));
        Ok(())
    });
    let commands: Vec<Value> = cases.iter().map(|(command, _)| json!(command)).collect();
    let answers = ask_powershell(tempfile::tempdir().unwrap().path(), LIST, &commands);
    let (mut faults, mut compared) = (Vec::new(), 0);
    for ((command, ours), real) in cases.iter().zip(&answers) {
        let Some(real) = real.as_array() else { continue };
        compared += 1;
        let names = || ours.steps.iter().filter_map(|step| step.words.first());
        let is_seen = |name: &&str| match *name {
            ">" => {
                let may_be_empty = ["''", "\"\"", "\n'@", "\n\"@"].iter().any(|end| command.contains(end));
                !ours.written.is_empty() || !ours.findings.is_empty() || may_be_empty
            }
            _ if name.starts_with('~') => !ours.findings.is_empty(),
            "Delete" => !ours.findings.is_empty(),
            _ => names().any(|ours| ours.text().is_none_or(|ours| ours.replace('\\', "/") == name.replace('\\', "/"))),
        };
        if let Some(missed) = real.iter().filter_map(Value::as_str).find(|name| !is_seen(name)) {
            faults.push(format!("{command:?}: missed {missed:?}"));
        }
    }
    report(faults, compared, 1_000);
}
