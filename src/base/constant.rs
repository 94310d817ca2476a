//! The constants of C#, which convert to more types than a variable of their type does.

use super::Name;

/// An `int` by the range that it lies in, or an interpolated string. A literal's node bears its [`Constant::name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constant(u8);

/// The ranges are cut where one of the whole number types ends. Each is known by its end that lies further from zero.
const ENDS: [i32; 9] = [0, 127, 255, 32_767, 65_535, i32::MAX, -128, -32_768, i32::MIN];
const FIRST_NAME: u64 = Name::constant("<constant>").0;

impl Constant {
    /// An `int` whose value is not worked out.
    pub const COMPUTED: Self = Self(ENDS.len() as u8);
    pub const INTERPOLATED: Self = Self(ENDS.len() as u8 + 1);

    pub fn of(value: i32) -> Self {
        let range = ENDS.iter().position(|&end| (end.min(0)..=end.max(0)).contains(&value));
        range.map_or(Self::COMPUTED, |range| Self(range as u8))
    }

    pub fn name(self) -> Name {
        Name(FIRST_NAME + u64::from(self.0))
    }

    pub fn named(name: Name) -> Option<Self> {
        u8::try_from(name.0.wrapping_sub(FIRST_NAME)).ok().filter(|&it| it <= Self::INTERPOLATED.0).map(Self)
    }

    /// A value that fits just the types that this one fits.
    pub fn like_value(self) -> Option<i32> {
        ENDS.get(usize::from(self.0)).copied()
    }

    pub fn type_name(self) -> Name {
        if self == Self::INTERPOLATED { const { Name::constant("string") } } else { const { Name::constant("int") } }
    }
}
