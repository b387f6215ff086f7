target_sources(wyvern PRIVATE compare_command.c picture.c subject.c verdict.c)
