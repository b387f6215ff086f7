pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
target_sources(wyvern PRIVATE
    comparison.c findings.c histogram.c names.c profile_command.c settings.c
    export/drawing.c export/callgrind.c export/formats.c export/json.c export/lcov.c export/raster.c export/trace_events.c
    text/beam.c text/calls.c text/checks.c text/routines.c text/summary.c text/table.c)
target_link_libraries(wyvern PRIVATE PkgConfig::JANSSON m)
