wyvern_art(jump_world.art)
wyvern_rom(jump SOURCE jump.asm DEMO SPRITE_CARD DEPENDS art_jump_world art_stage_font
    DESCRIPTION "a game on the sprite card: arrows run, Space jumps, Enter changes the multiplexer")
