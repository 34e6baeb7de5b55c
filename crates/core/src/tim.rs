//! The TIM image format.
