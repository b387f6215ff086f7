pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
target_sources(wyvern PRIVATE
    comparison.c findings.c profile_command.c settings.c
    export/drawing.c export/formats.c export/json.c export/raster.c export/trace_events.c
    text/beam.c text/calls.c text/checks.c text/summary.c text/table.c)
target_link_libraries(wyvern PRIVATE PkgConfig::JANSSON m)
