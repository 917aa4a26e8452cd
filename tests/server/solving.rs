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
