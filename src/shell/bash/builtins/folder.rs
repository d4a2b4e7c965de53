//! `cd`, `pushd` and `popd`.

use super::options;
use crate::paths::RealPath;
use crate::shell::Word;
use crate::shell::bash::Shell;
use crate::shell::bash::state::{Folder, Outcome, State, States, Value};

impl Shell<'_, '_> {
    pub(super) fn cd(&mut self, arguments: &[Word], state: State) -> Outcome {
        let Some((flags, operands)) = options(arguments, "LP", "") else {
            return self.change_folder(None, false, state);
        };
        let target = match operands {
            [] => Some(self.value("HOME", &state))
                .filter(|home| *home != Value::Unset)
                .and_then(|home| home.text().map(str::to_owned)),
            [word] if word.text() == Some("-") => {
                state.previous_folder.as_ref().map(|folder| state.spelling(folder, self.analysis.machine))
            }
            [word] => word.text().map(str::to_owned),
            _ => None,
        };
        self.change_folder(target.as_deref(), flags.last().is_some_and(|(letter, _)| *letter == 'P'), state)
    }

    pub(super) fn pushd(&mut self, arguments: &[Word], state: State) -> Outcome {
        let [target] = arguments else { return self.lose_folders(state) };
        if target.prefix().starts_with(['+', '-']) || target.prefix().is_empty() {
            return self.lose_folders(state);
        }
        let Outcome { success, failure } = self.change_folder(target.text(), false, state);
        let push = |state: &mut State| {
            let facts = state.edit();
            facts.pushed_folders.push(facts.previous_folder.clone());
        };
        Outcome { success: success.map(push), failure }
    }

    pub(super) fn popd(&mut self, arguments: &[Word], state: State) -> Outcome {
        let target = match (arguments, state.pushed_folders.last()) {
            ([], Some(Some(folder))) => state.spelling(folder, self.analysis.machine),
            _ => return self.lose_folders(state),
        };
        let Outcome { success, failure } = self.change_folder(Some(&target), false, state);
        Outcome { success: success.map(|state| _ = state.edit().pushed_folders.pop()), failure }
    }

    fn lose_folders(&mut self, state: State) -> Outcome {
        let mut states = self.change_folder(None, false, state).all();
        states = states.map(|state| state.edit().pushed_folders.clear());
        Outcome::either(states)
    }

    fn change_folder(&mut self, target: Option<&str>, is_physical: bool, state: State) -> Outcome {
        let mut folders = Vec::new();
        let mut is_sure = true;
        for path in self.search(target, &state) {
            is_sure &= self.destinations(path.as_deref(), is_physical, &state, &mut folders);
        }
        // A sandbox may give the call an empty temp folder of its own.
        let is_in_temp =
            |folder: &RealPath| self.analysis.machine.temp.iter().any(|temp| folder != temp && folder.is_under(temp));
        is_sure &=
            state.cwd().is_some_and(is_in_temp) || !folders.iter().flatten().any(|folder| is_in_temp(&folder.real));

        let mut success = States::default();
        for folder in folders {
            let mut moved = state.clone();
            let facts = moved.edit();
            facts.previous_folder = std::mem::replace(&mut facts.folder, folder);
            success.add(moved);
        }
        Outcome { success, failure: if is_sure { States::default() } else { state.into() } }
    }

    /// The paths that `cd` may try, given CDPATH. `None` is one that is not known.
    fn search(&mut self, target: Option<&str>, state: &State) -> Vec<Option<String>> {
        let Some(target) = target.filter(|target| !target.is_empty()) else { return vec![None] };
        let mut paths = vec![Some(target.to_owned())];
        if !matches!(target.split('/').next(), Some("" | "." | "..")) {
            match self.value("CDPATH", state).text().filter(|list| list.len() < 1024 && !list.contains('~')) {
                Some(list) => paths.extend(
                    list.split(':').filter(|base| !base.is_empty()).map(|base| Some(format!("{base}/{target}"))),
                ),
                None => paths.push(None),
            }
        }
        paths
    }

    /// Adds the folders that one path may lead to, and says whether going there surely succeeds.
    fn destinations(
        &self,
        path: Option<&str>,
        is_physical: bool,
        state: &State,
        folders: &mut Vec<Option<Folder>>,
    ) -> bool {
        let Some(path) = path else {
            folders.push(None);
            return false;
        };
        let mut add = |path: &str, logical: Option<&String>| {
            let (found, is_sure) = self.analysis.folders(path, state.cwd());
            folders.extend(found.is_empty().then_some(None));
            for real in found {
                if logical.is_some() || !folders.iter().flatten().any(|folder| folder.real == real) {
                    let logical = Some(logical.map_or(real.as_str(), String::as_str).to_owned());
                    folders.push(Some(Folder { real, logical }));
                }
            }
            is_sure
        };
        let base =
            if path.starts_with('/') { Some(String::new()) } else { state.logical_folder(self.analysis.machine) };
        match base.map(|base| without_dots(&base, path)).filter(|_| !is_physical) {
            None => add(path, None),
            Some(logical) if !path.contains("..") => add(path, Some(&logical)),
            // bash takes `..` off the path by which it came, and asks the kernel only if that fails.
            Some(logical) => add(&logical, Some(&logical)) & add(path, None),
        }
    }
}

fn without_dots(base: &str, path: &str) -> String {
    let mut names = Vec::new();
    for name in base.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop(),
            _ => names.push(name),
        }
    }
    format!("/{}", names.join("/"))
}
