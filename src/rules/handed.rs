//! The places outside that a call hands to code which we cannot follow.
//!
//! Such code may write wherever it is pointed, and no table knows every flag of every build tool. The fence would stop it,
//! so this is no finding. A prefix or pattern takes the fence off, and so must spell each of these places.

use std::collections::BTreeSet;

use crate::findings::{Assessment, Cause, Kind, Scene, sensitive};
use crate::paths::{Entry, Last, Platform, RealPath};
use crate::shell::Command;

/// The longest bundle of short flags that is taken off the start of a word, as in `-kC/opt/app`.
const BUNDLED_FLAGS: usize = 3;
/// What may follow a path at the end of a word, as in `dir="x"`.
const CLOSERS: [char; 5] = ['"', '\'', ')', ']', '}'];
const MAX_NAME_CHARS: usize = 255;
/// Comparing so many paths costs as much as one look at the disk.
const COMPARISONS_PER_UNIT: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handed {
    /// An index into [`Assessment::steps`].
    pub step: usize,
    /// The argument that names the place, or none for the working folder.
    pub word: Option<String>,
    /// `None` if it is not known where that leads.
    pub place: Option<RealPath>,
}

/// What the commands with an `opaque` finding are handed beyond the workspace, the temp folder and the fence's areas.
pub fn handed(assessment: &Assessment, scene: &Scene) -> Vec<Handed> {
    let opaque =
        assessment.findings.iter().filter(|finding| finding.kind == Kind::Opaque && finding.cause != Cause::Repeated);
    let steps: BTreeSet<usize> = opaque.filter_map(|finding| finding.step).collect();
    let survey = || {
        let roots = scene.fenceable_areas().chain(scene.sandbox_roots()).collect();
        let survey = Survey { scene, assessment, roots };
        let commands = steps.iter().filter_map(|&step| Some((step, assessment.steps.get(step)?)));
        commands.flat_map(|(step, command)| survey.command(step, command)).collect()
    };
    let unknown = || steps.iter().map(|&step| Handed { step, word: None, place: None }).collect();
    scene.machine.disk.within_limit(survey).unwrap_or_else(unknown)
}

struct Survey<'a> {
    scene: &'a Scene<'a>,
    assessment: &'a Assessment,
    roots: Vec<&'a RealPath>,
}

enum Lead {
    Inside,
    /// The text cannot be a path.
    Nowhere,
    Outside(Option<RealPath>),
}

