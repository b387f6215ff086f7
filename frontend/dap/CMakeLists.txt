target_sources(wyvern PRIVATE
    breakpoints.c channel.c dap_command.c frames.c framing.c memory.c requests.c running.c sources.c
    values.c)
