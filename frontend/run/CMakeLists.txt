target_sources(wyvern PRIVATE info_command.c media_info.c run_command.c)
