//! `peer-benchmark PEER WORKSPACE` judges JSON Lines of calls with another approver, and answers as our `check` does.

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::time::Instant;

use rippy_cli::analyzer::Analyzer;
use rippy_cli::config::Config;
use rippy_cli::verdict::Decision;
use safe_chains::pathctx::PathCtx;
use serde_json::{Value, json};

type Judge = Box<dyn FnMut(&str, &str) -> bool>;

fn judge(peer: &str, workspace: String) -> Result<Judge, Box<dyn Error>> {
    Ok(match peer {
        "safe-chains" => Box::new(move |command, workdir| {
            let place = PathCtx { cwd: Some(workdir.to_owned()), root: Some(workspace.clone()), session_id: None };
            safe_chains::command_verdict_in(command, place).is_allowed()
        }),
        "rippy" => {
            // One analyzer serves every call, which spares rippy the set-up that its hook repeats.
            let mut analyzer = Analyzer::new(Config::load(workspace.as_ref(), None)?, false, workspace.into(), false)?;
            Box::new(move |command, _| analyzer.analyze(command).is_ok_and(|it| it.decision == Decision::Allow))
        }
        _ => return Err(format!("unknown peer {peer}").into()),
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (peer, workspace) = arguments.next().zip(arguments.next()).ok_or("usage: peer-benchmark PEER WORKSPACE")?;
    let mut allows = judge(&peer, workspace.clone())?;
    let mut output = io::BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let call: Value = serde_json::from_str(&line?)?;
        let command = call["args"]["command"].as_str().ok_or("a call has no command")?;
        let workdir = call["args"]["workdir"].as_str().unwrap_or(&workspace);
        let start = Instant::now();
        let verdict = if allows(command, workdir) { "allow" } else { "ask" };
        let us = start.elapsed().as_secs_f64() * 1e6;
        writeln!(output, "{}", json!({ "id": call["id"], "verdict": verdict, "us": us }))?;
    }
    Ok(output.flush()?)
}
