// From a new machine to a running program, with no ROM dump.
//
//     wv_machine *machine;
//     if (wv_machine_create(WV_DRAGON32, &machine) != WV_OK) { ... }
//     if (wv_launch_demo(machine, NULL, &error) != WV_OK) { ... }
//     wv_run_fields(machine, 50);
//     const uint8_t *frame = wv_machine_frame(machine);
//
// A launch leaves PC at the program's first instruction, a few cycles into a field. Attach devices
// before it.
#ifndef WYVERN_LAUNCH_H
#define WYVERN_LAUNCH_H

#include <wyvern/machine.h>
#include <wyvern/program.h>
#include <wyvern/roms.h>
#include <wyvern/symbols.h>

// Boots the built-in ROM and starts a program or a cartridge. A program in RAM is called with
// wv_begin_call, so its return is WV_STOP_RETURNED. One that does not fit is WV_ERROR_LIMIT.
WV_API wv_status wv_launch_program(wv_machine *machine, const wv_program *program, wv_error *error);

// The same under the system ROM that the machine already has, once that has finished starting.
WV_API wv_status wv_launch_on_own_rom(wv_machine *machine, const wv_program *program,
                                      wv_error *error);

// Launches a built-in demo, or for NULL the default one. An unknown name is WV_ERROR_ARGUMENT.
WV_API wv_status wv_launch_demo(wv_machine *machine, const char *name, wv_error *error);

// Boots the built-in ROM and leaves it idle, ready for wv_call.
WV_API void wv_boot(wv_machine *machine);

// Plugs in the built-in sprite engine at $C000, not started, for a program in RAM to call.
WV_API void wv_plug_engine(wv_machine *machine);

// The built-in system ROM of a model.
WV_API const wv_rom *wv_boot_rom(wv_model model);

// Makes a call to any address in the built-in ROM but its entries stop the machine. Booting does
// this; it is for a machine that got that ROM from a snapshot.
WV_API void wv_guard_boot_rom(wv_machine *machine);

// A built-in demo, or for NULL the default one. NULL if there is no such demo.
WV_API const wv_rom *wv_demo_find(const char *name);

// Adds the routines of a model's built-in boot ROM, marked `is_system`.
WV_API wv_status wv_symbols_add_boot_rom(wv_symbols *symbols, wv_model model);

#endif
