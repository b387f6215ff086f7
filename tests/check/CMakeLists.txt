wyvern_test(check_library library.c ../debug/rig.c ../machine/random_program.c)
wyvern_end_to_end_test(check_command command_test.py)
wyvern_end_to_end_test(check_kinds kinds_test.py)
