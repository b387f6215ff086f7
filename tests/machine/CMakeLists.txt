find_package(PNG REQUIRED)

wyvern_test(probes probes.c)
target_link_libraries(test_probes PRIVATE PNG::PNG)
