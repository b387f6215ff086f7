target_sources(wyvern PRIVATE checks.c inputs.c results.c start.c time_command.c)
