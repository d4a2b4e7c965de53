//! What the person reads, in English and Chinese.

use super::examine::Examined;
use super::{Approver, Prompt, PromptOrigin, Reason};
use crate::findings::{Finding, Language};
use crate::policy::{Terms, Verdict, Why};
use crate::review::is_unseen;
use crate::store::Decider;
use crate::text::{Text, text};

const REASONS_ON_CARD: usize = 12;
const REASONS_IN_TEXT: usize = 4;
/// The most that a prompt's text quotes of the model, the reviewer or another plugin.
const QUOTED_BYTES: usize = 600;

pub(super) fn shortened(text: &str, bytes: usize) -> String {
    match text.split_at_checked(text.floor_char_boundary(bytes)) {
        Some((start, rest)) if !rest.is_empty() => format!("{start}…"),
        _ => text.to_owned(),
    }
}

/// Spells out the characters with which a text could break a line, move the cursor or turn its neighbours round.
pub fn visible(text: &str) -> String {
    text.chars().map(|it| if is_unseen(it) { it.escape_default().to_string() } else { it.to_string() }).collect()
}

/// Why the verdict is what it is, where the findings do not say.
pub(super) fn circumstance(examined: &Examined, approver: &Approver) -> Option<Text> {
    Some(match &examined.verdict {
        Verdict::Reject | Verdict::Ask(Why::DenyListed) => match &examined.listed {
            Some(entry) if examined.holds_denied_call() => {
                let denied = shortened(&entry.summary, QUOTED_BYTES);
                text(
                    format!("This call includes one that is on your deny list: {denied}."),
                    format!("此调用包含你的拒绝列表中的调用：{denied}。"),
                )
            }
            _ => text("This call is on your deny list.", "此调用在你的拒绝列表中。"),
        },
        Verdict::Ask(Why::Inactive) => {
            let cause = approver.health().stopped_by.into_iter().next().unwrap_or_default();
            text(
                format!("Nothing is approved automatically just now: {}.", cause.en.trim_end_matches('.')),
                format!("目前不会自动批准任何调用：{}。", cause.zh.trim_end_matches('。')),
            )
        }
        Verdict::Ask(Why::Repeated) => text(
            "This command already ran inside the sandbox in this turn, and now asks for more.",
            "此命令本轮已在沙箱内运行过，现在请求更多权限。",
        ),
        Verdict::Ask(Why::NoFence) => text("There is no fence to hold this call.", "没有可用于约束此调用的围栏。"),
        Verdict::Ask(Why::FenceFailed) => text("The fence could not be put on this call.", "未能为此调用加上围栏。"),
        Verdict::Ask(Why::SlowPattern(pattern)) => text(
            format!("The harmless pattern {pattern} takes too long to match."),
            format!("无害模式 {pattern} 的匹配耗时过长。"),
        ),
        Verdict::Ask(Why::Unspelled { rule, place: Some(place) }) => {
            let place = shortened(place, QUOTED_BYTES);
            text(
                format!("Your rule {rule} does not name {place}, where the command could write."),
                format!("你的规则 {rule} 没有写明 {place}，而该命令可能写入那里。"),
            )
        }
        Verdict::Ask(Why::Unspelled { rule, place: None }) => text(
            format!("Your rule {rule} does not apply, since it is not known where the command could write."),
            format!("无法确定该命令可能写入何处，因此你的规则 {rule} 不适用。"),
        ),
        Verdict::Ask(Why::Plugin) => text("Another plugin asks about this call.", "另一个插件请求确认此调用。"),
        Verdict::Ask(Why::UnknownTool) => text("Only you can answer for this call.", "此调用只能由你确认。"),
        Verdict::Ask(Why::Findings) | Verdict::OutOfScope | Verdict::Allow { .. } | Verdict::Review => return None,
    })
}

/// The circumstance, and then the findings from the gravest down.
pub(super) fn reasons(examined: &Examined, approver: &Approver) -> Vec<Reason> {
    let circumstance = circumstance(examined, approver).map(|Text { en, zh }| Reason { kind: None, en, zh });
    let mut reasons = Vec::from_iter(circumstance);
    let mut findings: Vec<&Finding> = examined.assessment.findings.iter().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.kind));
    for (place, finding) in findings.iter().enumerate() {
        if reasons.len() == REASONS_ON_CARD {
            let more = findings.len() - place;
            reasons.push(Reason { kind: None, en: format!("And {more} more."), zh: format!("另有 {more} 项。") });
            break;
        }
        let en = format!("This call {}.", finding.describe(Language::En));
        let reason =
            Reason { kind: Some(finding.kind), en, zh: format!("此调用{}。", finding.describe(Language::Zh)) };
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    reasons
}

