//! `powershell` and `pwsh`, whose flags may be shortened and whose command is the rest of the line.

use base64::Engine;

use crate::call::Dialect;
use crate::effects::{Analysis, Cause, Kind};
use crate::programs::code;
use crate::shell::{self, Command, Context, Stream, Word};

#[derive(Clone, Copy, PartialEq)]
enum Flag {
    Switch,
    NoProfile,
    Valued,
    Command,
    Encoded,
    File,
}

/// Each flag's name, and how many letters of it are enough.
const FLAGS: &[(&str, usize, Flag)] = &[
    ("nologo", 3, Flag::Switch),
    ("noninteractive", 4, Flag::Switch),
    ("sta", 3, Flag::Switch),
    ("mta", 3, Flag::Switch),
    ("noprofile", 3, Flag::NoProfile),
    ("executionpolicy", 2, Flag::Valued),
    ("ep", 2, Flag::Valued),
    ("windowstyle", 1, Flag::Valued),
    ("outputformat", 1, Flag::Valued),
    ("command", 1, Flag::Command),
    ("encodedcommand", 1, Flag::Encoded),
    ("ec", 2, Flag::Encoded),
    ("file", 1, Flag::File),
];

fn flag(word: &str) -> Option<Flag> {
    let name = word.strip_prefix("--").or(word.strip_prefix(['-', '/']))?.to_ascii_lowercase();
    FLAGS.iter().find(|(whole, least, _)| name.len() >= *least && whole.starts_with(&name)).map(|(.., flag)| *flag)
}

fn decoded(word: &Word) -> Option<Word> {
    let bytes = base64::engine::general_purpose::STANDARD.decode(word.text()?).ok()?;
    let (units, []) = bytes.as_chunks::<2>() else { return None };
    char::decode_utf16(units.iter().copied().map(u16::from_le_bytes)).collect::<Result<_, _>>().ok().map(Word::Known)
}

fn joined(words: &[Word]) -> Word {
    let texts: Option<Vec<&str>> = words.iter().map(Word::text).collect();
    texts.map_or(Word::UNKNOWN, |texts| Word::Known(texts.join(" ")))
}

pub(super) fn run(program: &str, command: &Command, analysis: &mut Analysis) -> Stream {
    let (mut words, mut loads_profile) = (command.arguments(), true);
    let (how, rest) = loop {
        let [word, rest @ ..] = words else { break (Flag::Command, words) };
        match word.text().and_then(flag) {
            Some(Flag::Switch) => {}
            Some(Flag::NoProfile) => loads_profile = false,
            Some(Flag::Valued) if rest.first().is_some_and(|value| value.text().is_some()) => {
                words = rest.get(1..).unwrap_or_default();
                continue;
            }
            Some(how @ (Flag::Command | Flag::Encoded | Flag::File)) => break (how, rest),
            _ if word.prefix().starts_with('-') && word.prefix().len() > 1 => {
                analysis.concern(Kind::Opaque, Cause::UnlistedArgument, &format!("{program} {word}"));
            }
            // The first operand is a command to Windows PowerShell, and a file to 7.
            _ if rest.iter().any(|word| word.text().and_then(flag) == Some(Flag::Command))
                && program != "powershell" =>
            {
                analysis.concern(Kind::Opaque, Cause::UnlistedArgument, &format!("{program} {word}"));
            }
            _ => break (if program == "powershell" { Flag::Command } else { Flag::File }, words),
        }
        words = rest;
    };
    if loads_profile {
        analysis.concern(Kind::Opaque, Cause::RunsCode, "$PROFILE");
    }
    let text = match (how, rest) {
        (_, []) => from_input(&command.context.input, program, analysis),
        (_, [only]) if only.text() == Some("-") => from_input(&command.context.input, program, analysis),
        (Flag::File, [script, arguments @ ..]) => {
            code::run_script(script, command, command.cwd(), analysis);
            arguments.iter().for_each(|word| code::scan_argument(word, command.cwd(), analysis));
            return Stream::Unknown;
        }
        (Flag::Encoded, [text, more @ ..]) => {
            // Flags may follow, and one of them can change the folder.
            more.iter().take(1).for_each(|word| analysis.unknown_word(word));
            decoded(text).unwrap_or(Word::UNKNOWN)
        }
        _ => joined(rest),
    };
    let context = Context { input: Stream::Unknown, ..command.context.clone() };
    shell::analyse_inner(Dialect::PowerShell, &text, &context, analysis);
    Stream::Unknown
}

/// Input is read line by line, as at a prompt, which is not quite how we read it.
fn from_input(input: &Stream, program: &str, analysis: &mut Analysis) -> Word {
    analysis.concern(Kind::Opaque, Cause::RunsCode, program);
    if let Stream::Text(text) = input { text.clone() } else { Word::UNKNOWN }
}
