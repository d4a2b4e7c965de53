//! Who may use the API: loopback and `trustedHosts`, and never a page of another site.

use std::net::IpAddr;

use serde::Deserialize;
use ts_rs::TS;

use crate::text::{Text, text};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Caller {
    /// The host admits only same-origin requests to a loopback address, and shows no headers.
    Loopback,
    /// The headers `Host`, `Origin` and `Sec-Fetch-Site`.
    Http { host: Option<String>, origin: Option<String>, fetch_site: Option<String> },
}

impl Caller {
    pub fn check(&self, trusted_hosts: &[String]) -> Result<(), Text> {
        let Caller::Http { host, origin, fetch_site } = self else { return Ok(()) };
        let host = host.as_deref().unwrap_or_default().to_ascii_lowercase();
        let is_own_origin = |origin: &str| {
            let authority = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
            authority.is_some_and(|authority| authority.eq_ignore_ascii_case(&host))
        };
        let is_own_site = matches!(fetch_site.as_deref(), None | Some("same-origin" | "none"));
        if !is_own_site || !origin.as_deref().is_none_or(is_own_origin) {
            return Err(text("Requests from other sites are refused.", "已拒绝来自其他站点的请求。"));
        }
        let (name, port) = split(&host);
        let admits = |entry: &String| match split(entry) {
            (trusted, None) => trusted == name,
            // A browser leaves out the default port.
            (trusted, Some(wanted)) => {
                trusted == name && port.map_or(matches!(wanted, 80 | 443), |port| port == wanted)
            }
        };
        if is_loopback(name) || trusted_hosts.iter().any(admits) {
            return Ok(());
        }
        Err(text(
            format!("{host} is not in trustedHosts. Open DSH at localhost and add it under Advanced."),
            format!("{host} 不在 trustedHosts 中。请通过 localhost 打开 DSH，并在“高级”中添加。"),
        ))
    }
}

fn split(authority: &str) -> (&str, Option<u16>) {
    let with_port = authority.rsplit_once(':').and_then(|(name, port)| Some((name, Some(port.parse().ok()?))));
    with_port.unwrap_or((authority, None))
}

fn is_loopback(name: &str) -> bool {
    let address = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name);
    name == "localhost" || address.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}
