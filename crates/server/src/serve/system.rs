//! What differs between operating systems: signals and the open-file limit.

use std::io;

/// Ctrl-C and SIGTERM, which process 1 in a container must handle itself.
#[cfg(unix)]
pub(crate) struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    pub(crate) fn listen() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        // Taking this one makes a file-size limit fail a write, as a full disk does, and not kill us.
        drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    pub(crate) async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
pub(crate) struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    pub(crate) fn listen() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    pub(crate) async fn next(&mut self) {
        self.0.recv().await;
    }
}

/// Raises the open-file limit as far as it goes, and returns it if there is one.
#[cfg(unix)]
pub(super) fn raise_open_file_limit() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// Where the hard limit is "unlimited", the kernel still has one, and on macOS a low one.
    const FALLBACKS: [u64; 2] = [1 << 20, 10_240];
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let higher = maximum
        .into_iter()
        .chain(FALLBACKS)
        .filter(|&wanted| current.is_some_and(|now| now < wanted));
    let raise = |&wanted: &u64| {
        setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum }).is_ok()
    };
    higher.into_iter().find(raise).or(current)
}

#[cfg(windows)]
pub(super) fn raise_open_file_limit() -> Option<u64> {
    None
}
