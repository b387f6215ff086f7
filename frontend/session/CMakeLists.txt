target_sources(wyvern PRIVATE
    content.c debugging.c devices.c drives.c explain.c media_files.c model.c options.c outputs.c
    running.c session.c symbol_files.c symbol_sources.c system_rom.c trace.c)
