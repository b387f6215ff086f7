# A cmocka program for some of the window's files.
function(wyvern_window_test name)
    set(frontend ${PROJECT_SOURCE_DIR}/frontend)
    list(TRANSFORM ARGN PREPEND ${frontend}/window/)
    wyvern_test(window_${name} test_${name}.c ${frontend}/cli/messages.c ${ARGN})
    target_include_directories(test_window_${name} PRIVATE ${frontend})
    target_compile_definitions(test_window_${name} PRIVATE _XOPEN_SOURCE=700)
    target_link_libraries(test_window_${name} PRIVATE window_font PkgConfig::SDL)
endfunction()

wyvern_window_test(canvas draw/canvas.c draw/font.c draw/paint.c)
wyvern_window_test(joysticks host/joysticks.c)
wyvern_window_test(keyboard host/keyboard.c)
wyvern_window_test(timing host/pacer.c host/sound_queue.c)

foreach(subject files input modules outputs running views)
    wyvern_end_to_end_test(window_${subject} test_${subject}.py)
endforeach()
