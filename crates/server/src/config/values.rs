//! Readers for the values of flags. Each complaint says what would be right.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use axum::http::Uri;
use ipnet::IpNet;
use tilerace_records::Calendar;

const LONGEST_DURATION: Duration = Duration::from_secs(60 * 60);
const PRIVATE_NETWORKS: &str = "10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7";

type Checked<T> = Result<T, &'static str>;

pub(super) fn address(text: &str) -> Checked<SocketAddr> {
    let found = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    found.ok_or("it must be an address and a port, such as 127.0.0.1:8080")
}

pub(super) fn count(text: &str) -> Checked<usize> {
    let count = count_or_none(text).ok().filter(|&count| count > 0);
    count.ok_or("it must be a whole number from 1 to 100000000")
}

/// For something that a server can do without.
pub(super) fn count_or_none(text: &str) -> Checked<usize> {
    let count = text.parse().ok().filter(|&count| count <= 100_000_000);
    count.ok_or("it must be a whole number from 0 to 100000000")
}

pub(super) fn duration(text: &str) -> Checked<Duration> {
    let duration = humantime::parse_duration(text).ok().filter(|&d| d <= LONGEST_DURATION);
    duration.ok_or("it must be a duration of at most an hour, such as 250ms or 3s")
}

pub(super) fn interval(text: &str) -> Checked<Duration> {
    Some(duration(text)?).filter(|d| d.as_millis() >= 100).ok_or("it must be at least 100ms")
}

/// Timers count in milliseconds, so even an idle server is a little late.
pub(super) fn lag(text: &str) -> Checked<Duration> {
    Some(duration(text)?).filter(|d| d.as_millis() >= 5).ok_or("it must be at least 5ms")
}

pub(super) fn lease(text: &str) -> Checked<Duration> {
    Some(duration(text)?).filter(|d| d.as_secs() >= 1).ok_or("it must be at least 1s")
}

pub(super) fn time_zone(text: &str) -> Checked<Calendar> {
    Calendar::in_zone(text.trim()).ok_or("it must be a zone's name, such as Asia/Shanghai or UTC")
}

/// Gives `/games/tiles`, or nothing for the root.
pub(super) fn base_path(text: &str) -> Checked<String> {
    let segments: Vec<&str> = text.split('/').filter(|segment| !segment.is_empty()).collect();
    let is_plain = |segment: &&str| {
        !segment.starts_with('.')
            && segment.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
    };
    if !segments.iter().all(is_plain) {
        return Err("it must be a path of letters, digits, dashes and dots, such as /tilerace");
    }
    Ok(segments.iter().flat_map(|segment| ["/", segment]).collect())
}

/// An address for people, split where its path begins.
#[derive(Clone)]
pub(crate) struct PublicUrl {
    pub(crate) origin: String,
    pub(crate) path: String,
}

pub(super) fn public_url(text: &str) -> Checked<PublicUrl> {
    const NO_ADDRESS: &str = "it must be an address such as https://tiles.example.org";
    let read = || {
        let url: Uri = text.parse().ok()?;
        let scheme = url.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.:[]".contains(c);
        let authority = Some(url.authority()?.as_str()).filter(|all| all.chars().all(is_plain))?;
        let after_host = authority.strip_prefix(url.host().filter(|host| !host.is_empty())?)?;
        let has_good_port = after_host.is_empty() || url.port_u16().is_some_and(|port| port > 0);
        let path = base_path(url.path()).ok().filter(|_| url.query().is_none())?;
        Some((PublicUrl { origin: format!("{scheme}://{authority}"), path }, has_good_port))
    };
    let (url, has_good_port) = read().ok_or(NO_ADDRESS)?;
    has_good_port.then_some(url).ok_or("its port must be a number from 1 to 65535")
}

#[derive(Clone, Default)]
pub(crate) struct Networks(Vec<IpNet>);

impl Networks {
    pub(crate) fn contain(&self, ip: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&ip.to_canonical()))
    }
}

pub(super) fn networks(text: &str) -> Checked<Networks> {
    let text = text.replace("private", PRIVATE_NETWORKS);
    let items = text.split([',', ' ']).filter(|item| !item.is_empty());
    let networks = items
        .map(|item| item.parse().ok().or_else(|| item.parse::<IpAddr>().ok().map(IpNet::from)));
    let networks = networks.collect::<Option<_>>().map(Networks);
    networks.ok_or(
        "it must list addresses or networks, such as 127.0.0.1,10.0.0.0/8, or be the word private",
    )
}
