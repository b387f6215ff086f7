wyvern_core_part(target codec.c probe.c run.c target.c watchers.c fast/handlers.c)
