//! Where build tools keep their downloads. A blocked write is most often to one of these.
//!
//! Each is the narrowest folder that lets its tool work, and never the tool's programs or its configuration.

use serde::Serialize;

use crate::findings::Assessment;
use crate::machine::Machine;
use crate::paths::{Last, Platform, RealPath};
use crate::rules::program_name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ToolCache {
    pub tool: &'static str,
    pub path: RealPath,
}

struct Cache {
    tool: &'static str,
    /// The programs that write to it.
    programs: &'static [&'static str],
    /// The first of these that the environment allows is the folder. `$CACHE` and `$DATA` are the platform's.
    places: &'static [&'static str],
}

const fn cache(tool: &'static str, programs: &'static [&'static str], places: &'static [&'static str]) -> Cache {
    Cache { tool, programs, places }
}

const CARGO: &[&str] = &["cargo"];
const GRADLE: &[&str] = &["gradle", "gradlew"];

/// `$LOCALAPPDATA` is set only on Windows.
const CACHES: &[Cache] = &[
    cache("npm", &["npm", "npx"], &["$npm_config_cache", "$NPM_CONFIG_CACHE", "$LOCALAPPDATA/npm-cache", "~/.npm"]),
    cache(
        "pnpm",
        &["pnpm", "pnpx"],
        &[
            "$pnpm_config_store_dir",
            "$npm_config_store_dir",
            "$PNPM_HOME/store",
            "$XDG_DATA_HOME/pnpm/store",
            "$DATA/pnpm/store",
        ],
    ),
    cache(
        "pnpm",
        &["pnpm", "pnpx"],
        &["$npm_config_cache_dir", "$XDG_CACHE_HOME/pnpm", "$LOCALAPPDATA/pnpm-cache", "$CACHE/pnpm"],
    ),
    cache(
        "Yarn",
        &["yarn"],
        &["$YARN_CACHE_FOLDER", "$LOCALAPPDATA/Yarn/Cache", "$XDG_CACHE_HOME/yarn", "$CACHE/yarn"],
    ),
    cache(
        "Yarn",
        &["yarn"],
        &["$YARN_GLOBAL_FOLDER", "$LOCALAPPDATA/Yarn/Berry", "$XDG_DATA_HOME/yarn/berry", "~/.yarn/berry"],
    ),
    cache("Bun", &["bun", "bunx"], &["$BUN_INSTALL_CACHE_DIR", "$BUN_INSTALL/install/cache", "~/.bun/install/cache"]),
    cache("uv", &["uv", "uvx"], &["$UV_CACHE_DIR", "$LOCALAPPDATA/uv/cache", "$XDG_CACHE_HOME/uv", "~/.cache/uv"]),
    cache("pip", &["pip"], &["$PIP_CACHE_DIR", "$LOCALAPPDATA/pip/Cache", "$XDG_CACHE_HOME/pip", "$CACHE/pip"]),
    cache("Cargo", CARGO, &["$CARGO_HOME/registry", "~/.cargo/registry"]),
    cache("Cargo", CARGO, &["$CARGO_HOME/git", "~/.cargo/git"]),
    cache("Go", &["go"], &["$GOCACHE", "$XDG_CACHE_HOME/go-build", "$CACHE/go-build"]),
    // The checksum database lies beside the modules.
    cache("Go", &["go"], &["$GOMODCACHE", "$GOPATH/pkg", "~/go/pkg"]),
    cache("Maven", &["mvn", "mvnw"], &["$MAVEN_REPO_LOCAL", "~/.m2/repository"]),
    cache("Maven", &["mvnw"], &["$MAVEN_USER_HOME/wrapper", "~/.m2/wrapper"]),
    cache("Gradle", GRADLE, &["$GRADLE_USER_HOME/caches", "~/.gradle/caches"]),
    cache("Gradle", GRADLE, &["$GRADLE_USER_HOME/wrapper", "~/.gradle/wrapper"]),
    cache("Gradle", GRADLE, &["$GRADLE_USER_HOME/daemon", "~/.gradle/daemon"]),
    cache("Gradle", GRADLE, &["$GRADLE_USER_HOME/native", "~/.gradle/native"]),
    cache("Gradle", GRADLE, &["$GRADLE_USER_HOME/.tmp", "~/.gradle/.tmp"]),
    cache("NuGet", &["dotnet", "nuget"], &["$NUGET_PACKAGES", "~/.nuget/packages"]),
    cache(
        "NuGet",
        &["dotnet", "nuget"],
        &["$NUGET_HTTP_CACHE_PATH", "$LOCALAPPDATA/NuGet/v3-cache", "$XDG_DATA_HOME/NuGet", "~/.local/share/NuGet"],
    ),
];

/// Every cache's place on this machine, whether or not it exists yet.
pub(super) fn all(machine: &Machine) -> impl Iterator<Item = ToolCache> {
    CACHES.iter().filter_map(|cache| cache.locate(machine))
}

/// A call with no finding writes only what it names, unless a package manager keeps notes while it answers.
pub(super) fn may_be_used(assessment: &Assessment) -> bool {
    let has_cache = |program: String| CACHES.iter().any(|cache| cache.programs.contains(&program.as_str()));
    let programs = assessment.steps.iter().filter_map(|step| step.words.first()?.text());
    !assessment.findings.is_empty() || programs.map(program_name).any(has_cache)
}

pub(super) fn of_program<'a>(program: &'a str, machine: &'a Machine) -> impl Iterator<Item = ToolCache> + 'a {
    CACHES.iter().filter(move |cache| cache.programs.contains(&program)).filter_map(|cache| cache.locate(machine))
}

impl Cache {
    fn locate(&self, machine: &Machine) -> Option<ToolCache> {
        let place = self.places.iter().find_map(|place| expand(place, machine))?;
        // The home folder is resolved already, and this runs for each fenced call.
        let below_home = place.strip_prefix(machine.home.as_str()).and_then(|rest| rest.strip_prefix('/'));
        let below_home = below_home.map(|rest| rest.trim_start_matches('/'));
        let path =
            machine.resolver().resolve(Some(&machine.home), below_home.unwrap_or(&place), Last::Follow).ok()?.path;
        Some(ToolCache { tool: self.tool, path })
    }
}

fn expand(place: &str, machine: &Machine) -> Option<String> {
    let (start, rest) = place.split_once('/').unwrap_or((place, ""));
    let folder = match (start, machine.platform) {
        ("~", _) => return Some(machine.home.join(rest)),
        ("$CACHE" | "$DATA", Platform::Windows) => machine.variable("LOCALAPPDATA")?,
        ("$CACHE", Platform::MacOs) => "~/Library/Caches",
        ("$DATA", Platform::MacOs) => "~/Library",
        ("$CACHE", Platform::Linux) => "~/.cache",
        ("$DATA", Platform::Linux) => "~/.local/share",
        ("$LOCALAPPDATA", Platform::Linux | Platform::MacOs) => return None,
        // GOPATH may be a list, and Go downloads to its first folder.
        ("$GOPATH", Platform::Windows) => machine.variable("GOPATH")?.split(';').next()?,
        ("$GOPATH", _) => machine.variable("GOPATH")?.split(':').next()?,
        ("$MAVEN_REPO_LOCAL", _) => (["MAVEN_ARGS", "MAVEN_OPTS"].iter().filter_map(|name| machine.variable(name)))
            .flat_map(str::split_whitespace)
            .find_map(|option| option.strip_prefix("-Dmaven.repo.local="))?,
        _ => machine.variable(start.trim_start_matches('$'))?,
    };
    let folder = folder.strip_prefix("~/").map_or_else(|| folder.to_owned(), |below| machine.home.join(below));
    machine.platform.is_absolute(&folder).then(|| format!("{folder}/{rest}"))
}
