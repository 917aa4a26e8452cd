//! Black-box tests: each starts the real binary on a free port and asserts literal JSON.

mod accounts;
mod bad_input;
mod command_line;
mod crashes;
mod crowd;
mod greeting;
mod hosting;
mod http;
mod latency;
mod leaderboards;
mod limits;
mod live_list;
mod moves;
mod outages;
mod photos;
mod quick_match;
mod ratings;
mod reactions;
mod reconnect;
mod replays;
mod rooms;
mod second_tab;
mod shutdown;
mod spectate;
mod support;
mod unusable_store;
