//! GNU parallel, which gives a shell its command once for each item.

use super::{PARTS_OF_ITEM, fill_template, run_repeatedly};
use crate::effects::{Access, Analysis, Extent};
use crate::programs::Invocation;
use crate::programs::schema::Entry;
use crate::shell::{Command, Stream, Word};

/// The table makes every call `opaque`, so this only ever adds findings.
pub(super) fn run(program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    let call = Invocation::new(program, entry, command, analysis);
    call.apply(analysis);
    let words: Vec<Word> = call.reading.operands.iter().copied().chain(call.reading.rest).cloned().collect();
    let is_separator = |word: &Word| word.prefix().starts_with(":::");
    let (template, sources) = words.split_at(words.iter().position(is_separator).unwrap_or(words.len()));
    let (mut items, mut names_files) = (Vec::new(), false);
    for word in sources {
        if is_separator(word) {
            names_files = word.prefix().starts_with("::::");
        } else if names_files {
            analysis.access(Access::Read(Extent::File), word, command.cwd());
            items.push(Word::UNKNOWN);
        } else {
            items.push(word.clone());
        }
    }
    if items.is_empty() {
        items.push(match &command.context.input {
            Stream::Paths { roots, names, .. } => Word::Under { roots: roots.clone(), names: names.clone() },
            Stream::Text(text) if template.is_empty() => text.clone(),
            _ => Word::UNKNOWN,
        });
    }
    let placeholder = call.reading.values(&["-I"]).last().and_then(Word::text).unwrap_or("{}");
    let template = &Vec::from_iter(template.iter().map(|word| without_positions(word, placeholder)));
    let shell = shell_text(template, placeholder);
    for item in items {
        let words = match &shell {
            _ if template.is_empty() => vec!["bash".into(), "-c".into(), item],
            Some(text) => vec!["bash".into(), "-c".into(), text.as_str().into(), "bash".into(), item],
            None => fill_template(template, placeholder, &item, analysis),
        };
        run_repeatedly(command.child(words), analysis);
    }
    Stream::Unknown
}

/// `{2}` is an item of the second source. Each item is tried in every such place.
fn without_positions(word: &Word, placeholder: &str) -> Word {
    let Word::Known(text) = word else { return word.clone() };
    Word::Known((1..=9).fold(text.clone(), |text, position| {
        let whole = text.replace(&format!("{{{position}}}"), placeholder);
        PARTS_OF_ITEM.iter().fold(whole, |text, part| text.replace(&part.replace('{', &format!("{{{position}")), part))
    }))
}

/// The command as a script that takes the item for `$1`. `None` if a shell would leave its words as they are.
fn shell_text(template: &[Word], placeholder: &str) -> Option<String> {
    template.iter().find(|word| word.prefix().contains(|next| " \t\n;&|<>$`*".contains(next)))?;
    let text = template.iter().map(|word| word.text().unwrap_or("$UNKNOWN")).collect::<Vec<_>>().join(" ");
    let filled =
        PARTS_OF_ITEM.iter().fold(text.replace(placeholder, "\"$1\""), |text, part| text.replace(part, "${_}"));
    Some(if filled == text { format!("{text} \"$1\"") } else { filled })
}
