//! Finds the rows and cells in the text of one board.

const ROW_ENDS: &[char] = &['/', '\n', '\r'];
/// What ends a row in a text with none of the above, in order of preference.
const INLINE_ROW_ENDS: [&[char]; 3] = [&[']', ')', '}'], &[';'], &['|']];
/// These end rows only if that makes the rows even: `1 2, 3 0` and `1,2 3,0`.
const LOOSE_ROW_ENDS: [&[char]; 2] = [&[','], &[' ']];
/// Two of these with nothing between them hold an empty cell, as from a spreadsheet.
const CELL_ENDS: &[char] = &[',', ';', '\t', '|', '│'];
const WRAPPING: &str = "[](){}\"'`“”‘’\u{FEFF}\u{200B}";
const GAP_MARKS: &str = "_-–—.·*xX□";
/// Up to here every tile is one digit, so a row needs no separators.
const MAX_COMPACT_CELLS: usize = 10;
/// A 4x4 board has one hexadecimal digit a cell.
const HEX_CELLS: usize = 16;

/// The words of a row, with "" for an empty cell.
pub(super) type Row<'a> = Vec<&'a str>;

pub(super) fn find_rows(text: &str) -> Vec<Row<'_>> {
    let rows = split_rows(text);
    settle_empty_cells(spread_hex(&rows).unwrap_or_else(|| spread_digits(rows)))
}

/// The words of a line, whatever parts them.
pub(super) fn find_words(line: &str) -> Vec<&str> {
    line.split(['/', ':']).flat_map(split_cells).filter(|word| !word.is_empty()).collect()
}

fn split_rows(text: &str) -> Vec<Row<'_>> {
    let lines = split_at(text, ROW_ENDS);
    if lines.len() != 1 {
        return lines;
    }
    let is_grid = |rows: &Vec<Row>| rows.len() > 1 && rows.iter().any(|row| filled(row) > 1);
    let is_even = |rows: &Vec<Row>| rows.iter().all(|row| filled(row) == filled(&rows[0]));
    let line = text.trim_matches(|c| ROW_ENDS.contains(&c) || c == ' ');
    let inline = INLINE_ROW_ENDS.into_iter().map(|ends| split_at(line, ends));
    let loose = LOOSE_ROW_ENDS.into_iter().map(|ends| split_at(line, ends)).filter(is_even);
    inline.chain(loose).find(is_grid).unwrap_or(lines)
}

fn split_at<'a>(text: &'a str, row_ends: &[char]) -> Vec<Row<'a>> {
    let rows = text.split(row_ends).filter(|line| !is_rule(line)).map(split_cells);
    rows.filter(|row| filled(row) > 0).collect()
}

/// A table's horizontal line, such as `|---|---|` or `+--+--+`.
pub(super) fn is_rule(line: &str) -> bool {
    let strokes = line.chars().filter(|c| "-=─".contains(*c)).count();
    strokes > 1 && line.len() > 3 && !line.chars().any(char::is_alphanumeric)
}

fn split_cells(line: &str) -> Row<'_> {
    let is_blank = |c: char| c.is_whitespace() || WRAPPING.contains(c);
    let mut row = Row::new();
    for cell in line.split(CELL_ENDS) {
        let before = row.len();
        row.extend(cell.split(is_blank).filter(|word| !word.is_empty()));
        if row.len() == before {
            row.push("");
        }
    }
    row
}

fn filled(row: &Row) -> usize {
    row.iter().filter(|word| !word.is_empty()).count()
}

/// Reads `123/456/708` as a character a cell.
fn spread_digits(rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let characters = || rows.iter().flatten().flat_map(|word| word.chars());
    let compact = rows.iter().all(|row| matches!(row[..], [word] if word.len() > 1))
        && characters().count() <= MAX_COMPACT_CELLS
        && characters().all(|c| c.is_ascii_digit() || GAP_MARKS.contains(c));
    if !compact {
        return rows;
    }
    rows.iter().map(|row| row[0].split_inclusive(|_| true).collect()).collect()
}

/// Reads `123456789a0bdefc`, whole or in rows, as a hexadecimal digit a cell.
fn spread_hex<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let is_packed = rows.iter().all(|row| filled(row) == 1);
    let digits = |word: &&'a str| {
        let is_prefixed = word.len() == HEX_CELLS + 2 && word.starts_with("0x");
        word[if is_prefixed { 2 } else { 0 }..].split_inclusive(|_| true)
    };
    let all = || rows.iter().flatten().flat_map(digits);
    let letter = |digit: &str| usize::from_str_radix(digit, 16).ok()?.checked_sub(10);
    let is_hex = all().take(HEX_CELLS + 1).count() == HEX_CELLS
        && (is_packed || rows.iter().map(filled).sum::<usize>() == HEX_CELLS)
        && all().all(|digit| letter(digit).or(tile(digit)).is_some())
        && all().any(|digit| letter(digit).is_some());
    let decimal =
        |digit| letter(digit).map_or(digit, |at| ["10", "11", "12", "13", "14", "15"][at]);
    let spread = |row: &Row<'a>| row.iter().flat_map(digits).map(decimal).collect();
    is_hex.then(|| rows.iter().map(spread).collect())
}

/// An empty cell is the gap if nothing else is. Otherwise it is a stray separator.
fn settle_empty_cells(mut rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let count: usize = rows.iter().map(filled).sum();
    let is_gap = |word: &&str| !word.is_empty() && tile(word).is_some_and(|n| n == 0 || n == count);
    let has_other_gap = rows.iter().flatten().any(|word| is_gap(word) && tile(word) == Some(0));
    let is_whole = rows.iter().all(|row| filled(row) == filled(&rows[0]))
        && (rows.len() > 1 || count.isqrt().pow(2) == count)
        && rows.iter().flatten().any(is_gap);
    if has_other_gap || is_whole {
        rows.iter_mut().for_each(|row| row.retain(|word| !word.is_empty()));
    } else if rows.len() > 1 {
        while rows.iter().all(|row| row.first() == Some(&"")) {
            rows.iter_mut().for_each(|row| _ = row.remove(0));
        }
        while rows.iter().all(|row| row.last() == Some(&"")) {
            rows.iter_mut().for_each(|row| _ = row.pop());
        }
    }
    rows
}

/// The number in a word, with 0 for the gap.
pub(super) fn tile(word: &str) -> Option<usize> {
    if word.chars().all(|c| GAP_MARKS.contains(c)) {
        return Some(0);
    }
    // A spreadsheet may write 7 as 7.0, and a sentence may end after it.
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let plain = whole.len() <= 6
        && whole.bytes().all(|b| b.is_ascii_digit())
        && fraction.bytes().all(|b| b == b'0');
    whole.parse().ok().filter(|_| plain)
}
