target_sources(wyvern PRIVATE advise_command.c new_sources.c printing.c)