/// The text for DSH's own card. Our card knows our questions by its first words.
pub(super) fn prompt_text(prompt: &Prompt) -> Text {
    let quoted = |text: &str| shortened(text, QUOTED_BYTES);
    let mut parts: Vec<Text> =
        prompt.reasons.iter().take(REASONS_IN_TEXT).map(|reason| text(&reason.en, &reason.zh)).collect();
    let mut add = |applies: bool, en: &str, zh: &str| parts.extend(applies.then(|| text(en, zh)));
    add(prompt.reasons.len() > REASONS_IN_TEXT, "There is more.", "还有其他原因。");
    if let Some(path) = prompt.path.as_ref().filter(|path| !prompt.reasons.iter().any(|it| it.en.contains(*path))) {
        add(true, &format!("File: {path}."), &format!("文件：{path}。"));
    }
    if let Some(folder) = prompt.folder.as_ref().filter(|_| prompt.origin == PromptOrigin::Escalation) {
        add(true, &format!("Working folder: {folder}."), &format!("工作目录：{folder}。"));
    }
    add(prompt.unsandboxed, "If you allow it, it runs with no sandbox.", "若允许，它将在没有沙箱的情况下运行。");
    if let Some(folder) = prompt.suggestion.as_ref().map(|suggestion| &suggestion.label) {
        let en = format!(
            "To avoid this question, trust {folder} (add it to trustedAreas, or type /auto-approval trust {folder})."
        );
        add(
            true,
            &en,
            &format!("信任 {folder} 即可免去此询问（加入 trustedAreas，或输入 /auto-approval trust {folder}）。"),
        );
    }
    add(
        prompt.teaches_allow,
        "Allowing it again puts it on this project's allow list, and it will no longer ask.",
        "再次允许会将其加入本项目的允许列表，此后不再询问。",
    );
    add(
        prompt.teaches_deny,
        "Rejecting it again puts it on this project's deny list.",
        "再次拒绝会将其加入本项目的拒绝列表。",
    );
    add(
        prompt.offers_to_remember,
        "You have allowed it before. The agent can rewrite what it runs, so it is remembered only if you choose that on the web card.",
        "你之前允许过它。由于智能体可以改写它运行的内容，只有你在网页卡片上选择记住时才会记住。",
    );
    if let Some(review) = prompt.reviewer.as_deref().map(quoted) {
        add(true, &format!("Reviewer: {review}"), &format!("审核模型：{review}"));
    }
    // Words that are not ours come last, where they cannot pass for a finding.
    if prompt.origin == PromptOrigin::Plugin {
        let reason = quoted(&prompt.host_reason);
        add(true, &format!("The plugin says: {reason}"), &format!("该插件称：{reason}"));
    } else if let Some(claim) = prompt.claim.as_deref().map(quoted) {
        add(true, &format!("The model claims: {claim}"), &format!("模型声称：{claim}"));
    }
    let (en, zh): (Vec<String>, Vec<String>) = parts.into_iter().map(|part| (part.en, part.zh)).unzip();
    text(visible(&format!("Auto Approval: {}", en.join(" "))), visible(&format!("Auto Approval：{}", zh.concat())))
}

/// The verdict in one sentence.
pub(super) fn summary(verdict: &Verdict) -> Text {
    match verdict {
        Verdict::OutOfScope => text("Auto Approval is off, so you would be asked.", "自动批准已关闭，因此会询问你。"),
        Verdict::Allow { terms: Terms::Fenced { .. }, .. } => text(
            "It would run with no prompt, inside the sandbox widened to your trusted areas.",
            "无需询问，将在扩展到受信任区域的沙箱内运行。",
        ),
        Verdict::Allow { by: Decider::Inspection, .. } => text(
            "It only looks at the machine, which a sandbox would hide, so it would run with no prompt and no sandbox.",
            "它只查看本机状态，而沙箱会遮蔽这些信息，因此无需询问，在没有沙箱的情况下运行。",
        ),
        Verdict::Allow { rule: None, .. } => text(
            "It has no finding, so it would run with no prompt and no sandbox.",
            "未发现问题，无需询问，在没有沙箱的情况下运行。",
        ),
        Verdict::Allow { rule: Some(rule), .. } => text(
            format!("Your rule allows it, so it would run with no prompt and no sandbox: {rule}"),
            format!("你的规则允许它，无需询问，在没有沙箱的情况下运行：{rule}"),
        ),
        Verdict::Review => text("The reviewer would be asked.", "将交由审核模型判断。"),
        Verdict::Ask(_) => text("You would be asked.", "将会询问你。"),
        Verdict::Reject => text("It would be rejected.", "将被拒绝。"),
    }
}
