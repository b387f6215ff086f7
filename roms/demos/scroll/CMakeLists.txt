wyvern_art(flyers.art)
wyvern_art(islands.art)
wyvern_rom(scroll SOURCE scroll.asm DEMO ART flyers islands
           DESCRIPTION "32 sprites over tiles that scroll in any direction; the arrows steer")
