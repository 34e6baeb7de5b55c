//! The geometry coprocessor and the scratchpad.
