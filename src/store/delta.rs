//! Describes one byte string in terms of another.
//!
//! A delta is a list of operations, each starting with the varint `length << 1 | is_copy`. A copy
//! goes on with the varint offset of its bytes in the old string, an insertion with its bytes.

use std::collections::HashMap;

/// Shorter matches are not worth looking for.
const BLOCK: usize = 16;

pub fn between(old: &[u8], new: &[u8]) -> Vec<u8> {
    let prefix = shared(old.iter(), new.iter());
    let suffix = shared(old[prefix..].iter().rev(), new[prefix..].iter().rev());
    let (old_end, new_end) = (old.len() - suffix, new.len() - suffix);

    let mut blocks = HashMap::new();
    for (index, block) in old[prefix..old_end].chunks_exact(BLOCK).enumerate() {
        blocks.entry(block).or_insert(prefix + index * BLOCK);
    }
    let mut delta = Vec::new();
    copy(&mut delta, 0, prefix);
    let (mut written, mut at) = (prefix, prefix);
    while at + BLOCK <= new_end {
        let Some(&found) = blocks.get(&new[at..at + BLOCK]) else {
            at += 1;
            continue;
        };
        let back = shared(old[..found].iter().rev(), new[written..at].iter().rev());
        let forward = shared(old[found..].iter(), new[at..new_end].iter());
        insert(&mut delta, &new[written..at - back]);
        copy(&mut delta, found - back, back + forward);
        at += forward;
        written = at;
    }
    insert(&mut delta, &new[written..new_end]);
    copy(&mut delta, old_end, suffix);
    delta
}

/// Returns `None` if the delta is damaged.
pub fn apply(old: &[u8], mut delta: &[u8]) -> Option<Vec<u8>> {
    let mut new = Vec::with_capacity(old.len() + delta.len());
    while !delta.is_empty() {
        let operation = read_varint(&mut delta)?;
        let length = operation >> 1;
        new.extend_from_slice(if operation & 1 == 1 {
            old.get(read_varint(&mut delta)?..)?.get(..length)?
        } else {
            delta.split_off(..length)?
        });
    }
    Some(new)
}

fn shared<'a>(a: impl Iterator<Item = &'a u8>, b: impl Iterator<Item = &'a u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

fn copy(delta: &mut Vec<u8>, offset: usize, length: usize) {
    if length > 0 {
        write_varint(delta, length << 1 | 1);
        write_varint(delta, offset);
    }
}

fn insert(delta: &mut Vec<u8>, bytes: &[u8]) {
    if !bytes.is_empty() {
        write_varint(delta, bytes.len() << 1);
        delta.extend_from_slice(bytes);
    }
}

fn write_varint(delta: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        delta.push(number as u8 | 0x80);
        number >>= 7;
    }
    delta.push(number as u8);
}

fn read_varint(delta: &mut &[u8]) -> Option<usize> {
    let mut number = 0;
    for shift in (0..usize::BITS).step_by(7) {
        let byte = *delta.split_off_first()?;
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delta_rebuilds_the_new_string_and_costs_what_changed() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let old: Vec<u8> = (0..rng.usize(..2000)).map(|_| rng.u8(..)).collect();
            let mut new = old.clone();
            let edits = rng.usize(..4);
            for _ in 0..edits {
                let start = rng.usize(..=new.len());
                let end = (start + rng.usize(..40)).min(new.len());
                new.splice(start..end, vec![b'x'; rng.usize(..8)]);
            }
            let delta = between(&old, &new);
            assert_eq!(apply(&old, &delta), Some(new));
            assert!(delta.len() <= 4 + edits * (2 * BLOCK + 16));
        }
    }

    #[test]
    fn repetitive_strings_survive() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut text = || -> Vec<u8> {
            let length = rng.usize(..300);
            (0..length).map(|_| u8::from(rng.u8(..20) == 0)).collect()
        };
        for _ in 0..300 {
            let (old, new) = (text(), text());
            assert_eq!(apply(&old, &between(&old, &new)), Some(new));
        }
    }

    #[test]
    fn a_damaged_delta_is_refused() {
        assert_eq!(apply(b"abc", &[4 << 1 | 1, 0]), None);
        assert_eq!(apply(b"abc", &[4 << 1, b'x']), None);
        assert_eq!(apply(b"abc", &[0xff; 12]), None);
    }
}
