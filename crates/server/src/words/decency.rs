//! The name filter as this server's operator has set it.

use tilerace_core::refusal;
use tilerace_core::wire::Refusal;
use tilerace_records::decency::Filter;

/// It holds no filter if that is turned off.
pub(crate) struct Decency(pub(crate) Option<Filter>);

impl Decency {
    pub(crate) fn objects_to(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|filter| filter.matches(text))
    }

    /// For a new name or title.
    pub(crate) fn check(&self, text: &str) -> Result<(), Refusal> {
        if self.objects_to(text) {
            return Err(refusal!(
                BadValue,
                "indecent",
                "That has a word in it that this server does not allow. Choose another name."
            ));
        }
        Ok(())
    }

    /// Changes with whatever the filter would match.
    pub(crate) fn fingerprint(&self) -> String {
        self.0.as_ref().map(Filter::fingerprint).unwrap_or_default()
    }
}
