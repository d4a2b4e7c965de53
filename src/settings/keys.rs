//! The names of the keys, and what a misspelt one was probably meant to be.

/// Keys that hold other keys.
pub(super) const SECTIONS: [&str; 3] = ["denyList", "reviewer", "reviewer.limits"];

/// Keys whose loss can only lead to fewer approvals, or to more logging.
const SAFE_TO_DROP: [&str; 5] = ["trustedAreas", "harmlessPatterns", "commandPrefixes", "trustedHosts", "logDecisions"];

const MAY_RESTRICT: [&str; 18] = [
    "mode",
    "enabled",
    "requireTrustedPreset",
    "dangerousPatterns",
    "maxCommandChars",
    "fence",
    "firstTry",
    "toolRules",
    "learnAfter",
    "denyList.enforce",
    "reviewer.mode",
    "reviewer.provider",
    "reviewer.model",
    "reviewer.timeoutMs",
    "reviewer.instructions",
    "reviewer.limits.trustedTranscriptChars",
    "reviewer.limits.untrustedToolDataChars",
    "reviewer.limits.reviewerOutputChars",
];

/// The key that `written` is a slip for, ignoring case, `_` and `-`.
pub(super) fn nearest(written: &str) -> Option<&'static str> {
    let fold = |key: &str| key.chars().take(64).filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
    let written = fold(written);
    // `untrustedAreas` is two letters from `trustedAreas` and means the opposite, so a slip keeps the first letter.
    (SAFE_TO_DROP.into_iter().chain(MAY_RESTRICT).chain(SECTIONS))
        .filter(|key| key.chars().next() == written.chars().next())
        .map(|key| (strsim::osa_distance(&written, &fold(key)), key))
        .filter(|(distance, _)| *distance <= 2)
        .min()
        .map(|(_, key)| key)
}

pub(super) fn is_safe_to_drop(key: &str) -> bool {
    SAFE_TO_DROP.contains(&key)
}
