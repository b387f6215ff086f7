target_sources(wyvern PRIVATE check_command.c info_command.c media_info.c run_command.c)
