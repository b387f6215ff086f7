wyvern_core_part(advice
    advise.c fields.c layout.c module.c playing.c pool.c report.c rounds.c source.c
    analysis/entries.c analysis/graph.c analysis/liveness.c analysis/stack.c analysis/timing.c
    analysis/values.c analysis/watch.c
    rewrites/compile.c rewrites/hints.c rewrites/loops.c rewrites/match.c rewrites/proposal.c
    rewrites/rewrite.c rewrites/rules.c rewrites/saves.c rewrites/widen.c)
