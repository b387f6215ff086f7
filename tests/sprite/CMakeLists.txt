find_package(PNG REQUIRED)

wyvern_test(sprite_compiled compiled.c art.c)
target_link_libraries(test_sprite_compiled PRIVATE PNG::PNG)
wyvern_test(sprite_source source.c art.c)
wyvern_test(sprite_colours colours.c)
wyvern_end_to_end_test(sprite_command command.py)

foreach(subject tiles scroll_demo)
    wyvern_test(${subject} ${subject}.c tile_model.c)
    target_link_libraries(test_${subject} PRIVATE engine_rig)
endforeach()
