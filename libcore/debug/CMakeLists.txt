wyvern_core_part(debug
    chips.c feed.c places.c variables.c
    crash/symptoms.c
    expression/evaluate.c expression/parse.c)
