wyvern_art(beam_bugs.art)
wyvern_rom(beam SOURCE beam.asm DEMO ART beam_bugs stage_font
    DESCRIPTION "24 software sprites on one screen, racing the beam; hold a key to overload it")
