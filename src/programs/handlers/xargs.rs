//! xargs, which runs a command with words from its input.

use super::{run_repeatedly, substitute};
use crate::effects::{Access, Analysis, Cause, Extent, Kind};
use crate::programs::reading::Reading;
use crate::programs::run_inner;
use crate::programs::schema::Entry;
use crate::shell::{Command, Stream, Word};

pub(super) fn run(entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    let reading = Reading::of(entry, command.arguments());
    if let Some(word) = reading.unlisted.or(reading.unknown) {
        analysis.concern(Kind::Opaque, Cause::UnlistedArgument, &format!("xargs {word}"));
    }
    if let Some(at) = reading.ambiguous {
        // The word after an unlisted flag may be its value, and the next one the program.
        run_inner(
            command.child([command.arguments().get(at + 1..).unwrap_or_default(), &[Word::Many]].concat()),
            analysis,
        );
    }
    reading
        .values(&["-a", "--arg-file"])
        .for_each(|file| analysis.access(Access::Read(Extent::File), file, command.cwd()));
    let Some(program) = reading.operands.first() else { return Stream::Unknown };

    let items = items(&reading, &command.context.input, analysis);
    let mut words: Vec<Word> = std::iter::once(*program).chain(reading.rest).cloned().collect();
    let replacing = reading.flags.iter().rfind(|flag| matches!(flag.name, "-I" | "-i" | "--replace" | "-J"));
    let placeholder = replacing.map(|flag| flag.value.as_deref().map_or(Some("{}"), Word::text));
    // With a count beside it, GNU xargs may drop the placeholder and append the words after all.
    if placeholder.is_none() || reading.has(&["-L", "-l", "--max-lines", "-n", "--max-args", "-J"]) {
        run_repeatedly(command.child([words.as_slice(), &items].concat()), analysis);
    }
    if let Some(placeholder) = placeholder {
        let item = items.first().filter(|item| matches!(item, Word::Under { .. })).cloned().unwrap_or(Word::UNKNOWN);
        match placeholder.filter(|text| !text.is_empty()) {
            Some(placeholder) => {
                words.iter_mut().for_each(|word| *word = substitute(word, placeholder, &item, analysis))
            }
            None => words.push(Word::Many),
        }
        run_repeatedly(command.child(words), analysis);
    }
    Stream::Unknown
}

/// Words that stand for those read from the input.
fn items(reading: &Reading, input: &Stream, analysis: &mut Analysis) -> Vec<Word> {
    let splits_otherwise = reading.has(&["-d", "--delimiter", "-a", "--arg-file"]);
    match input {
        Stream::Paths { roots, names, nul } if !reading.has(&["-a", "--arg-file"]) => {
            if !nul || splits_otherwise || !reading.has(&["-0", "--null"]) {
                // A name that holds a blank or a line break becomes words that could be anything.
                analysis.unknown_word(&Word::Many);
            }
            // A second word shows what the program does with more than one path.
            vec![Word::Under { roots: roots.clone(), names: names.clone() }; 2]
        }
        // The words are not taken as certain, since they may be spread over several runs.
        Stream::Text(Word::Known(text) | Word::Match(text)) if !splits_otherwise => {
            text.split_whitespace().map(Word::from).chain([Word::Many]).collect()
        }
        _ => vec![Word::Many],
    }
}
