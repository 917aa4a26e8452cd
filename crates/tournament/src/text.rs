//! What someone writes for others to read: a title, a reason, an announcement.

use tilerace_core::refusal;
use tilerace_core::wire::Refusal;

/// One line with single spaces, or none if it is blank.
pub fn line(field: &str, text: &str, max: usize) -> Result<Option<String>, Refusal> {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.chars().count() > max {
        return Err(refusal!(
            BadValue,
            "text_too_long",
            "The field `{field}` has at most {max} characters.",
            field = field,
            max = max
        ));
    }
    if line.chars().any(|c| c.is_control() || reorders_text(c)) {
        return Err(refusal!(
            BadValue,
            "text_hidden",
            "The field `{field}` cannot hold control characters.",
            field = field
        ));
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

/// As [`line`], but it drops what a writer cannot see to remove, as pasted text often has.
pub fn pasted_line(field: &str, text: &str, max: usize) -> Result<Option<String>, Refusal> {
    let is_hidden = |c: char| c.is_control() && !c.is_whitespace() || reorders_text(c);
    line(field, &text.replace(is_hidden, ""), max)
}

fn reorders_text(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
