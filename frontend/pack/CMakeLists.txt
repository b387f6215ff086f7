target_sources(wyvern PRIVATE pack_command.c)
