//! A link that is copied out of a sentence often brings the punctuation with it.

use axum::http::Uri;

use super::pages;

/// The address of the page that was meant, if this one has punctuation or a slash after it.
///
/// Its path is one of [`pages::paths`] with plain ids, so it cannot lead to another site. The query
/// stays as it is, since a board there may well end in a bracket.
pub(super) fn clean_address(base: &str, uri: &Uri) -> Option<String> {
    let sent = uri.path().strip_prefix(base)?;
    let trimmed = without_ending(sent);
    let path = if trimmed.is_empty() { "/" } else { trimmed };
    let is_other_page = trimmed != sent && path != sent;
    (is_other_page && pages::paths().any(|pattern| fits(path, pattern))).then(|| {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        format!("{base}{path}{query}")
    })
}

/// Every page's path ends in an ASCII letter or digit, so whatever follows the last one can go.
fn without_ending(mut path: &str) -> &str {
    loop {
        path = path.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        let escape = path.len().checked_sub("%2E".len()).and_then(|at| path.split_at_checked(at));
        match escape.and_then(|(rest, escape)| Some((rest, byte_of(escape)?))) {
            Some((rest, byte)) if !byte.is_ascii_alphanumeric() => path = rest,
            _ => return path,
        }
    }
}

fn byte_of(escape: &str) -> Option<u8> {
    u8::from_str_radix(escape.strip_prefix('%')?, 16).ok()
}

pub(super) fn fits(path: &str, pattern: &str) -> bool {
    let is_id = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_alphanumeric());
    let fits = |(own, wanted): (&str, &str)| {
        if wanted.starts_with('{') { is_id(own) } else { own == wanted }
    };
    path.split('/').count() == pattern.split('/').count()
        && path.split('/').zip(pattern.split('/')).all(fits)
}
