# Disks and tapes, the BASIC loaders on them, and packing.
target_sources(wyvern_program PRIVATE
    choice.c media.c programs.c
    basic/display.c basic/expression.c basic/loading.c basic/reading.c
    basic/statements.c basic/tokens.c
    disk/dragondos.c disk/image.c disk/rsdos.c
    pack/engine.c pack/mover.c pack/pack.c
    tape/blocks.c tape/cassette.c tape/leaders.c tape/samples.c)
