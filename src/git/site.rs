//! What git would find from a folder. One call often runs several git commands, and they share one reading of the disk.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Config, Repository, index};
use crate::machine::Machine;
use crate::paths::RealPath;

const MAX_INDEX_BYTES: u64 = 1 << 25;
const SETTINGS_PER_UNIT: usize = 8;

/// Its path, and the length of a hash in it.
type IndexFile = (String, usize);

pub struct Site {
    /// As [`Repository::candidates`] gives them.
    pub repositories: Vec<Repository>,
    /// The whole configuration of each.
    pub configs: Vec<Config>,
}

/// It must not outlive the analysis of one call.
#[derive(Default)]
pub struct Sites {
    user: OnceCell<Config>,
    by_folder: RefCell<BTreeMap<Option<RealPath>, Rc<Site>>>,
    gitlinks: RefCell<BTreeMap<IndexFile, Option<Rc<[String]>>>>,
}

impl Sites {
    /// The system's and the user's settings.
    pub fn user(&self, machine: &Machine) -> &Config {
        self.user.get_or_init(|| Config::of_user(machine))
    }

    /// A folder that is not known has no repository.
    pub fn at(&self, cwd: Option<&RealPath>, machine: &Machine) -> Rc<Site> {
        let read = || {
            let repositories = cwd.map(|cwd| Repository::candidates(cwd, machine)).unwrap_or_default();
            let configs = repositories.iter().map(|repository| self.config(repository, machine)).collect();
            Rc::new(Site { repositories, configs })
        };
        let site = Rc::clone(self.by_folder.borrow_mut().entry(cwd.cloned()).or_insert_with(read));
        site.configs.iter().chain(self.user.get()).for_each(|config| charge_for(config, machine));
        site
    }

    pub(super) fn config(&self, repository: &Repository, machine: &Machine) -> Config {
        let mut config = self.user(machine).clone();
        charge_for(&config, machine);
        config.add_repository(repository, machine);
        config
    }

    /// The nested repositories that an index file records. `None` if it cannot be read.
    pub(super) fn gitlinks(&self, file: String, hash_bytes: usize, machine: &Machine) -> Option<Rc<[String]>> {
        let read = |(file, _): &IndexFile| {
            index::gitlinks(&machine.disk.read(file, MAX_INDEX_BYTES)?, hash_bytes).map(Rc::from)
        };
        self.gitlinks.borrow_mut().entry((file, hash_bytes)).or_insert_with_key(read).clone()
    }
}

/// A configuration is read once, but each command goes through all of its settings.
fn charge_for(config: &Config, machine: &Machine) {
    machine.disk.spend(config.settings.len() / SETTINGS_PER_UNIT);
}
