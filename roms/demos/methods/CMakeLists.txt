wyvern_art(methods.art)
wyvern_rom(methods SOURCE methods.asm DEMO DEPENDS art_methods
           DESCRIPTION "One scene drawn four ways, to compare them in a profile")
