wyvern_art(batched_fleet.art)
wyvern_rom(batched SOURCE batched.asm DEMO SPRITE_CARD DEPENDS art_batched_fleet art_stage_font
    DESCRIPTION "64 sprites from 7 slots of the sprite card, loaded in batches")
