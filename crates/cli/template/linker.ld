/* The link fails unless this much RAM is left over for the stack. */
STACK_SIZE = 64K;

/* The PS-EXE layout, which the psx-clutch crate puts on the search path. */
INCLUDE clutch.ld
