wyvern_core_part(profile
    annotate.c call_stack.c call_tree.c code.c frames.c ledger.c names.c paths.c
    profile.c report.c routine_map.c series.c steps.c sweep.c tears.c)
