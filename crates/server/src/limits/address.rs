//! Whose request it is, as far as limits are concerned.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;

use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};

use crate::config::Networks;

const FORWARDED_FOR: &str = "x-forwarded-for";

/// Where a request came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Address(IpAddr);

impl Address {
    /// Each proxy appends the address that it heard from, and the client may have written
    /// whatever comes before. So the client is the rightmost that is no trusted proxy.
    pub(crate) fn resolve(peer: IpAddr, headers: &HeaderMap, trusted: &Networks) -> Self {
        if !trusted.contain(peer)
            && (headers.contains_key(FORWARDED_FOR) || headers.contains_key("forwarded"))
        {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                tracing::warn!(
                    %peer,
                    "ignoring forwarded headers from a peer that is not among --trusted-proxies"
                );
            });
        }
        let lines = headers.get_all(FORWARDED_FOR).into_iter().rev();
        let mut hops =
            lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map_while(read_hop);
        let mut client = peer;
        while trusted.contain(client)
            && let Some(hop) = hops.next()
        {
            client = hop;
        }
        Self::new(client)
    }

    pub(super) fn new(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            // One subscriber has a whole /64.
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()
            }
            ip => ip,
        })
    }

    /// None for a loopback or private address, since a container's bridge or a school's network
    /// may hide a crowd behind it.
    pub(crate) fn if_public(self) -> Option<Self> {
        let local = match self.0 {
            IpAddr::V4(ip) => ip.is_loopback() || ip.is_private() || ip.is_link_local(),
            IpAddr::V6(ip) => {
                ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local()
            }
        };
        (!local).then_some(self)
    }
}

/// Some proxies add the port.
fn read_hop(bytes: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(bytes).ok()?.trim();
    text.parse().ok().or_else(|| text.parse::<SocketAddr>().ok().map(|address| address.ip()))
}
