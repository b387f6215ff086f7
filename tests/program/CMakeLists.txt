foreach(subject formats symbols input launch)
    wyvern_test(program_${subject} ${subject}_test.c)
endforeach()
