//! What the server prints once it is ready: where to open it, and how to share it.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;

use crate::config::Network;

/// Docker's and Podman's marks on a container.
const CONTAINER_FILES: [&str; 2] = ["/.dockerenv", "/run/.containerenv"];

pub(super) const NO_ADMIN: &str =
    "To use /admin, add a password to your player there, then run: tilerace admin promote NAME\n";

pub(super) fn text(
    listening: SocketAddr,
    metrics: Option<SocketAddr>,
    network: &Network,
) -> String {
    let (ip, port) = (listening.ip(), listening.port());
    let url = |ip: IpAddr| format!("http://{}{}", SocketAddr::new(ip, port), network.base_path());
    let sharing = match network.public_url() {
        Some(public) => format!("Share it as {public}"),
        None if ip.is_loopback() => {
            format!("Only this machine can open it. To let others in, add --listen 0.0.0.0:{port}")
        }
        None if !ip.is_unspecified() => format!("Share it as {}", url(ip)),
        None if CONTAINER_FILES.iter().any(|file| Path::new(file).exists()) => {
            "Share it by the address of the container's host and the port that is published there"
                .into()
        }
        None => match network_addresses().map(url).collect::<Vec<_>>().join(" or ") {
            urls if urls.is_empty() => "This machine has no network address to share".into(),
            urls => format!("On your network, share it as {urls}"),
        },
    };
    let metrics =
        metrics.map(|at| format!("Metrics are at http://{at}/metrics\n")).unwrap_or_default();
    format!("Tilerace is ready at {}\n{sharing}\n{metrics}", url(crate::http::reachable(ip)))
}

fn network_addresses() -> impl Iterator<Item = IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let is_virtual =
        |name: &str| ["docker", "br-", "virbr"].iter().any(|kind| name.starts_with(kind));
    let real = interfaces
        .filter(move |one| !one.is_loopback() && !one.is_link_local() && !is_virtual(&one.name));
    real.map(|one| one.ip()).filter(IpAddr::is_ipv4).take(3)
}
