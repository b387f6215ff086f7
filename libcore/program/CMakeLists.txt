wyvern_core_part(program
    formats/binary.c formats/builder.c formats/hex_records.c formats/program.c
    input/parse.c input/script.c input/keys.c
    choice/choice.c choice/survey.c choice/trial.c
    boot_rom.c launch.c words.c)
add_subdirectory(symbols)
add_subdirectory(media)
