/* Lays a program out as a PS-EXE: a 2 KiB header, then the image. Include it from linker.ld,
   after setting STACK_SIZE.

   RAM holds code, data, detours, the stack and .bss, in that order. The detours are added after
   linking, so they come last in the image, where they can grow and nothing need move. */

LOAD_ADDRESS = 0x80010000; /* The first 64 KiB are the kernel's. */
SECTOR = 2048;
RAM_END = 0x801FFF00;

ENTRY(__clutch_start)
EXTERN(__clutch_stack_overflow)

SECTIONS {
    . = LOAD_ADDRESS - SECTOR;
    .psx_exe_header : {
        LONG(0x582D5350); LONG(0x45584520); /* "PS-X EXE" */
        . += 8;
        LONG(ABSOLUTE(__clutch_start));
        LONG(_gp);
        LONG(LOAD_ADDRESS);
        LONG(ALIGN(ABSOLUTE(__clutch_detours), SECTOR) - LOAD_ADDRESS); /* Whole sectors. */
        . += 16;
        LONG(__stack_top);
        . += 24;
        KEEP(*(.region))
        . = ALIGN(SECTOR);
    }

    .text LOAD_ADDRESS : {
        __text_start = .;
        /* First, because part of it must share a cache line with the exception vector. */
        KEEP(*(.text.clutch_start))
        /* The interrupt handler's quick half follows the vector's code, so that no part of it
           pushes another out of the instruction cache. */
        *(.text.clutch_interrupt)
        *(.text.*step_on_interrupt*)
        __panic_screen_start = .;
        *(.text.__wrap_rust_begin_unwind)
        __panic_screen_end = .;
        *(.text.*4core9panicking*)
        __panics_end = .;
        /* The 3D renderer's inner functions, in the order that suits the instruction cache. */
        __clutch_hot_start = .;
        *(SORT(.text.clutch_hot.0*))
        /* Games call this between instances, so it must not share lines of the cache with the renderer. */
        *(.text._ZN11clutch_core5model6matrix6Matrix8rotation*)
        *(SORT(.text.clutch_hot.*))
        __clutch_hot_end = .;
        /* All that drawing a number runs, so that its parts do not push each other out of the cache. */
        *(.text._ZN4core3fmt3num3imp*)
        *(.text._ZN4core3fmt9Formatter12pad_integral*)
        *(.text.*PlainWriter*write_str* .text.*PlainWriter*write_char*)
        *(.text.*PlainWriter4draw* .text._ZN59_$LT$core..fmt..Arguments*Display*)
        *(.text._ZN4core3fmt5write*)
        /* Likewise, all that takes turns for each row of a family of colour matrices. */
        *(.text.*Playing9make_rows* .text.*pass..Pass*6extend* .text.*palette6kernel6linear*)
        *(.text.*palette6kernel9transform9transform*)
        *(.text*)
        __text_end = .;
    }

    .data : ALIGN(4) {
        __data_start = .;
        __ctors_start = .;
        KEEP(*(.ctors*))
        __ctors_end = .;
        __dtors_start = .;
        KEEP(*(.dtors*))
        __dtors_end = .;
        /* These are not kept for their own sake: each goes if the code that names it does. */
        __when_taken_start = .;
        *(.rodata.clutch_when_taken)
        __when_taken_end = .;
        *(.data*)
        *(.sdata*)
        *(.rodata*)
        *(.got)
        __data_end = .;
    }

    .clutch_detours : ALIGN(4) {
        KEEP(*(.clutch_detours))
        __clutch_detours = .;
    }

    .bss ((RAM_END - SIZEOF(.bss)) & -MAX(ALIGNOF(.bss), 16)) (NOLOAD) : {
        __bss_start = .;
        *(.bss.clutch_packets)
        __packets_end = .;
        *(.bss*)
        *(.sbss*)
        *(COMMON)
        . = ALIGN(16);
        __bss_end = .;
    }
    /* The default packet space grows downwards in a program that draws in 3D, as far as RAM allows
       with 64 KiB to spare. */
    __ram_in_use = ABSOLUTE(__clutch_detours) + STACK_SIZE + 64K;
    __ram_to_spare = MAX(ABSOLUTE(__bss_start), __ram_in_use) - __ram_in_use;
    __packets_start = ABSOLUTE(__bss_start) - (
        __packets_end > __bss_start && __clutch_hot_end > __clutch_hot_start ? MIN(__ram_to_spare, 256K) & -16 : 0);
    /* A function may use the four words above its stack pointer. */
    __stack_top = __packets_start - 16;

    /DISCARD/ : { *(.MIPS.abiflags) *(.reginfo) *(.eh_frame_hdr) *(.eh_frame) }
}

/* The runtime needs this name, so that linking it by another script fails and says why. */
clutch_needs_its_linker_script__pass_link_linker_ld = __bss_end;

ASSERT(ABSOLUTE(__clutch_detours) + STACK_SIZE + SIZEOF(.bss) <= RAM_END,
    "the program outgrows the console's 2 MiB of RAM: code, art, statics and STACK_SIZE must fit in 1984 KiB. Load some art from the disc, or shrink the packet space")
/* A program that cannot panic links no handler at all. */
ASSERT(__panic_screen_end > __panic_screen_start || __panics_end == __panic_screen_end,
    "the psx crate's faulty panic handler is in use. Use clutch::entry! or clutch::panic_screen!, turn LTO off, and run `clutch build`, or: RUSTFLAGS='-Ccodegen-units=1 -Cllvm-args=-disable-mips-delay-filler -Clink-arg=--wrap=rust_begin_unwind' cargo psx build --link linker.ld")
ASSERT(DEFINED(__clutch_will_mend),
    "nothing would mend this program's multiplies or guard its stack. Build it with this version's `clutch build`, or for cargo-psx put linker = 'clutch' under [target.mipsel-sony-psx] in .cargo/config.toml")
