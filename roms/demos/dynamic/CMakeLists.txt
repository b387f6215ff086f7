wyvern_art(dynamic_wyvern.art)
wyvern_rom(dynamic SOURCE dynamic.asm DEMO SPRITE_CARD ART dynamic_wyvern stage_font
    DESCRIPTION "32 sprites from 6 slots of the sprite card, six of them one large wyvern")
