add_library(profile_subject STATIC subject.c)
target_link_libraries(profile_subject PUBLIC test_support)

wyvern_test(profile_measuring measuring_test.c)
wyvern_test(profile_random random_test.c reference.c)
wyvern_test(profile_real_code real_code_test.c)
wyvern_test(profile_tears tears_test.c)
foreach(test measuring random real_code tears)
    target_link_libraries(test_profile_${test} PRIVATE profile_subject)
endforeach()

wyvern_end_to_end_test(profile_command profile_test.py)
wyvern_end_to_end_test(profile_exports export_test.py)
wyvern_end_to_end_test(profile_time time_test.py)
