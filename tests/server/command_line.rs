use std::collections::HashSet;

use tilerace_core::Board;

use crate::support::*;

#[tokio::test]
async fn deal_prints_solvable_boards_of_the_size() {
    let output =
        tilerace().args(["deal", "--size", "5x3", "--count", "50"]).output().await.unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    let text = String::from_utf8(output.stdout).unwrap();
    let boards: HashSet<Board> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(boards.len(), 50);
    assert!(boards.iter().all(|board| board.size().to_string() == "5x3"));
}

#[tokio::test]
async fn check_reads_a_board_as_a_spreadsheet_saves_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "\u{FEFF}1\t2\t3\r\n\t5\t6\r\n4\t7\t8\r\n";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()]
    {
        std::fs::write(&file, bytes).unwrap();
        let output = tilerace().arg("check").arg(file.path()).output().await.unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("{BOARD}\n"));
    }
    std::fs::write(&file, "2 1\n3 _").unwrap();
    assert!(complaint(tilerace().arg("check").arg(file.path())).await.contains("unsolvable"));
}

#[tokio::test]
async fn check_wants_one_board_and_turns_a_gap_first_one() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1 2 3 4 5 6 7 8 0\n1 2 3 0 5 6 4 7 8\n").unwrap();
    assert!(complaint(tilerace().arg("check").arg(file.path())).await.contains("2 boards"));
    std::fs::write(&file, "(1, 2, 0, 3, 4, 5, 6, 7, 8)").unwrap();
    let output = tilerace().args(["check", "--goal", "gap-first"]).arg(file.path()).output().await;
    assert_eq!(output.unwrap().stdout, b"1 2 3/4 5 6/0 7 8\n");
}

#[tokio::test]
async fn a_bad_flag_or_variable_gives_one_sentence() {
    for (args, cause) in [
        (&["deal", "--size", "1x9"][..], "1x9 is not possible"),
        (&["serve", "--countdown", "soon"], "such as 250ms or 3s"),
        (&["--drain", "999999999years"], "at most an hour"),
        (&["--listen", "8080"], "an address and a port"),
        (&["--base-path", "/a b"], "such as /tilerace"),
        (&["--public-url", "example.org"], "such as https://"),
        (&["--public-url", "https://example.org/a", "--base-path", "/b"], "give only one"),
        (&["--public-url", "https://example.org:99999"], "from 1 to 65535"),
        (&["--public-url", "https://example.org:0/a"], "from 1 to 65535"),
        (&["--public-url", "https://[::1]:x"], "from 1 to 65535"),
        (&["--public-url", "https://:80"], "such as https://"),
        (&["--trusted-proxies", "all"], "addresses or networks"),
        (&["--max-rooms", "0"], "whole number"),
        (&["--log-format", "xml"], "text, json"),
        (&["--lisen", "x"], "'--lisen'"),
    ] {
        let text = complaint(tilerace().args(args)).await;
        assert!(text.contains(cause), "{text}");
    }
    assert!(complaint(tilerace().env("TILERACE_DRAIN", "x")).await.contains("--drain"));
}

#[tokio::test]
async fn an_empty_variable_counts_as_unset() {
    let manual = include_str!("../../docs/settings.md").lines();
    let flags = manual.filter_map(|line| line.strip_prefix("| `--")?.split('`').next());
    let mut command = tilerace();
    for flag in flags {
        command.env(format!("TILERACE_{}", flag.to_uppercase().replace('-', "_")), "");
    }
    let folder = tempfile::TempDir::new().unwrap();
    command.current_dir(&folder).stderr(std::process::Stdio::null());
    let _serving = Process::start(command, "127.0.0.1:0", &[]).await;
    assert!(folder.path().join("data/tilerace.db").is_file());
}

#[tokio::test]
async fn a_port_in_use_gives_one_sentence() {
    let server = Server::start().await;
    let text = complaint(tilerace().args(["--listen", &server.address])).await;
    assert!(
        text.contains(&format!("{} because another program is using that port", server.address))
    );
}

#[tokio::test]
async fn healthcheck_succeeds_only_while_the_server_is_alive() {
    let mut server = Server::with(&["--base-path", "/tiles"]).await;
    let port = server.address.trim_end_matches("/tiles").rsplit(':').next().unwrap().to_owned();
    let mut check = tilerace();
    check.arg("healthcheck").env("TILERACE_LISTEN", format!("0.0.0.0:{port}"));
    assert!(check.status().await.unwrap().success());
    server.kill().await;
    assert!(complaint(&mut check).await.contains("No server answers"));
}

#[tokio::test]
async fn the_server_says_how_to_share_it() {
    let mut server = Server::start().await;
    assert!(server.banner.contains("To let others in, add --listen 0.0.0.0:"));
    server.restart(&["--listen", "0.0.0.0:0"]).await;
    let sharing = server.banner.lines().nth(1).unwrap();
    assert!(
        sharing.to_lowercase().contains("share")
            && !sharing.contains("127.0.0.1")
            && !sharing.contains("0.0.0.0"),
        "{sharing}"
    );
    assert_eq!(server.get("/healthz").await.status(), 200);
}

#[tokio::test]
async fn every_setting_has_its_variable_and_its_row_in_the_manual() {
    let help =
        String::from_utf8(tilerace().args(["serve", "-h"]).output().await.unwrap().stdout).unwrap();
    let flags = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next());
    let mut flags: Vec<&str> = flags.collect();
    for flag in &flags {
        assert!(
            help.contains(&format!("[env: TILERACE_{}", flag.to_uppercase().replace('-', "_"))),
            "{flag}"
        );
    }
    let manual = include_str!("../../docs/settings.md").lines();
    let mut rows: Vec<&str> =
        manual.filter_map(|line| line.strip_prefix("| `--")?.split('`').next()).collect();
    flags.sort_unstable();
    rows.sort_unstable();
    assert!(flags.len() > 20 && flags == rows, "{flags:?}\n{rows:?}");
}
