# For any test of 6809 code: calling a routine by name, and checking it against its header.
add_library(engine_rig STATIC rig.c contract.c picture.c)
target_link_libraries(engine_rig PUBLIC test_support)

foreach(subject draw routines sprites shooter methods)
    wyvern_test(engine_${subject} test_${subject}.c)
    target_link_libraries(test_engine_${subject} PRIVATE engine_rig)
endforeach()

wyvern_end_to_end_test(engine_costs test_costs.py)
