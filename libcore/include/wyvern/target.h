// A running 6809, as the profiler and the debugger see it: a machine, or the CPU alone.
//
//     wv_target *target = wv_machine_target(machine); // or wv_cpu_target(cpu)
//     wv_target_set_traps(target, 0x4000, WV_TRAP_EXECUTE);
//     if (wv_target_run(target, 1000000) == WV_STOP_BREAKPOINT) { ... }
//
// The target is part of its machine or CPU, and lasts as long. Each function does what its namesake
// in <wyvern/machine.h> or <wyvern/debug.h> does.
#ifndef WYVERN_TARGET_H
#define WYVERN_TARGET_H

#include <wyvern/debug.h>
#include <wyvern/location.h>

typedef struct wv_target wv_target;

WV_API wv_target *wv_machine_target(wv_machine *machine);
WV_API wv_target *wv_cpu_target(wv_cpu *cpu);

// NULL for the CPU alone. A tool that needs the beam asks for this.
WV_API wv_machine *wv_target_machine(const wv_target *target);

// Clocks. The CPU alone counts WV_TICKS_PER_CYCLE ticks to a cycle, and its field is as long as
// its owner says with wv_cpu_set_field_length (a default applies until then).
WV_API uint64_t wv_target_cycles(const wv_target *target);
WV_API uint64_t wv_target_ticks(const wv_target *target);
WV_API uint32_t wv_target_ticks_per_field(const wv_target *target);

// Registers
WV_API wv_cpu_state wv_target_cpu_state(const wv_target *target);
WV_API wv_registers wv_target_registers(const wv_target *target);
WV_API void wv_target_set_registers(wv_target *target, const wv_registers *registers);
WV_API uint16_t wv_target_last_jump(const wv_target *target);

// Memory. Peeking has no side effect: on the CPU alone it reads mapped memory, or else calls the
// function of wv_cpu_set_peek.
WV_API uint8_t wv_target_peek(const wv_target *target, uint16_t address);
WV_API void wv_target_peek_bytes(const wv_target *target, uint16_t address, uint8_t *bytes,
                                 size_t size);
WV_API void wv_target_poke(wv_target *target, uint16_t address, uint8_t value);
WV_API wv_location wv_target_locate(const wv_target *target, uint16_t address);
WV_API uint8_t wv_target_peek_at(const wv_target *target, wv_location location); // mapped or not

// Running
WV_API wv_stop wv_target_run(wv_target *target, uint64_t cycles);
WV_API wv_stop wv_target_run_until(wv_target *target, uint64_t ticks);
WV_API wv_stop wv_target_run_instruction(wv_target *target);
WV_API void wv_target_begin_call(wv_target *target, uint16_t routine);
WV_API void wv_target_request_stop(wv_target *target);

// Traps and observers. On the CPU alone, an observer's `machine` is NULL.
WV_API void wv_target_set_traps(wv_target *target, uint16_t address, unsigned traps);
WV_API unsigned wv_target_get_traps(const wv_target *target, uint16_t address);
WV_API wv_access wv_target_last_watch_hit(const wv_target *target);

// Every hit of the step behind the last WV_STOP_WATCHPOINT, in order. The target owns them.
WV_API size_t wv_target_watch_hits(const wv_target *target, const wv_access **hits);

WV_API wv_status wv_target_add_observer(wv_target *target, const wv_observer *observer);
WV_API void wv_target_remove_observer(wv_target *target, const wv_observer *observer);

// From now on an observer hears only of writes to `size` addresses from `first`, and other writes
// cost nothing. A callback may call this.
WV_API void wv_target_narrow_observer(wv_target *target, const wv_observer *observer,
                                      uint16_t first, size_t size);

// The whole state as portable bytes of one size, which keep their offsets: a machine's snapshot
// without its pictures, or the CPU alone with its mapped RAM. Made for rewinding.
WV_API size_t wv_target_state_size(const wv_target *target);
WV_API wv_status wv_target_save(wv_target *target, uint8_t *bytes, size_t capacity);
WV_API wv_status wv_target_restore(wv_target *target, const uint8_t *bytes, size_t size,
                                   wv_error *error);

// A state to go back to many thousand times a second, on the target that it came from, while
// that keeps its model, ROMs, memory and devices.
typedef struct wv_checkpoint wv_checkpoint;
WV_API wv_status wv_checkpoint_take(wv_target *target, wv_checkpoint **checkpoint);
WV_API void wv_checkpoint_restore(const wv_checkpoint *checkpoint, wv_target *target);
WV_API void wv_checkpoint_destroy(wv_checkpoint *checkpoint);

#endif
