wyvern_test(optimise_routines routines_test.c ../debug/rig.c)
wyvern_end_to_end_test(optimise_compare compare_test.py)
wyvern_end_to_end_test(optimise_map map_test.py)
wyvern_end_to_end_test(optimise_coverage coverage_test.py)
