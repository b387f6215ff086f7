wyvern_art(batched_fleet.art)
wyvern_rom(batched SOURCE batched.asm DEMO SPRITE_CARD ART batched_fleet stage_font
    DESCRIPTION "64 sprites from 7 slots of the sprite card, loaded in batches")
