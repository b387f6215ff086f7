add_library(multiplex_rig STATIC rig.c model.c watch.c)
target_link_libraries(multiplex_rig PUBLIC test_support)

foreach(subject demos)
    wyvern_test(multiplex_${subject} ${subject}.c)
    target_link_libraries(test_multiplex_${subject} PRIVATE multiplex_rig)
endforeach()
