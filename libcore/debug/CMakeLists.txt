wyvern_core_part(debug
    chips.c feed.c places.c variables.c
    crash/rom_stops.c crash/symptoms.c
    expression/evaluate.c expression/parse.c)
