target_sources(wyvern PRIVATE
    command.c extensions.c messages.c progress.c reading.c values.c writing.c)
