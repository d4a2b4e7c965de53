//! Wildcard matching and expansion.

use gix_glob::wildmatch::Mode;

use super::{Platform, RealPath};

/// The most directory entries that one expansion looks at.
const MAX_ENTRIES: usize = 10_000;

/// Whether `pattern` holds an unescaped `*`, `?` or `[`.
pub fn is_pattern(pattern: &str) -> bool {
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '*' | '?' | '[' => return true,
            _ => {}
        }
    }
    false
}

/// Matches text against `*`, `?` and `[...]`, where a backslash escapes and `/` is ordinary.
pub fn matches(pattern: &str, text: &str, any_case: bool) -> bool {
    // Most texts are tried against many patterns, and differ from them in the first letter.
    let differs = |(wanted, found): (&u8, &u8)| wanted.is_ascii_alphanumeric() && !wanted.eq_ignore_ascii_case(found);
    !pattern.as_bytes().first().zip(text.as_bytes().first()).is_some_and(differs)
        && gix_glob::wildmatch(pattern.into(), text.into(), if any_case { Mode::IGNORE_CASE } else { Mode::empty() })
}

fn unescape(pattern: &str) -> String {
    let mut characters = pattern.chars();
    std::iter::from_fn(|| {
        characters.next().map(|next| if next == '\\' { characters.next().unwrap_or(next) } else { next })
    })
    .collect()
}

/// Expands a pattern, written with `/`, to sorted matches spelled as the pattern spells them. `names` lists a folder,
/// within a limit. With `loose`, dot-files match, in any case, as in PowerShell. `None` means too many to know.
pub fn expand(
    pattern: &str,
    base: Option<&RealPath>,
    platform: Platform,
    loose: bool,
    names: impl Fn(&str, usize) -> Option<Vec<String>>,
) -> Option<Vec<String>> {
    let mut found = vec![String::new()];
    let (mut budget, mut past_wildcard) = (MAX_ENTRIES, false);
    for segment in pattern.split_inclusive('/') {
        let (name, slash) = segment.strip_suffix('/').map_or((segment, ""), |name| (name, "/"));
        let is_wildcard = is_pattern(name);
        if !is_wildcard && (!past_wildcard || matches!(name, "" | "." | "..")) {
            found.iter_mut().for_each(|path| path.push_str(&unescape(segment)));
            continue;
        }
        past_wildcard = true;
        let any_case = loose || (!is_wildcard && platform != Platform::Linux);
        let mut next = Vec::new();
        for path in &found {
            let folder = if platform.is_absolute(path) { path.clone() } else { base?.join(path) };
            let mut children = names(&folder, budget)?;
            budget = budget.checked_sub(children.len() + 1)?;
            if name.starts_with('.') && !loose && is_wildcard {
                // Before bash 5.2, `.*` matches these too.
                children.extend([".", ".."].map(str::to_owned));
            }
            for child in children {
                // The matcher counts bytes, so it cannot say what `?` or a class does with a longer character.
                if !child.is_ascii() && name.contains(['?', '[']) {
                    return None;
                }
                let is_hidden = child.starts_with('.') && !loose && !name.trim_start_matches('\\').starts_with('.');
                if !is_hidden && matches(name, &child, any_case) {
                    next.push([path, &child, slash].concat());
                }
            }
        }
        found = next;
    }
    found.sort_unstable();
    found.dedup();
    Some(found)
}
