//! Sets of words as bits, in blocks the size of the widest vector register.

/// Words in a block.
pub const BLOCK: usize = 512;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Block(pub [u64; BLOCK / 64]);

impl Block {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut lanes = self.0;
        for (lane, other) in lanes.iter_mut().zip(other.0) {
            *lane = combine(*lane, other);
        }
        Self(lanes)
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.and(other).0.iter().fold(0, |any, lane| any | lane) != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|lane| lane.count_ones()).sum()
    }

    /// The block with its first `count` bits set, or all of them.
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|lane| {
            match count.saturating_sub(lane * 64) {
                64.. => u64::MAX,
                bits => (1 << bits) - 1,
            }
        }))
    }

    pub fn remove(&mut self, bit: usize) {
        self.0[bit / 64] &= !(1 << (bit % 64));
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The members of a set, lowest first.
#[inline(always)]
pub fn members(blocks: &[Block]) -> impl Iterator<Item = u32> {
    let lanes = blocks.iter().flat_map(|block| &block.0).enumerate();
    lanes.flat_map(|(lane, &bits)| ones(bits).map(move |bit| (lane * 64 + bit) as u32))
}

pub fn last_member(blocks: &[Block]) -> Option<u32> {
    blocks.iter().enumerate().rev().find_map(|(number, block)| {
        let lane = block.0.iter().rposition(|&bits| bits != 0)?;
        Some((number * BLOCK + lane * 64) as u32 + block.0[lane].ilog2())
    })
}
