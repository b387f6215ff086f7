add_executable(cpu_vectors vectors.c)
target_link_libraries(cpu_vectors PRIVATE wyvern::core)
set_target_properties(cpu_vectors PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
foreach(set documented undocumented interrupts)
    add_test(NAME vectors_${set}
             COMMAND cpu_vectors ${PROJECT_SOURCE_DIR}/tests/data/cpu-vectors/${set}.txt)
endforeach()

wyvern_test(cpu_instructions instructions.c)
wyvern_test(cpu_decode decode.c)
