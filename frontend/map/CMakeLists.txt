target_sources(wyvern PRIVATE blocks.c map_command.c picture.c report.c)
