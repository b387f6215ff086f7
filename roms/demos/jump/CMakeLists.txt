wyvern_art(jump_world.art)
wyvern_rom(jump SOURCE jump.asm DEMO SPRITE_CARD ART jump_world stage_font
    DESCRIPTION "a game on the sprite card: arrows run, Space jumps, Enter changes the multiplexer")
