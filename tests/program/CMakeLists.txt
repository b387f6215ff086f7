foreach(subject formats input launch)
    wyvern_test(program_${subject} ${subject}_test.c)
endforeach()
