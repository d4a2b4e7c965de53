//! The web client's endpoints. They check the caller, and are otherwise thin callers of the [`Approver`].

mod access;
mod areas;
mod edit;
mod history;
mod messages;
mod overview;

use serde_json::json;

pub use access::Caller;
pub use edit::{Change, SettingKey};
pub use messages::{Chosen, Errand, Exchange, HostFacts, Request, Response, Served};

use crate::approver::{Approver, ChoiceKind, Fencing, Judgement, Trial};
use crate::machine::Machine;
use crate::paths::Platform;
use crate::settings::{PrefixTool, clean_area};
use crate::text::{Text, text};

pub const MAX_BODY_BYTES: usize = 256 * 1024;

type Handled = Result<Served, Text>;

fn ok(response: Response, errand: Option<Errand>) -> Served {
    Served { status: 200, response, errand, chosen: None }
}

pub fn serve(approver: &mut Approver, exchange: &Exchange) -> Served {
    let refuse = |status, why| Served { status, ..ok(Response::Refused(why), None) };
    if let Err(why) = exchange.caller.check(&approver.settings().trusted_hosts) {
        return refuse(403, why);
    }
    if exchange.body.len() > MAX_BODY_BYTES {
        let limit = MAX_BODY_BYTES / 1024;
        return refuse(
            413,
            text(format!("The request is larger than {limit} KiB."), format!("请求超过 {limit} KiB。")),
        );
    }
    let request = match serde_json::from_str(&exchange.body) {
        Ok(request) => request,
        Err(error) => {
            return refuse(400, text(format!("The request is malformed: {error}"), format!("请求格式有误：{error}")));
        }
    };
    handle(approver, request, exchange).unwrap_or_else(|why| refuse(422, why))
}

fn handle(approver: &mut Approver, request: Request, exchange: &Exchange) -> Handled {
    let response = match request {
        Request::Overview {} => Response::Overview(Box::new(overview::overview(approver, exchange))),
        Request::Edit { key, change } => {
            let errand = edit::save(approver.machine(), &exchange.section, key, change)?;
            return Ok(ok(Response::Edit(()), Some(errand)));
        }
        Request::RepairPreset {} => {
            return Ok(ok(Response::RepairPreset(()), (!exchange.host.has_preset).then_some(Errand::RepairPreset)));
        }
        Request::Folders { path } => Response::Folders(areas::folders(approver, &exchange.host, &path)),
        Request::Trial { command, workspace } => Response::Trial(Box::new(trial(approver, command, &workspace)?)),
        Request::Prompt { session, call_id } => Response::Prompt(approver.prompt(&session, &call_id).map(Box::new)),
        Request::Choose { session, call_id, question, answer } => {
            let key = approver.addressee(&session, &call_id, question, &answer)?;
            return choose(approver, exchange, &session, &call_id, Chosen { key, answer });
        }
        Request::Grants { session } => Response::Grants(approver.grants(&session)),
        Request::Revoke { session, id } => Response::Revoke(approver.revoke(&session, id)),
        Request::Log { query } => Response::Log(history::log(approver, &query)?),
        Request::Counts { session } => Response::Counts(history::tally(approver, &session)?),
        Request::Remember { id, key, list, everywhere } => {
            Response::Remember(history::remember(approver, id, &key, list, everywhere)?)
        }
        Request::List { list, search } => Response::List(history::list(approver, list, &search)?),
        Request::Forget { id } => Response::Forget(history::forget(approver, id)?),
    };
    Ok(ok(response, None))
}

fn choose(approver: &Approver, exchange: &Exchange, session: &str, call_id: &str, chosen: Chosen) -> Handled {
    let trusted =
        (chosen.answer.choice == ChoiceKind::TrustAlways).then(|| approver.prompt(session, call_id)?.suggestion);
    let machine = approver.machine();
    let add = |folder: &str| Change::Add { value: areas::spelling(machine, folder).into() };
    let errand = (trusted.flatten())
        .map(|suggestion| edit::save(machine, &exchange.section, SettingKey::TrustedAreas, add(&suggestion.folder)))
        .transpose()?;
    Ok(Served { chosen: Some(chosen), ..ok(Response::Choose(()), errand) })
}

fn trial(approver: &Approver, command: String, workspace: &str) -> Result<Judgement, Text> {
    let machine = approver.machine();
    let workspace = match workspace.trim() {
        "" => no_workspace(machine).to_owned(),
        typed => clean_area(typed, machine.home.as_str(), is_windows(machine))
            .map_err(|cause| text(format!("The workspace {cause}."), format!("工作区{}。", cause.in_chinese())))?,
    };
    let tool = if native_shell(machine) == PrefixTool::Pwsh { "pwsh" } else { "bash" };
    let args = json!({ "command": command });
    Ok(approver.judge(&Trial { tool: tool.to_owned(), args, workspace, fence: Fencing::Actual }))
}

/// Every command may write in the temp folder, so as a workspace it adds nothing.
fn no_workspace(machine: &Machine) -> &str {
    machine.temp.first().unwrap_or(&machine.dsh_home).as_str()
}

fn is_windows(machine: &Machine) -> bool {
    machine.platform == Platform::Windows
}

fn native_shell(machine: &Machine) -> PrefixTool {
    if is_windows(machine) { PrefixTool::Pwsh } else { PrefixTool::Shell }
}
