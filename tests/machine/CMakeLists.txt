find_package(PNG REQUIRED)

wyvern_test(probes probes.c)
target_link_libraries(test_probes PRIVATE PNG::PNG)
wyvern_test(random_programs random.c random_program.c reference.c reference_video.c)
