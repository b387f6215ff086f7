wyvern_art(flyers.art)
wyvern_art(islands.art)
wyvern_rom(scroll SOURCE scroll.asm DEMO DEPENDS art_flyers art_islands
           DESCRIPTION "24 sprites over a full screen of tiles that scrolls in any direction")
