find_package(PNG REQUIRED)

wyvern_test(probes probes.c)
target_link_libraries(test_probes PRIVATE PNG::PNG)
wyvern_test(random_programs random.c random_program.c reference.c reference_video.c)
foreach(subject devices picture running snapshots sound wiring)
    wyvern_test(machine_${subject} ${subject}.c)
endforeach()
target_link_libraries(test_machine_sound PRIVATE m)
