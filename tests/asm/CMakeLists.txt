foreach(subject instructions syntax ambiguity errors results)
    wyvern_test(asm_${subject} test_${subject}.c check.c)
endforeach()
wyvern_end_to_end_test(asm_command test_asm_command.py)
