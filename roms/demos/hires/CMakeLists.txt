wyvern_art(hires_actors.art)
wyvern_art(hires_sea.art)
wyvern_rom(hires SOURCE hires.asm DEMO ART hires_actors hires_sea
           DESCRIPTION "A dive for pearls at 256x192, in artifact colours on a CoCo; the arrows steer")
