//! Fixed point, trigonometry and seeded random numbers.
