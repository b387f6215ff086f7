foreach(subject formats symbols input launch boot_rom)
    wyvern_test(program_${subject} ${subject}_test.c)
endforeach()
