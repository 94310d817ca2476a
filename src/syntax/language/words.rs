//! A small set of words that is asked about nearly every word of a file. No two of them share a slot, so a look-up is
//! one comparison, and takes no branch that depends on the word.

use std::ops::Range;

/// So many bytes fit in the number.
const SHORT: usize = size_of::<u128>();

/// For each length, the bits of so many bytes.
const MASKS: [u128; SHORT + 1] = {
    let mut masks = [0; SHORT + 1];
    let mut length = 1;
    while length <= SHORT {
        masks[length] = masks[length - 1] << 8 | 0xff;
        length += 1;
    }
    masks
};

/// The word as one number: its bytes, filled up with zeros. `None` if it is too long.
#[inline]
fn padded(word: &[u8]) -> Option<u128> {
    let mut bytes = [0; SHORT];
    bytes.get_mut(..word.len())?.copy_from_slice(word);
    Some(u128::from_le_bytes(bytes))
}

/// The same for a part of a text, and faster, as it may read past the word's end.
#[inline(always)]
fn padded_in(text: &[u8], word: Range<usize>) -> Option<u128> {
    match text[word.start..].first_chunk() {
        Some(&bytes) => Some(u128::from_le_bytes(bytes) & MASKS.get(word.len())?),
        None => padded(&text[word]),
    }
}

#[derive(Debug)]
pub struct Words<V> {
    /// Indices into `short`. The length is a power of two.
    slots: Vec<u16>,
    multiplier: u64,
    /// The first stands for no word.
    short: Vec<(u128, Option<V>)>,
    long: Vec<(Box<[u8]>, V)>,
}

impl<V: Copy> Words<V> {
    pub fn get(&self, word: &[u8]) -> Option<V> {
        self.get_in(word, 0..word.len())
    }

    /// The same for a part of a text, and faster.
    #[inline(always)]
    pub fn get_in(&self, text: &[u8], word: Range<usize>) -> Option<V> {
        let Some(number) = padded_in(text, word.clone()) else {
            return self.long.iter().find(|(long, _)| **long == text[word.clone()]).map(|&(_, value)| value);
        };
        let (listed, value) = self.short[usize::from(self.slots[self.slot_of(number)])];
        std::hint::select_unpredictable(listed == number, value, None)
    }
}

impl<V> Words<V> {
    #[inline(always)]
    fn slot_of(&self, number: u128) -> usize {
        let folded = (number as u64).wrapping_mul(self.multiplier) ^ (number >> 64) as u64;
        // Only the highest bits of a product depend on every byte.
        (((folded.wrapping_mul(self.multiplier) >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Gives each word its slot. False if two of them meet in one.
    fn fill_slots(&mut self) -> bool {
        self.slots.fill(0);
        (1..self.short.len()).all(|index| {
            let slot = self.slot_of(self.short[index].0);
            std::mem::replace(&mut self.slots[slot], index as u16) == 0
        })
    }
}

impl<'w, V> FromIterator<(&'w String, V)> for Words<V> {
    /// Of two equal words, the later one counts.
    fn from_iter<I: IntoIterator<Item = (&'w String, V)>>(words: I) -> Self {
        let (mut short, mut long) = (vec![(0, None)], Vec::new());
        for (word, value) in words {
            match padded(word.as_bytes()) {
                Some(number) => {
                    short.retain(|(earlier, value)| *earlier != number || value.is_none());
                    short.push((number, Some(value)));
                }
                None => long.push((word.as_bytes().into(), value)),
            }
        }
        // With so many slots, about one multiplier in eight keeps all words apart.
        let slots = vec![0; (short.len().pow(2) / 4).next_power_of_two()];
        let mut words = Self { slots, multiplier: 0x9e37_79b9_7f4a_7c15, short, long };
        while !words.fill_slots() {
            words.multiplier = words.multiplier.wrapping_mul(0xd134_2543_de82_ef95);
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn words_that_differ_only_in_their_eighth_byte_are_kept_apart() {
        let listed = ["pattern", "patterns"].map(String::from);
        let words: Words<usize> = listed.iter().zip(0..).collect();
        assert_eq!((words.get(b"pattern"), words.get(b"patterns")), (Some(0), Some(1)));
    }

    #[test]
    fn a_word_is_found_whole_at_any_length_and_place() {
        let listed = ["if", "reinterpret_cast", "reinterpret_casts"].map(String::from);
        let words: Words<usize> = listed.iter().zip(0..).collect();
        for text in ["reinterpret_casts", "reinterpret_casts_and_more_text", "if", "iffy and then more text"] {
            for end in 0..=text.len() {
                let expected = listed.iter().position(|word| *word == text[..end]);
                assert_eq!(words.get_in(text.as_bytes(), 0..end), expected, "{}", &text[..end]);
            }
        }
    }
}
