wyvern_core_part(target codec.c run.c target.c watchers.c)
