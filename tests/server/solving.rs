use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::support::*;

/// The exit status, the output and the errors.
async fn solve_file(flags: &[&str], bytes: impl AsRef<[u8]>) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let output = tilerace().arg("solve").args(flags).arg(file.path()).output().await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[tokio::test]
async fn solve_reads_files_as_people_save_them() {
    let text = "\u{FEFF}# my boards\r\n\r\n1 2 3/0 5 6/4 7 8  # easy\r\n,,,\r\n// more\n\"1,2,3,_\"\r1 2 3/4 5 6/7 0 8";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()]
    {
        for flags in [&["--optimal"][..], &[]] {
            assert_eq!(
                solve_file(flags, &bytes).await,
                (0, "3 UL2\n0\n1 L\n".into(), String::new())
            );
        }
    }
}

#[tokio::test]
async fn a_bad_line_is_named_and_the_rest_go_on() {
    let (status, output, errors) =
        solve_file(&[], b"1 2/0 3\r\n\r\n2 1/3 0\r\n\xFF\r\n1 0/3 2\r\n#N/A,2,3,0").await;
    assert_eq!((status, output.as_str()), (1, "1 L\n1 U\n"));
    assert!(
        errors.starts_with("line 3: That board is unsolvable.")
            && errors.contains("\nline 4: ")
            && errors.contains("\nline 6: "),
        "{errors}"
    );
}

#[tokio::test]
async fn optimal_prints_no_length_that_it_has_not_proved() {
    let (status, output, errors) =
        solve_file(&["--optimal", "--budget", "0s"], "8 6 7/2 5 4/3 0 1").await;
    assert_eq!((status, output.as_str()), (1, ""));
    assert!(
        errors.starts_with("line 1: No optimum was proved, only a bound: between "),
        "{errors}"
    );
}

#[tokio::test]
async fn a_row_of_a_grid_gets_no_answer_of_its_own() {
    let grids = "4\n1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n\n1 2 3 0\n5 6 7 7\n\n1 2\n0 3\n";
    let (status, output, errors) = solve_file(&[], grids).await;
    assert_eq!((status, output.as_str()), (1, "3 U3\n1 L\n"));
    assert!(errors.starts_with("line 7: The board has tile 7 twice"), "{errors}");
}

#[tokio::test]
async fn a_list_from_a_paper_is_solved_towards_the_goal_that_is_chosen() {
    let list = " 1  1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15\n \
                2  4 1 2 3 5 0 6 7 8 9 10 11 12 13 14 15\n \
                3  1 0 2 3 4 5 6 7 8\n";
    let (status, output, errors) = solve_file(&[], list).await;
    assert_eq!((status, output.as_str()), (1, ""));
    assert_eq!(errors.matches("--goal gap-first").count(), 3, "{errors}");
    assert_eq!(
        solve_file(&["--goal", "gap-first"], list).await,
        (0, "2 R2\n2 RD\n1 R\n".into(), String::new())
    );
}

#[tokio::test]
async fn a_file_of_times_is_refused_by_its_kind() {
    let csv = "No.;Time;Comment;Scramble;Date;P.1\r\n1;12.50;;D2 R3 U L;N/A;12.50";
    let (status, output, errors) = solve_file(&[], csv).await;
    assert_eq!((status, output.as_str(), errors.lines().count()), (1, "", 1));
    assert!(errors.contains("a csTimer CSV file"), "{errors}");
}

#[tokio::test]
async fn a_program_can_wait_for_the_answer_to_each_board() {
    let mut command = tilerace();
    command.arg("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.kill_on_drop(true).spawn().unwrap();
    let mut boards = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, expected) in [
        ("1 2/0 3\r\n", "1 L"),
        ("\n2 1/3 0\n1 0/3 2\n", "1 U"),
        ("1 2 3 4 5 6 7 0 8\n", "1 L"),
        ("1,2,3,4,5,0,7,8,6\n", "1 U"),
    ] {
        boards.write_all(sent.as_bytes()).await.unwrap();
        let answer = tokio::time::timeout(Duration::from_secs(30), answers.next_line()).await;
        assert_eq!(answer.unwrap().unwrap().unwrap(), expected);
    }
    // A row waits for the rest of its grid, though alone it would be a 2x2 board.
    for row in ["1 2 3 0\n", "5 6 7 4\n"] {
        boards.write_all(row.as_bytes()).await.unwrap();
    }
    drop(boards);
    assert_eq!(answers.next_line().await.unwrap().unwrap(), "1 U");
    let errors = String::from_utf8(child.wait_with_output().await.unwrap().stderr).unwrap();
    assert!(errors.starts_with("line 3: That board is unsolvable."), "{errors}");
}
