//! Which language a client is asking for.

use super::Catalogue;

/// Of the catalogues with the tag's primary subtag, the first that shares most subtags with it.
pub(super) fn nearest<'a>(catalogues: &'a [Catalogue], tag: &str) -> Option<&'a Catalogue> {
    let shared = |catalogue: &&Catalogue| {
        let pairs = catalogue.tag.split('-').zip(tag.split('-'));
        pairs.take_while(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs)).count()
    };
    // `max_by_key` gives the last of equals.
    catalogues.iter().rev().filter(|catalogue| shared(catalogue) > 0).max_by_key(shared)
}

/// The tags of an `Accept-Language` header, best first, less those that it rules out with `q=0`.
pub(super) fn by_weight(header: &str) -> Vec<&str> {
    let mut ranges: Vec<(&str, f32)> = header.split(',').filter_map(weighed).collect();
    ranges.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    ranges.into_iter().map(|(tag, _)| tag).collect()
}

fn weighed(range: &str) -> Option<(&str, f32)> {
    let (tag, weight) = range.split_once(';').unwrap_or((range, "q=1"));
    let weight: f32 = weight.trim().strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok()?;
    (weight > 0.0 && weight <= 1.0).then_some((tag.trim(), weight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_catalogue_has_the_same_primary_subtag() {
        let catalogues = ["en", "pt-BR", "pt-PT", "zh-Hans"]
            .map(|tag| Catalogue { tag: tag.into(), ..Catalogue::default() });
        let found = |tag| nearest(&catalogues, tag).map(|catalogue| catalogue.tag.as_str());
        assert_eq!(
            ["en-GB", "pt", "PT-pt", "pt-AO", "zh-CN"].map(found),
            ["en", "pt-BR", "pt-PT", "pt-BR", "zh-Hans"].map(Some)
        );
        assert_eq!(["", "-", "*", "p", "ptx", "de-BR", "../en"].map(found), [None; 7]);
    }

    #[test]
    fn weights_order_a_header_and_equals_keep_their_order() {
        assert_eq!(by_weight("en;q=0.5, de , pt ; Q=0.8,zh"), ["de", "zh", "pt", "en"]);
        assert_eq!(by_weight("pt;q=0,zh;q=NaN,de;q=2,fr;x,en;q=0.001"), ["en"]);
    }
}
