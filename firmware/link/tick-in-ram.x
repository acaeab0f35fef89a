/* Runs the engine's tick from RAM, because it is several times as large as the flash cache.
   A memory.x includes this, ahead of cortex-m-rt's script, so these patterns take their pick first.

   Each function and named table has a section whose name holds its mangled path. That spells
   carom::world::tick as 5carom5world4tick. */
SECTIONS {
    .tick : ALIGN(4) {
        *(.text.*5carom5world4tick*)
        *(.text.*5carom5world6engine*)
        *(.text.*5carom5world6events*)
        *(.text.*5carom5world7storage*)
        *(.text.*5carom9collision*)
        *(.text.*5carom8dynamics*)
        *(.text.*5carom3num*)

        /* A game's tile map, which the tick calls. */
        *(.text.*5tiles7TileMap*)

        /* Copying, long arithmetic and floats. */
        *libcompiler_builtins-*:*(.text .text.*)

        /* The divider. The HAL's routines are assembly that names no section. */
        *(.text.__aeabi_* .text)

        *(.rodata.*5carom5world4tick* .rodata.*5carom9collision*)
        *(.rodata.*5carom8dynamics* .rodata.*5carom3num*)
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;

/* cortex-m-rt copies .data and what follows it in one piece. */
ASSERT(LOADADDR(.tick) - LOADADDR(.data) == ADDR(.tick) - ADDR(.data), "
ERROR(carom): .tick is padded differently in flash and in RAM");

ASSERT(__pre_init < ORIGIN(RAM), "
ERROR(carom): __pre_init would run from RAM before RAM is filled. Put it in .text.__pre_init");
