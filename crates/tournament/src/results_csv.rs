//! The results as a sheet.

use crate::Snapshot;
use crate::standings::RoundResult;

/// Without it, Excel reads the file in the machine's old code page.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
fn as_text(name: String) -> String {
    if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{name}")
    } else {
        name
    }
}

fn cell(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

impl Snapshot {
    /// A header, then a row for each entrant, best first.
    pub fn results_csv(&self) -> String {
        let results = self.rows.iter().flat_map(|row| &row.results);
        let rounds = 1..=results.map(|result| result.round).max().unwrap_or(0);
        let mut header =
            ["place", "name", "points", "average_ms", "status"].map(String::from).to_vec();
        for round in rounds.clone() {
            header
                .extend(["place", "time_ms", "moves"].map(|what| format!("round_{round}_{what}")));
        }
        let records = self.rows.iter().map(|row| {
            let status = serde_json::to_value(self.statuses[row.entrant]).unwrap_or_default();
            let mut record = vec![
                row.place.to_string(),
                as_text(self.shown(row.entrant).name),
                row.points.to_string(),
                cell(row.average_ms),
                cell(status.as_str()),
            ];
            let mut results = row.results.iter().peekable();
            for round in rounds.clone() {
                let result: Option<&RoundResult> = results.next_if(|result| result.round == round);
                let finish = result.and_then(|result| result.finish);
                record.push(cell(result.and_then(|result| result.place)));
                record.push(cell(finish.and_then(|finish| finish.time_ms)));
                record.push(cell(finish.map(|finish| finish.move_count)));
            }
            record
        });
        let mut sheet = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        for record in [header].into_iter().chain(records) {
            sheet.write_record(record).expect("each record is as long as the header");
        }
        String::from_utf8_lossy(&sheet.into_inner().unwrap_or_default()).into_owned()
    }
}
