target_sources(wyvern PRIVATE sprite_command.c)
