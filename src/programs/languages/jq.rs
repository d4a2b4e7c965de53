//! What a jq filter reads. It cannot write or run anything, but modules come from files that it names itself.

use super::Reach;

pub fn reach(filter: &str) -> Vec<Reach<'_>> {
    // Directives stand before everything but comments, so elsewhere these words are only keys or strings.
    let start = filter.trim_start();
    let may_have_directives = ["#", "module", "import", "include"].iter().any(|word| start.starts_with(word));
    let loads_module = may_have_directives && (filter.contains("import") || filter.contains("include"));
    if loads_module || filter.contains("modulemeta") { vec![Reach::Unknown] } else { Vec::new() }
}
