wyvern_core_part(optimise
    compare/compare.c compare/controls.c compare/differences.c compare/game_frame.c
    compare/player.c routine_test/effects.c routine_test/routine_test.c screen.c)
add_subdirectory(advice)
