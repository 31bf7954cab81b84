//! The guesses that a conclusion depends on.

const BITS: usize = 256;

/// A set of guesses, each known by its depth. The last bit stands for every deeper one too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Levels([u64; BITS / 64]);

impl Levels {
    pub const ALL: Self = Self([u64::MAX; BITS / 64]);

    pub fn only(level: usize) -> Self {
        let bit = level.min(BITS - 1);
        let mut levels = Self::default();
        levels.0[bit / 64] = 1 << (bit % 64);
        levels
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] | other.0[lane]))
    }

    /// The members that are less deep than `depth`.
    pub fn above(self, depth: usize) -> Self {
        Self(std::array::from_fn(|lane| {
            match depth.saturating_sub(lane * 64) {
                64.. => self.0[lane],
                bits => self.0[lane] & ((1 << bits) - 1),
            }
        }))
    }

    /// The latest member, while `depth` guesses stand.
    pub fn latest(self, depth: usize) -> Option<usize> {
        let lanes = self.above(depth).0;
        let lane = lanes.iter().rposition(|&bits| bits != 0)?;
        let bit = lane * 64 + lanes[lane].ilog2() as usize;
        Some(if bit == BITS - 1 { depth - 1 } else { bit })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_guess_is_never_missed() {
        let levels = Levels::only(3)
            .union(Levels::only(70))
            .union(Levels::only(300));
        assert_eq!(levels.latest(400), Some(399));
        assert_eq!(levels.above(399).latest(399), Some(398));
        assert_eq!(levels.latest(255), Some(70));
        assert_eq!(levels.above(70).latest(400), Some(3));
        assert_eq!(levels.latest(3), None);
    }
}
