wyvern_core_part(debug
    chips.c feed.c places.c variables.c
    check/beam.c check/checker.c check/code.c check/findings.c check/follow.c check/interrupts.c
    check/junk.c check/memory.c check/stack.c
    crash/first_cause.c crash/rom_stops.c crash/suspects.c crash/symptoms.c
    debugger/backwards.c debugger/breakpoint_text.c debugger/breakpoints.c debugger/debugger.c
    debugger/past.c debugger/states.c debugger/stepping.c
    expression/evaluate.c expression/parse.c)
