wyvern_art(methods.art)
wyvern_rom(methods SOURCE methods.asm DEMO ART methods
           DESCRIPTION "One scene drawn four ways, to compare them in a profile")
