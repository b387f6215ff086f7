foreach(subject expressions)
    wyvern_test(debug_${subject} ${subject}.c rig.c)
endforeach()
