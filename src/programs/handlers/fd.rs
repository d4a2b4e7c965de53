//! fd's `-x` and `-X`, which run a command on the paths that it finds.

use super::{fill_template, run_repeatedly};
use crate::effects::Analysis;
use crate::programs::Invocation;
use crate::programs::reading::Reading;
use crate::programs::schema::Entry;
use crate::shell::{Command, Stream, Word};

const ACTIONS: [&str; 4] = ["-x", "--exec", "-X", "--exec-batch"];

/// The table makes such a call `opaque`, so a guess at what is found only ever adds findings.
pub(super) fn run(program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    let call = Invocation::new(program, entry, command, analysis);
    let output = call.apply(analysis);
    let (mut templates, mut reading) = (Vec::new(), call.reading);
    let mut action = reading.values(&ACTIONS).next().cloned();
    while let Some(first) = action {
        // After a `;`, the words are fd's own again.
        let mut parts = reading.rest.splitn(2, |word| word.text() == Some(";"));
        templates.push([&[first], parts.next().unwrap_or_default()].concat());
        let later = Reading::of(entry, parts.next().unwrap_or_default());
        action = later.values(&ACTIONS).next().cloned();
        reading.flags.extend(later.flags);
        reading.operands.extend(later.operands);
        reading.rest = later.rest;
    }
    for template in templates {
        let words = fill_template(&template, "{}", &found(&reading), analysis);
        run_repeatedly(command.child(words), analysis);
    }
    output
}

fn found(reading: &Reading) -> Word {
    let roots = reading.operands.iter().copied().skip(1).chain(reading.values(&["--search-path", "--base-directory"]));
    let Some(mut roots) = roots.map(|root| root.text().map(str::to_owned)).collect::<Option<Vec<_>>>() else {
        return Word::UNKNOWN;
    };
    if roots.is_empty() {
        roots.push(".".to_owned());
    }
    let endings = reading.values(&["-e", "--extension"]).map(|it| format!("*.{}", it.prefix().trim_start_matches('.')));
    let pattern =
        reading.operands.first().and_then(|pattern| wildcard(pattern.text()?, reading.has(&["-g", "--glob"])));
    let mut names: Vec<String> = endings.chain(pattern).collect();
    if names.is_empty() && !reading.has(&["-H", "--hidden", "-u", "--unrestricted"]) {
        names.push("[!.]*".to_owned());
    }
    Word::Under { roots, names }
}

/// The wildcard for a pattern that is one already, or is a plain name with or without anchors.
fn wildcard(pattern: &str, is_glob: bool) -> Option<String> {
    if is_glob {
        return Some(pattern.to_owned()).filter(|glob| !glob.contains(['{', '/']));
    }
    let (start, rest) = pattern.strip_prefix('^').map_or(("*", pattern), |rest| ("", rest));
    let (end, rest) = rest.strip_suffix('$').map_or(("*", rest), |rest| ("", rest));
    let name = rest.replace("\\.", ".");
    let is_plain = name.chars().all(|next| next.is_alphanumeric() || "._-".contains(next));
    (is_plain && name.contains(char::is_alphanumeric)).then(|| format!("{start}{name}{end}"))
}
