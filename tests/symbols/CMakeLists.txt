foreach(subject reading listings locations loading)
    wyvern_test(symbols_${subject} ${subject}_test.c)
endforeach()
wyvern_end_to_end_test(symbols_command command_test.py)
