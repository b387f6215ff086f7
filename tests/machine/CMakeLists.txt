find_package(PNG REQUIRED)

wyvern_test(probes probes.c)
target_link_libraries(test_probes PRIVATE PNG::PNG)
wyvern_test(random_programs random.c random_program.c reference.c reference_video.c)
foreach(subject device_lines devices handlers loops picture running same_profile snapshots sound wiring)
    wyvern_test(machine_${subject} ${subject}.c)
endforeach()
target_link_libraries(test_machine_sound PRIVATE m)
wyvern_test(machine_alone alone.c random_program.c)
wyvern_test(version version.c)
target_compile_definitions(test_version PRIVATE BUILD_VERSION="${PROJECT_VERSION}"
    BUILD_MAJOR=${PROJECT_VERSION_MAJOR} BUILD_MINOR=${PROJECT_VERSION_MINOR}
    BUILD_PATCH=${PROJECT_VERSION_PATCH})
wyvern_end_to_end_test(machine_cartridges cartridges_test.py)
wyvern_end_to_end_test(layers layers_test.py)
