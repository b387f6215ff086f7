find_package(PNG REQUIRED)

add_library(multiplex_rig STATIC game.c model.c watch.c images.c ../sprite/art.c)
target_link_libraries(multiplex_rig PUBLIC engine_rig PRIVATE PNG::PNG)

foreach(subject beam card demos headers methods sort)
    wyvern_test(multiplex_${subject} ${subject}.c)
    target_link_libraries(test_multiplex_${subject} PRIVATE multiplex_rig)
endforeach()
