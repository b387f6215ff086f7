foreach(subject crashes expressions going_back inspecting stepping)
    wyvern_test(debug_${subject} ${subject}.c rig.c)
endforeach()
wyvern_test(debug_random random.c ../machine/random_program.c)

wyvern_end_to_end_test(debug_command command_test.py)
wyvern_end_to_end_test(debug_adapter adapter_test.py)
