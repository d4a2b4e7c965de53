//! Facts about the machine that hold for as long as DSH runs.

mod environment;

use std::collections::BTreeMap;

use self::environment::Environment;
use crate::findings::sensitive::is_of_system;
use crate::paths::windows::Shares;
use crate::paths::{Disk, MemoryDisk, MeteredDisk, Platform, RealDisk, RealPath, Resolved, Resolver};

/// The port of `dsh web`, unless it is given another.
const DEFAULT_PORT: u16 = 3080;

#[derive(Debug, thiserror::Error)]
#[error("{0} is not set to an absolute path")]
pub struct MissingFolder(&'static str);

/// One entry of PATH.
pub struct SearchFolder {
    pub written: String,
    pub is_absolute: bool,
    /// Where it leads, if it belongs to the system. Only an administrator can move such a folder.
    pub of_system: Option<Resolved>,
    /// It is an earlier system folder under another name, as `/bin` often is `/usr/bin`.
    pub is_repeat: bool,
}

pub struct Machine {
    pub platform: Platform,
    pub disk: MeteredDisk,
    pub home: RealPath,
    pub dsh_home: RealPath,
    /// The folders that hold DSH's code and ours. The host adds them.
    pub installation: Vec<RealPath>,
    /// What DSH's sandbox lets every command write.
    pub temp: Vec<RealPath>,
    /// The ports on which a DSH may listen. The host adds its own.
    pub dsh_ports: Vec<u16>,
    /// PATH's entries, in order.
    pub search_path: Vec<SearchFolder>,
    /// Where each trusted area led when it was configured. One that has come to lead elsewhere is ignored.
    pub area_places: BTreeMap<String, RealPath>,
    environment: Environment,
    pub shares: Shares,
}

impl Machine {
    /// The machine that this process runs on.
    pub fn current() -> Result<Self, MissingFolder> {
        let text = |value: std::ffi::OsString| value.to_string_lossy().into_owned();
        let environment = std::env::vars_os().map(|(name, value)| (text(name), text(value)));
        Self::new(Platform::CURRENT, Box::new(RealDisk), environment)
    }

    /// A Windows machine with the home folder `C:\Users\user`, on which only `disk` exists.
    pub fn windows(disk: MemoryDisk) -> Result<Self, MissingFolder> {
        let environment = [
            ("USERPROFILE", r"C:\Users\user"),
            ("APPDATA", r"C:\Users\user\AppData\Roaming"),
            ("LOCALAPPDATA", r"C:\Users\user\AppData\Local"),
            ("TEMP", r"C:\Users\user\AppData\Local\Temp"),
            ("TMP", r"C:\Users\user\AppData\Local\Temp"),
            ("SystemRoot", r"C:\Windows"),
            ("PATH", r"C:\Windows\System32"),
        ];
        Self::new(Platform::Windows, Box::new(disk), environment.map(|(name, value)| (name.into(), value.into())))
    }

    /// `environment` is what commands inherit. It must name the home folder.
    pub fn new(
        platform: Platform,
        disk: Box<dyn Disk>,
        environment: impl IntoIterator<Item = (String, String)>,
    ) -> Result<Self, MissingFolder> {
        let is_windows = platform == Platform::Windows;
        let environment: BTreeMap<String, String> = (environment.into_iter())
            .map(|(name, value)| (if is_windows { name.to_ascii_uppercase() } else { name }, value))
            .collect();
        let shares = Shares::default();
        environment
            .values()
            .filter(|_| is_windows)
            .flat_map(|value| value.split(';'))
            .for_each(|path| shares.admit(path));
        let resolver = Resolver { disk: disk.as_ref(), platform, shares: &shares };
        let real = |path: &str| resolver.absolute(path).ok().map(|found| found.path);
        let variable = |name: &str| environment.get(name).map(String::as_str).filter(|value| !value.trim().is_empty());

        let home_variable = if is_windows { "USERPROFILE" } else { "HOME" };
        let home = variable(home_variable).and_then(real).ok_or(MissingFolder(home_variable))?;
        let dsh_home = variable("DSH_HOME").unwrap_or("~/.dsh");
        let dsh_home = dsh_home.strip_prefix('~').map_or_else(|| real(dsh_home), |rest| real(&home.join(rest)));
        let dsh_home = dsh_home.ok_or(MissingFolder("DSH_HOME"))?;
        let temp = if is_windows { [variable("TEMP"), variable("TMP")] } else { [Some("/tmp"), variable("TMPDIR")] };
        let mut temp: Vec<RealPath> = temp.into_iter().flatten().filter_map(real).collect();
        temp.dedup();
        let mut search_path: Vec<SearchFolder> = Vec::new();
        for written in variable("PATH").unwrap_or("/usr/bin:/bin").split(if is_windows { ';' } else { ':' }) {
            let written = if is_windows { written.trim_matches('"') } else { written };
            if !(search_path.iter().any(|earlier| earlier.written == written) || is_windows && written.is_empty()) {
                let of_system = resolver.absolute(written).ok().filter(is_of_system);
                let mut earlier = search_path.iter().filter_map(|folder| folder.of_system.as_ref());
                search_path.push(SearchFolder {
                    written: written.to_owned(),
                    is_absolute: platform.is_absolute(written),
                    is_repeat: of_system.as_ref().is_some_and(|this| earlier.any(|other| other.path == this.path)),
                    of_system,
                });
            }
        }
        let (installation, dsh_ports, area_places) = (Vec::new(), vec![DEFAULT_PORT], BTreeMap::new());
        Ok(Self {
            platform,
            disk: MeteredDisk::new(disk),
            home,
            dsh_home,
            installation,
            temp,
            dsh_ports,
            search_path,
            area_places,
            environment: Environment::new(environment),
            shares,
        })
    }

    pub fn resolver(&self) -> Resolver<'_> {
        Resolver { disk: &self.disk, platform: self.platform, shares: &self.shares }
    }

    /// Resolves an absolute path that the user or the host has named. It may lie on any network share.
    pub fn resolve_named(&self, path: &str) -> Option<Resolved> {
        if self.platform == Platform::Windows {
            self.shares.admit(path);
        }
        self.resolver().absolute(path).ok()
    }

    /// The real path of such a one.
    pub fn real(&self, path: &str) -> Option<RealPath> {
        self.resolve_named(path).map(|found| found.path)
    }

    /// Notes where each new area leads, and forgets those that are no longer configured.
    pub fn pin_areas(&mut self, areas: &[String]) {
        let place = |area: &String| self.area_places.get(area).cloned().or_else(|| self.real(area));
        self.area_places = areas.iter().filter_map(|area| Some((area.clone(), place(area)?))).collect();
    }

    /// A variable that commands inherit.
    pub fn variable(&self, name: &str) -> Option<&str> {
        match self.platform {
            Platform::Windows => self.environment.get(&name.to_ascii_uppercase()),
            Platform::Linux | Platform::MacOs => self.environment.get(name),
        }
    }

    /// The inherited variables whose names start with `prefix`.
    pub fn variables_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.environment.starting_with(prefix)
    }
}
