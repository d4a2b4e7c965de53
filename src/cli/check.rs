//! `check`: one verdict for each line of input, whatever is wrong with the other lines.

use std::io::{BufRead, Read};
use std::time::Instant;

use serde::Serialize;
use serde_json::{Value, json};

use super::trial::{Judge, Options};
use super::{Ending, Failure, NAME, Streams, plain};
use crate::approver::Brief;
use crate::call::Call;
use crate::machine::Machine;

const LONGEST_LINE_BYTES: u64 = 32 << 20;
/// The tools whose calls are analysed. Any other is judged as unknown.
const TOOLS: [&str; 4] = ["bash", "pwsh", "write", "edit"];

#[derive(Serialize)]
struct Row {
    id: Value,
    #[serde(flatten)]
    brief: Brief,
    us: f64,
}

pub fn run(options: &Options, machine: Machine, streams: &mut Streams) -> Result<Ending, Failure> {
    let judge = Judge::new(options, machine, streams.errors)?;
    let (mut line, mut ending) = (Vec::new(), Ending::Clean);
    for number in 1_u64.. {
        line.clear();
        if streams.input.take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let mut call = if line.len() as u64 == LONGEST_LINE_BYTES && !line.ends_with(b"\n") {
            streams.input.skip_until(b'\n')?;
            Err(format!("is longer than {} MB", LONGEST_LINE_BYTES >> 20))
        } else if text.trim_ascii().is_empty() {
            continue;
        } else {
            parse(text)
        };
        let id = call.as_mut().ok().and_then(|call| call.get_mut("id")).map(Value::take).unwrap_or_default();
        let row = match call.and_then(tool_and_args) {
            Ok((tool, args)) => {
                if TOOLS.contains(&tool.as_str()) && matches!(Call::parse(&tool, &args), Call::Other { .. }) {
                    let needs = if ["write", "edit"].contains(&tool.as_str()) {
                        "file_path"
                    } else {
                        "command, and any workdir,"
                    };
                    writeln!(
                        streams.errors,
                        "{NAME}: line {number} is judged as an unknown tool: {tool} needs its {needs} as text"
                    )?;
                }
                let trial = judge.trial(tool, args);
                let start = Instant::now();
                let brief = judge.approver.verdict(&trial);
                let us = (start.elapsed().as_secs_f64() * 1e7).round() / 10.0;
                serde_json::to_string(&Row { id, brief, us }).map_err(std::io::Error::from)?
            }
            Err(problem) => {
                let error = format!("line {number} {problem}");
                writeln!(streams.errors, "{NAME}: {}", plain(&error))?;
                ending = Ending::Faulty;
                json!({ "id": id, "verdict": "ask", "fenced": false, "findings": [], "us": 0, "error": error })
                    .to_string()
            }
        };
        streams.output.write_all((row + "\n").as_bytes())?;
    }
    Ok(ending)
}

fn parse(line: &[u8]) -> Result<Value, String> {
    let text = str::from_utf8(line).map_err(|_| "is not UTF-8 text")?;
    // The parser counts lines too, and would call every line its first.
    let explain =
        |error| format!("is not JSON: {error}; write one {{id, tool, args}} on each line").replace(" line 1 ", " ");
    serde_json::from_str(text.trim_end()).map_err(explain)
}

fn tool_and_args(mut call: Value) -> Result<(String, Value), String> {
    let fields = call.as_object_mut().ok_or("is not an object; write one {id, tool, args} on each line")?;
    match (fields.remove("tool"), fields.remove("args")) {
        (Some(Value::String(tool)), _) if TOOLS.iter().any(|known| is_slip(&tool, known)) => {
            Err(format!("names the tool {tool:?}; DSH's are {}", TOOLS.join(", ")))
        }
        (Some(Value::String(tool)), Some(args @ Value::Object(_))) => Ok((tool, args)),
        (Some(Value::String(_)), _) => Err("has no \"args\" object".into()),
        _ => Err("has no \"tool\" name".into()),
    }
}

/// Whether `tool` is `known` in another case or width, or with a stray space or full stop.
fn is_slip(tool: &str, known: &str) -> bool {
    const FULL_WIDTH_OFFSET: u32 = 'ａ' as u32 - 'a' as u32;
    let narrow = |it: char| u32::from(it).checked_sub(FULL_WIDTH_OFFSET).and_then(char::from_u32).unwrap_or(it);
    let letters = tool.trim().trim_end_matches('.').chars().map(|it| narrow(it).to_ascii_lowercase());
    tool != known && letters.eq(known.chars())
}
