// Plays one build from arrival to arrival, and gives it its input.
#include "optimise/compare/parts.h"
#include "profile/state.h"
#include "target/tools.h"

enum {
    // Under WV_INPUT_AT_ARRIVALS, a program that has not arrived for so many fields is at a title
    // or a pause, and gets its input by field.
    LONGEST_FRAME = 25,

    FIELDS_TO_END_AN_INTERRUPT = 50,
};

wv_status wv_profile_build(const wv_build *build, const wv_site *at, wv_profile **profile) {
    uint8_t top[2];
    wv_peek_bytes(build->machine, wv_machine_registers(build->machine).s, top, sizeof top);
    wv_profile_options options = {
        .symbols = build->symbols,
        .laps = at != NULL ? &at->address : NULL,
        .lap_count = at != NULL,
        .in_call = (top[0] << 8 | top[1]) == WV_RETURN_ADDRESS,
        .labels = at != NULL ? &at->symbol : NULL,
        .label_count = at != NULL && at->symbol != NULL,
    };
    return wv_profile_create(build->machine, &options, profile);
}

wv_status wv_player_begin(wv_player *player) {
    wv_machine *machine = player->build->machine;
    player->first_field = wv_machine_beam(machine).field;
    player->ticks_per_field = wv_target_ticks_per_field(wv_machine_target(machine));
    player->departed = wv_player_time(player);
    if (player->at != NULL) {
        wv_set_traps(machine, player->at->address, WV_TRAP_EXECUTE);
    }
    return wv_profile_build(player->build, player->at, &player->profile);
}

static void count_reads(wv_player *player, bool counts) {
    if (counts != player->counts_reads) {
        player->counts_reads = counts;
        wv_trap_control_reads(player->build->machine, counts);
    }
}

void wv_player_end(wv_player *player) {
    count_reads(player, false);
    if (player->at != NULL) {
        wv_set_traps(player->build->machine, player->at->address, 0);
    }
    wv_profile_destroy(player->profile);
    player->profile = NULL;
}

uint64_t wv_player_time(const wv_player *player) {
    return wv_machine_ticks(player->build->machine) - player->first_field * player->ticks_per_field;
}

// wv_profile_laps would also sort the worst lap's routines, in every frame.
uint64_t wv_player_busy_cycles(const wv_player *player) {
    wv_ledger_catch_up(player->profile);
    const wv_lap *total = &player->profile->laps[0].laps.total;
    return total->cycles - total->waiting;
}

static void give(wv_player *player, size_t changes) {
    if (changes > player->given) {
        player->given = changes;
        wv_set_controls(player->build->machine, &player->changes[changes - 1].controls);
    }
}

// It stops short of a change that would undo another, so that a long frame loses no tap.
size_t wv_player_changes_by_now(const wv_player *player) {
    const wv_control_change *changes = player->changes;
    uint64_t field = wv_player_time(player) / player->ticks_per_field, changed = 0;
    size_t count = player->given;
    for (; count < player->change_count && changes[count].field <= field; count++) {
        uint64_t before = count > 0 ? changes[count - 1].controls.buttons : 0;
        uint64_t changing = before ^ changes[count].controls.buttons;
        if ((changed & changing) != 0) {
            break;
        }
        changed |= changing;
    }
    return count;
}

static void give_input(wv_player *player, uint64_t now) {
    wv_control_change *changes = player->changes;
    size_t count = player->given;
    if (player->rule == WV_INPUT_BY_READS) {
        while (count < player->due && changes[count].reads <= player->reads) {
            count++;
        }
    } else if (player->rule == WV_INPUT_BY_FIELD) {
        while (count < player->change_count &&
               changes[count].field * player->ticks_per_field <= now) {
            changes[count++].reads = player->reads;
        }
    } else if (now - player->departed > LONGEST_FRAME * player->ticks_per_field) {
        count = wv_player_changes_by_now(player);
    }
    give(player, count);
}

static bool is_at_site(const wv_player *player) {
    return wv_site_is_there(player->build->symbols, wv_machine_target(player->build->machine),
                            player->at);
}

static wv_stop run_until(wv_player *player, uint64_t time) {
    return wv_run_until(player->build->machine,
                        player->first_field * player->ticks_per_field + time);
}

static bool has_ended(wv_player *player, wv_stop stop) {
    if (stop == WV_STOP_RETURNED || stop == WV_STOP_LOCKED) {
        player->end = stop == WV_STOP_RETURNED ? WV_END_RETURNED : WV_END_CRASHED;
    }
    return stop == WV_STOP_RETURNED || stop == WV_STOP_LOCKED;
}

void wv_player_play(wv_player *player, uint64_t deadline) {
    const wv_compare_options *options = player->reports_to;
    player->end = WV_END_OUT_OF_TIME;
    for (uint64_t now; (now = wv_player_time(player)) < deadline && !player->is_cancelled;) {
        give_input(player, now);
        count_reads(player,
                    player->rule != WV_INPUT_AT_ARRIVALS && player->given < player->change_count);
        uint64_t field = now / player->ticks_per_field;
        uint64_t field_end = (field + 1) * player->ticks_per_field;
        wv_stop stop = run_until(player, field_end < deadline ? field_end : deadline);
        player->reads += stop == WV_STOP_WATCHPOINT;
        if (options != NULL && options->progress != NULL && wv_player_time(player) >= field_end) {
            player->is_cancelled = !options->progress(options->context, field);
        }
        if (stop == WV_STOP_BREAKPOINT && is_at_site(player)) {
            player->end = WV_END_ARRIVED;
            return;
        }
        if (has_ended(player, stop)) {
            return;
        }
    }
}

void wv_player_hold(wv_player *player, uint64_t deadline) {
    wv_machine *machine = player->build->machine;
    wv_target *target = wv_machine_target(machine);
    uint64_t start = wv_player_time(player);
    uint64_t latest = deadline + FIELDS_TO_END_AN_INTERRUPT * player->ticks_per_field;
    uint16_t s = wv_machine_registers(machine).s;
    bool is_back = true;
    for (uint64_t now = start; (now < deadline || !is_back) && now < latest;
         now = wv_player_time(player)) {
        bool is_dozing =
            wv_machine_cpu_state(machine) == WV_CPU_IN_SYNC && wv_machine_registers(machine).s == s;
        if (is_back || is_dozing) {
            wv_target_doze(target, now < deadline);
        }
        wv_stop stop = run_until(player, now < deadline ? deadline : latest);
        player->reads += stop == WV_STOP_WATCHPOINT;
        if (has_ended(player, stop)) {
            break;
        }
        is_back = stop == WV_STOP_BREAKPOINT && wv_machine_registers(machine).s == s;
        if (player->rule == WV_INPUT_BY_READS) {
            give_input(player, now); // an interrupt may read the keys
        }
    }
}

void wv_player_depart(wv_player *player, size_t changes) {
    give(player, changes);
    player->reads = 0;
    player->departed = wv_player_time(player);
}
