wyvern_core_part(profile
    profile.c sweep/reading.c sweep/sweep.c tears.c write_log.c
    books/flat.c books/game_frames.c books/ledger.c books/listeners.c books/series.c books/tally.c
    calls/call_stack.c calls/call_tree.c calls/entries.c calls/host.c calls/open_calls.c
    calls/parking.c calls/quick_steps.c calls/steps.c calls/tasks.c
    map/code.c map/groups.c map/layer.c map/layers.c map/loops.c map/names.c map/residents.c
    map/routine_map.c map/versions.c
    reports/annotate.c reports/budget.c reports/finish.c reports/paths.c reports/report.c)
