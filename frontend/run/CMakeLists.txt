target_sources(wyvern PRIVATE info_command.c run_command.c)
