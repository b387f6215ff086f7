// Keeps the profile right when the host, and not the program, changes the registers or the memory.
#include "profile/calls/open_calls.h"

static wv_profile *profile_of(wv_meter *meter) {
    return (wv_profile *)meter;
}

static void begin_host_call(wv_profile *profile, wv_registers registers) {
    profile->meter.s = registers.s;
    wv_make_room(profile);
    wv_begin_call_at(profile, WV_RETURN_ADDRESS - 1, registers.pc, registers.s, WV_CALL_BY_HOST);
}

void wv_host_restart(wv_profile *profile, bool in_call, wv_arrival arrival) {
    // A call that has yet to run is not one more call for being announced again.
    wv_open_call *call = profile->calls.innermost;
    if (call->kind == WV_CALL_BY_HOST && call->pending == 0 &&
        call->entries[WV_SCOPE_CALL].start == wv_task_clock(profile)) {
        wv_call_link(call)->count--;
    }
    wv_drop_calls(profile);
    wv_forget_tasks(profile);
    wv_ledger_restart(profile);
    profile->game_frames.first_clock = wv_task_clock(profile);
    wv_registers registers = wv_target_registers(profile->target);
    profile->meter.s = registers.s;
    wv_stack_reset(&profile->calls, registers.s);
    if (in_call) {
        begin_host_call(profile, registers);
    } else {
        wv_arrive(profile, 0, registers.pc, arrival);
    }
}

static void end_host_call(wv_profile *profile) {
    wv_call_stack *calls = &profile->calls;
    const wv_open_call *call = calls->calls + 1;
    while (call <= calls->innermost && call->kind != WV_CALL_BY_HOST) {
        call++;
    }
    wv_pop_to(profile, call - 1);
    while (calls->floor > calls->innermost + 1 && calls->stack_count > 1) {
        wv_stack_return_to(calls, calls->stack_count - 2);
    }
}

static void on_will_move(wv_meter *meter) {
    wv_profile *profile = profile_of(meter);
    wv_ledger_catch_up(profile);
    profile->pc_before_move = wv_target_registers(profile->target).pc;
}

static void lose_track_of_ram(wv_profile *profile) {
    profile->changed_blocks |= profile->is_sweep_going_back ? 0 : UINT64_MAX;
}

static void on_memory_loaded(wv_meter *meter) {
    wv_profile *profile = profile_of(meter);
    lose_track_of_ram(profile);
    wv_map_memory_replaced(profile->map, profile->changed_blocks);
}

static void on_moved(wv_meter *meter, wv_host_move why) {
    wv_profile *profile = profile_of(meter);
    wv_registers registers = wv_target_registers(profile->target);
    uint16_t old_s = meter->s;
    switch (why) {
    case WV_MOVE_SET_REGISTERS:
        meter->s = registers.s;
        if (registers.s != old_s) {
            wv_follow_s(profile, -1, old_s, profile->booked);
        }
        if (registers.pc != profile->pc_before_move) {
            wv_cross(profile, 0, registers.pc, WV_BY_RESUMING, profile->booked);
        }
        break;
    case WV_MOVE_RESTORE:
        on_memory_loaded(meter);
        wv_host_restart(profile, false, WV_BY_RESUMING);
        break;
    case WV_MOVE_RESET:
        wv_host_restart(profile, false, WV_BY_RESUMING);
        break;
    case WV_MOVE_BEGIN_CALL:
        begin_host_call(profile, registers);
        break;
    case WV_MOVE_END_CALL:
        end_host_call(profile);
        wv_arrive(profile, 0, registers.pc, WV_BY_RESUMING);
        break;
    }
}

static void on_map_changed(wv_meter *meter) {
    wv_profile *profile = profile_of(meter);
    wv_map_remapped(profile->map);
    wv_write_log_remapped(profile);
    lose_track_of_ram(profile);
}

static void note_change(wv_profile *profile, uint16_t address) {
    uint16_t start = (uint16_t)(address - address % WV_RAM_BLOCK);
    int32_t place = wv_ram_address(wv_target_machine(profile->target), start);
    profile->changed_blocks |= place < 0 ? 0 : (uint64_t)1 << place / WV_RAM_BLOCK;
    wv_meter_watch(&profile->meter, start, WV_RAM_BLOCK, WV_WATCH_UNCHANGED, false);
}

static void on_written(wv_meter *meter, wv_logged_write write, uint8_t value) {
    wv_profile *profile = profile_of(meter);
    if (meter->watched[write.subject] & WV_WATCH_CODE) {
        wv_map_code_written(profile->map, (uint16_t)write.subject, value);
    }
    if (meter->watched[write.subject] & WV_WATCH_UNCHANGED) {
        note_change(profile, (uint16_t)write.subject);
    }
    if (meter->watched[write.subject] & WV_WATCH_DATA) {
        wv_write_log_add(profile, write);
    }
}

static void on_collect(wv_meter *meter) {
    wv_map_collect_counts(profile_of(meter)->map);
}

void wv_host_attach(wv_meter *meter) {
    meter->collect = on_collect;
    meter->host_will_move = on_will_move;
    meter->host_moved = on_moved;
    meter->map_changed = on_map_changed;
    meter->memory_loaded = on_memory_loaded;
    meter->written = on_written;
}
