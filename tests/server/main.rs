//! Black-box tests: each starts the real binary on a free port and asserts literal JSON.

mod bad_input;
mod command_line;
mod crowd;
mod greeting;
mod hosting;
mod http;
mod latency;
mod limits;
mod live_list;
mod moves;
mod photos;
mod quick_match;
mod reactions;
mod reconnect;
mod rooms;
mod second_tab;
mod shutdown;
mod spectate;
mod support;
