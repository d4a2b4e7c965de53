use dsh_auto_approval::findings::Assessment;

/// Compares with `none`, or with the exact kinds in any order. `inspect` is needed only when there is no finding.
pub fn mismatch(command: &str, assessment: &Assessment, wanted: &str) -> Option<String> {
    let mut found: Vec<&str> = assessment.kinds().iter().map(|kind| kind.name()).collect();
    let mut wanted: Vec<&str> = wanted.split_whitespace().filter(|kind| *kind != "none").collect();
    if assessment.inspects && (found.is_empty() || wanted.contains(&"inspect")) {
        found.push("inspect");
    }
    found.sort_unstable();
    wanted.sort_unstable();
    let causes: Vec<String> = assessment.findings.iter().map(|it| format!("{:?} {}", it.cause, it.subject)).collect();
    (found != wanted).then(|| format!("{command}\n    wanted {wanted:?}, found {found:?}: {}", causes.join("; ")))
}
