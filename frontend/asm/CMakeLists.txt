target_sources(wyvern PRIVATE asm_command.c source_file.c)