impl Survey<'_> {
    fn command(&self, step: usize, command: &Command) -> Vec<Handed> {
        let Some(cwd) = command.cwd() else { return vec![Handed { step, word: None, place: None }] };
        let mut handed =
            Vec::from_iter((!self.holds(cwd)).then(|| Handed { step, word: None, place: Some(cwd.clone()) }));
        for word in command.arguments().iter().take_while(|_| !self.scene.machine.disk.is_overdrawn()) {
            let places = word.text().map_or_else(|| vec![None], |text| self.places(text, cwd));
            handed.extend(places.into_iter().map(|place| Handed { step, word: Some(word.to_string()), place }));
        }
        handed
    }

    /// A path may be the whole word or any part of it: `DIR=x`, `-ox`, `html:x`, `-Wl,-Map,x`, `dir="x"`.
    fn places(&self, word: &str, cwd: &RealPath) -> Vec<Option<RealPath>> {
        let platform = self.scene.machine.platform;
        let mut places = Vec::new();
        let mut note = |lead| match lead {
            Lead::Outside(place) if !places.contains(&place) => places.push(place),
            _ => {}
        };
        let (mut start, mut follows_colon) = (0, false);
        let ends = word.char_indices().filter(|&(at, _)| ends_part(word.get(at..).unwrap_or_default(), platform));
        for (end, separator) in ends.chain([(word.len(), ' ')]).take_while(|_| self.scene.machine.disk.spend(1)) {
            let (part, rest) = (word.get(start..end).unwrap_or_default(), word.get(start..).unwrap_or_default());
            let is_address = follows_colon && self.is_address(part);
            (start, follows_colon) = (end + separator.len_utf8(), separator == ':');
            if is_address || self.is_slash_flag(part, separator) {
                continue;
            }
            let rest = rest.trim_end_matches(CLOSERS);
            let is_listed = is_rooted(word.get(start..).unwrap_or_default(), platform);
            let flags = part.strip_prefix('-').unwrap_or_default().bytes().take_while(u8::is_ascii_alphabetic);
            for skipped in [0].into_iter().chain((2..).take(flags.take(BUNDLED_FLAGS).count())) {
                let [part, rest] = [part, rest].map(|text| text.get(skipped..).unwrap_or_default());
                // A name may hold a separator itself, so the path may go on to the end of the word.
                let longer = (rest.len() > part.len() && could_be_path(rest, platform)).then(|| self.lead(rest, cwd));
                let is_cut_short =
                    matches!(longer, Some(Lead::Inside)) && is_rooted(part, platform) && !rest.contains("..");
                if !is_cut_short {
                    note(self.lead(part, cwd));
                }
                let is_complete = is_rooted(part, platform) && (is_listed || part == "/dev/null");
                longer.filter(|_| !is_complete || rest.contains("..")).into_iter().for_each(&mut note);
            }
        }
        if word.ends_with(CLOSERS) {
            note(self.lead(word, cwd));
        }
        places
    }

    /// Whether the text after a colon is `//host`, and no folder at the root under two slashes.
    fn is_address(&self, part: &str) -> bool {
        let machine = self.scene.machine;
        let host = part.strip_prefix("//").and_then(|rest| rest.split('/').next()).filter(|host| !host.is_empty());
        let is_no_folder = |host: &str| machine.disk.entry(&format!("/{host}")) == Entry::Missing;
        host.is_some_and(|host| machine.platform == Platform::Windows || is_no_folder(host) && !part.contains("/.."))
    }

    /// Whether this is a flag such as `/p:` or `/nologo`, and no folder at the root.
    fn is_slash_flag(&self, part: &str, separator: char) -> bool {
        let machine = self.scene.machine;
        let is_name = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        part.strip_prefix('/').is_some_and(is_name)
            && (machine.platform == Platform::Windows || separator == ':' && machine.disk.entry(part) == Entry::Missing)
    }

    fn lead(&self, text: &str, cwd: &RealPath) -> Lead {
        let (machine, links) = (self.scene.machine, &self.assessment.links);
        let is_separator = |it| machine.platform.is_separator(it);
        // Many programs expand a tilde that the shell left alone.
        let path = match text.strip_prefix('~') {
            _ if text.is_empty() => return Lead::Nowhere,
            Some(rest) if rest.is_empty() || rest.starts_with(is_separator) => [machine.home.as_str(), rest].concat(),
            Some(user) if user.starts_with(char::is_alphabetic) && user.contains(is_separator) => {
                return Lead::Outside(None);
            }
            _ => text.to_owned(),
        };
        machine.disk.spend(links.len() / COMPARISONS_PER_UNIT);
        let Ok(found) = machine.resolver().candidates(Some(cwd), &path, Last::Follow, links) else {
            let may_leave = is_rooted(&path, machine.platform) || path.split(is_separator).any(|name| name == "..");
            return if may_leave { Lead::Outside(None) } else { Lead::Nowhere };
        };
        let mut places = found.into_iter().map(|found| found.path);
        places
            .find(|place| !self.holds(place) && !sensitive::is_sink(place))
            .map_or(Lead::Inside, |it| Lead::Outside(Some(it)))
    }

    fn holds(&self, path: &RealPath) -> bool {
        self.roots.iter().any(|root| path.is_under(root))
    }
}

fn is_rooted(path: &str, platform: Platform) -> bool {
    platform.is_absolute(path) || path.starts_with(|first| platform.is_separator(first))
}

/// Most prose fails this, and so is spared the looks at the disk.
fn could_be_path(text: &str, platform: Platform) -> bool {
    text.split(|it| platform.is_separator(it)).all(|name| name.chars().nth(MAX_NAME_CHARS).is_none())
}

/// Whether `rest` starts with a character that can stand between a path and other text.
fn ends_part(rest: &str, platform: Platform) -> bool {
    let ends_drive = rest.starts_with(":\\") || (rest.starts_with(":/") && !rest.starts_with("://"));
    rest.starts_with(|first: char| first.is_whitespace() || "=,;:@\"'()[]{}<>|&".contains(first))
        && !(platform == Platform::Windows && ends_drive)
}
