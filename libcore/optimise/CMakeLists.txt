wyvern_core_part(optimise
    coverage.c screen.c
    compare/compare.c compare/controls.c compare/differences.c compare/game_frame.c compare/player.c
    map/bytes.c map/mapper.c map/stacks.c map/regions.c map/reserved.c
    routine_test/effects.c routine_test/flags.c routine_test/routine_test.c)
add_subdirectory(advice)
