target_sources(wyvern PRIVATE command.c files.c messages.c values.c)
