//! The operators of [`Fixed`]. Each reports an overflow at the line that used it.

use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use super::Fixed;

impl From<i32> for Fixed {
    #[inline]
    #[track_caller]
    fn from(value: i32) -> Self {
        Self::int(value)
    }
}

impl Neg for Fixed {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn neg(self) -> Self {
        Self::checked(self.0.checked_neg())
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident: $B:ty| $body:expr) => {
        impl $Op<$B> for Fixed {
            type Output = Self;

            #[inline(always)]
            #[track_caller]
            fn $op(self, $b: $B) -> Self {
                let $a = self;
                $body
            }
        }

        impl $Assign<$B> for Fixed {
            #[inline(always)]
            #[track_caller]
            fn $assign(&mut self, other: $B) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, |a, b: Fixed| Self::checked(a.0.checked_add(b.0)));
operator!(Sub sub, SubAssign sub_assign, |a, b: Fixed| Self::checked(a.0.checked_sub(b.0)));
operator!(Mul mul, MulAssign mul_assign, |a, b: Fixed| a.times(b));
operator!(Div div, DivAssign div_assign, |a, b: Fixed| Self::ratio(a.0, b.0));
operator!(Rem rem, RemAssign rem_assign, |a, b: Fixed| Self(a.0.wrapping_rem(b.0)));
operator!(Mul mul, MulAssign mul_assign, |a, b: i32| Self::narrowed(i64::from(a.0) * i64::from(b)));
operator!(Div div, DivAssign div_assign, |a, b: i32| if b == -1 { -a } else { Self(a.0 / b) });
