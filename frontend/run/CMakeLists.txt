target_sources(wyvern PRIVATE info_command.c run_command.c)
wyvern_command(run)
wyvern_command(info)
