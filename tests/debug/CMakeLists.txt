foreach(subject expressions inspecting)
    wyvern_test(debug_${subject} ${subject}.c rig.c)
endforeach()
