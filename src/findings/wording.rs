//! Each finding in plain words.

use serde::{Deserialize, Serialize};

use super::{Cause, Kind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Zh,
}

/// The most characters of a subject that a sentence quotes.
const MAX_SUBJECT_CHARS: usize = 300;

/// A phrase that completes "This call ...".
pub fn describe(kind: Kind, cause: Cause, subject: &str, language: Language) -> String {
    let (english, chinese) = phrases(kind, cause);
    let mut shown: String = subject.chars().take(MAX_SUBJECT_CHARS).collect();
    if shown.len() < subject.len() {
        shown.push('…');
    }
    (if language == Language::En { english } else { chinese }).replacen("{}", &shown, 1)
}

fn phrases(kind: Kind, cause: Cause) -> (&'static str, &'static str) {
    match (cause, kind) {
        (Cause::Program, Kind::Opaque) => ("runs {}, which can run other code", "运行 {}，它可能执行其他代码"),
        (Cause::Program, Kind::Outside) => {
            ("runs {}, which acts outside the trusted areas", "运行 {}，它会在受信任区域之外产生影响")
        }
        (Cause::Program, Kind::Publish) => ("runs {}, which changes something remote", "运行 {}，它会更改远程内容"),
        (Cause::Program, Kind::Destroy) => ("runs {}, which can lose work for good", "运行 {}，它可能永久丢失工作成果"),
        (Cause::Program, Kind::Secret) => ("runs {}, which can reveal credentials", "运行 {}，它可能泄露凭据"),
        (Cause::Program, Kind::System) => {
            ("runs {}, which changes the system or its settings", "运行 {}，它会更改系统或系统设置")
        }
        (Cause::Program, Kind::Protected) => {
            ("runs {}, which changes DSH or this plugin", "运行 {}，它会更改 DSH 或本插件")
        }
        (Cause::UnlistedProgram, _) => ("runs {}, whose effects are not known", "运行 {}，其影响未知"),
        (Cause::UnlistedArgument, _) => ("uses {}, whose effects are not known", "使用 {}，其影响未知"),
        (Cause::UnknownWord, _) => ("depends on a value that is known only when it runs", "依赖于运行时才能确定的值"),
        (Cause::WorstCase, Kind::Destroy) => {
            ("may lose work, since not all of {} can be read in advance", "可能丢失工作成果，因为无法预先确定 {}")
        }
        (Cause::WorstCase, Kind::Publish) => {
            ("may change something remote, since not all of {} is understood", "可能更改远程内容，因为无法完全理解 {}")
        }
        (Cause::WorstCase, _) => {
            ("may reach beyond the project, since not all of {} is understood", "可能影响项目之外，因为无法完全理解 {}")
        }
        (Cause::ShellFeature, _) => {
            ("uses the shell in a way that cannot be checked: {}", "以无法检查的方式使用 shell：{}")
        }
        (Cause::RunsCode, _) => ("runs code that cannot be checked: {}", "运行无法检查的代码：{}"),
        (Cause::RiskyCode, _) => ("runs code that contains {}", "运行包含 {} 的代码"),
        (Cause::RunsDownload, _) => ("runs code that it downloads", "运行它下载的代码"),
        (Cause::Environment, _) => {
            ("depends on {}, which can change what a program does", "依赖 {}，它可能改变程序的行为")
        }
        (Cause::ReplaceableProgram, _) => {
            ("runs {}, which the agent could have replaced", "运行 {}，它可能已被智能体替换")
        }
        (Cause::GitHelper, _) => ("lets git start another program: {}", "会让 git 启动其他程序：{}"),
        (Cause::UncertainPath, _) => {
            ("writes in {}, where a link could lead elsewhere", "写入 {}，其中的链接可能指向别处")
        }
        (Cause::WritesOutside, _) => ("writes {}, outside the trusted areas", "写入受信任区域之外的 {}"),
        (Cause::HardLink, _) => ("changes {}, which has a hard link elsewhere", "更改 {}，它在别处还有硬链接"),
        (Cause::RemovesTree, _) => ("removes {} and everything in it", "删除 {} 及其全部内容"),
        (Cause::RemovesMatches, _) => ("removes files by pattern: {}", "按模式删除文件：{}"),
        (Cause::OverwritesMatches, _) => ("overwrites files by pattern: {}", "按模式覆盖文件：{}"),
        (Cause::RemovesMoved, _) => ("removes or overwrites what it moved to {}", "删除或覆盖它刚移动到 {} 的内容"),
        (Cause::MovedToTemp, _) => ("moves work to {}, a temporary place", "将工作成果移动到临时位置 {}"),
        (Cause::DiscardsWork, _) => {
            ("runs {}, which discards work that is not committed or merged", "运行 {}，它会丢弃未提交或未合并的工作")
        }
        (Cause::Credentials, _) => ("reads {}, which may hold credentials", "读取 {}，其中可能含有凭据"),
        (Cause::StartUpFile, _) => {
            ("changes {}, which holds start-up settings or credentials", "更改 {}，其中保存着启动设置或凭据")
        }
        (Cause::GitInternals, _) => ("changes {}, from which git can start programs", "更改 {}，git 可能从中启动程序"),
        (Cause::PathFolder, _) => ("changes {}, in a folder on PATH", "更改 PATH 目录中的 {}"),
        (Cause::SystemPlace, _) => ("changes {}, which belongs to the system", "更改属于系统的 {}"),
        (Cause::OwnFiles, _) => ("touches {}, which belongs to DSH", "涉及属于 DSH 的 {}"),
        (Cause::OwnPort, _) => ("calls {}, which may be DSH's own port", "访问 {}，它可能是 DSH 自己的端口"),
        (Cause::DangerousPattern, _) => ("matches the dangerous pattern {}", "匹配危险模式 {}"),
        (Cause::SlowPattern, _) => {
            ("takes too long to check against the dangerous pattern {}", "与危险模式 {} 的匹配耗时过长")
        }
        (Cause::Repeated, _) => {
            ("repeats {}, which already failed inside the sandbox", "再次运行 {}，它已在沙箱内失败过")
        }
        (Cause::TooLong, _) => ("is longer than {} characters", "超过 {} 个字符"),
        (Cause::TooComplex, _) => ("nests or expands too far to be checked", "嵌套或展开过多，无法检查"),
        (Cause::Unparsable, _) => ("has syntax that cannot be read with certainty", "含有无法确切解析的语法"),
        (Cause::Unresolvable, _) => ("uses {}, which does not resolve to one place", "使用 {}，它无法解析到确定的位置"),
        (Cause::OtherTool, Kind::Publish) => {
            ("uses the tool {}, which may change something remote", "使用工具 {}，它可能更改远程内容")
        }
        (Cause::OtherTool, _) => ("uses the tool {}, whose effects are not known", "使用工具 {}，其影响未知"),
        (Cause::ToolRule, _) => {
            ("uses the tool {}, for which your tool rules want a review", "使用工具 {}，你的工具规则要求对其审核")
        }
    }
}
