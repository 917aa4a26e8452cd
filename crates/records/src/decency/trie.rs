//! Looks for all the listed words in one pass over a text.

use super::entry::Entry;
use super::glyphs::Glyph;

/// A word of up to this many bytes is too easily made by chance from pieces, as in `A. Ss`. That is
/// three Latin letters, or one Chinese character.
const SHORT_WORD_BYTES: usize = 3;

const ROOT: usize = 0;

#[derive(Debug, Clone)]
pub(super) struct Trie {
    nodes: Vec<Node>,
}

#[derive(Debug, Clone, Default)]
struct Node {
    /// The one that leads here.
    character: char,
    children: Vec<usize>,
    /// Of the entries that end here.
    endings: Vec<Ending>,
}

#[derive(Debug, Clone, Copy)]
struct Ending {
    open_start: bool,
    open_end: bool,
    is_short: bool,
}

/// A match in progress.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    node: usize,
    began_word: bool,
    /// Whether it has passed over a space, a digit or a symbol.
    is_split: bool,
    /// Whether it has passed over a repeated letter.
    is_stretched: bool,
    /// Whether any of it is more than a digit or a symbol read as a letter. `455` is just a number.
    is_spelt: bool,
}

impl Trie {
    pub(super) fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut trie = Self { nodes: vec![Node::default()] };
        for entry in entries {
            let last = entry.characters().fold(ROOT, |node, character| trie.child(node, character));
            trie.nodes[last].endings.push(Ending {
                open_start: entry.open_start,
                open_end: entry.open_end,
                is_short: entry.characters().map(char::len_utf8).sum::<usize>() <= SHORT_WORD_BYTES,
            });
        }
        trie
    }

    /// Adds the child if it is not there.
    fn child(&mut self, parent: usize, character: char) -> usize {
        let mut children = self.nodes[parent].children.iter().copied();
        children.find(|&child| self.nodes[child].character == character).unwrap_or_else(|| {
            let child = self.nodes.len();
            self.nodes.push(Node { character, ..Node::default() });
            self.nodes[parent].children.push(child);
            child
        })
    }

    pub(super) fn is_found_in(&self, text: &[Glyph]) -> bool {
        let (mut attempts, mut next) = (Vec::new(), Vec::new());
        for (index, glyph) in text.iter().enumerate() {
            attempts.push(Attempt { began_word: glyph.starts_word, ..Attempt::default() });
            let is_repeat = index > 0 && text[index - 1].plain == glyph.plain;
            for attempt in attempts.drain(..) {
                self.advance(attempt, glyph, is_repeat, &mut next);
            }
            // Without duplicates, the size of the trie bounds the attempts, however long the text.
            next.sort_unstable();
            next.dedup();
            let ends_word = text.get(index + 1).is_none_or(|after| after.starts_word);
            if next.iter().any(|attempt| self.is_complete(attempt, ends_word)) {
                return true;
            }
            std::mem::swap(&mut attempts, &mut next);
        }
        false
    }

    /// Adds to `next` each way in which an attempt can take one more glyph.
    fn advance(
        &self,
        mut attempt: Attempt,
        glyph: &Glyph,
        is_repeat: bool,
        next: &mut Vec<Attempt>,
    ) {
        let node = &self.nodes[attempt.node];
        if attempt.node != ROOT {
            attempt.is_split |= glyph.after_gap;
            if (is_repeat || !glyph.is_letter()) && glyph.reads_as(node.character) {
                next.push(Attempt { is_stretched: true, ..attempt });
            }
            // Digits and symbols may be padding, but not within a listed number.
            if !glyph.is_letter() && !node.character.is_numeric() {
                next.push(Attempt { is_split: true, ..attempt });
            }
        }
        for &child in &node.children {
            let character = self.nodes[child].character;
            if glyph.reads_as(character) {
                let is_spelt = attempt.is_spelt || glyph.is_letter() || glyph.plain == character;
                next.push(Attempt { node: child, is_spelt, ..attempt });
            }
        }
    }

    fn is_complete(&self, attempt: &Attempt, ends_word: bool) -> bool {
        let fits = |ending: &Ending| {
            if attempt.is_split {
                // Across words only an exact fit counts, or `Cun Tao` and `Anna L` would match.
                attempt.began_word && ends_word && !attempt.is_stretched && !ending.is_short
            } else {
                (attempt.began_word || ending.open_start) && (ends_word || ending.open_end)
            }
        };
        attempt.is_spelt && self.nodes[attempt.node].endings.iter().any(fits)
    }
}
