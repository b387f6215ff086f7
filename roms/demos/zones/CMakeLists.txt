wyvern_art(zones_sea.art)
wyvern_rom(zones SOURCE zones.asm DEMO SPRITE_CARD ART zones_sea stage_font
    DESCRIPTION "32 sprites from 5 slots of the sprite card, in fixed zones")
