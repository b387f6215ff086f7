# For any test of 6809 code: calling a routine by name, and checking it against its header.
add_library(engine_rig STATIC rig.c contract.c picture.c)
target_link_libraries(engine_rig PUBLIC test_support)

foreach(subject draw routines sprites update still map text shooter methods)
    wyvern_test(engine_${subject} test_${subject}.c)
    target_link_libraries(test_engine_${subject} PRIVATE engine_rig)
endforeach()
foreach(mode 128x192 256x192)
    add_test(NAME engine_draw_${mode} COMMAND test_engine_draw ${mode})
endforeach()

wyvern_end_to_end_test(engine_costs test_costs.py)
wyvern_end_to_end_test(engine_crowds test_crowds.py)
wyvern_end_to_end_test(engine_carried test_carried.py)
wyvern_end_to_end_test(engine_games test_games.py)
wyvern_end_to_end_test(engine_xroar test_xroar.py)
