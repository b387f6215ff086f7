// The disk drive and the tape deck, as devices.
//
//     wv_disk_drive *drive;
//     if (wv_disk_drive_create(machine, &media->disk, &drive) != WV_OK) { ... }
//     const wv_rom *rom = wv_disk_rom(wv_machine_model(machine));
//     wv_machine_set_cartridge(machine, rom->bytes, rom->size, false);
//     wv_launch_program(machine, program, &error);
//
// Each keeps its own copy of what is put in it, and a snapshot holds that. Create one, empty,
// before restoring a snapshot that has it, and destroy it before the machine.
#ifndef WYVERN_DRIVES_H
#define WYVERN_DRIVES_H

#include <wyvern/media.h>
#include <wyvern/roms.h>

// Their devices' names, for wv_snapshot_has_device.
#define WV_DISK_DRIVE_NAME "disk drive"
#define WV_TAPE_DECK_NAME  "tape deck"

// The CoCo's or the Dragon's disk controller, as the machine's model needs, with one drive. It
// takes $FF40-$FF5F. `disk` may be NULL. Fails with WV_ERROR_MEMORY, or as wv_attach_device does.
typedef struct wv_disk_drive wv_disk_drive;
WV_API wv_status wv_disk_drive_create(wv_machine *machine, const wv_disk *disk,
                                      wv_disk_drive **drive);
WV_API void wv_disk_drive_destroy(wv_disk_drive *drive); // accepts NULL

// The disk as it is now, with whatever the machine has written. The drive owns it.
WV_API const wv_disk *wv_disk_drive_disk(const wv_disk_drive *drive);
WV_API bool wv_disk_drive_is_written(const wv_disk_drive *drive);

// Whether it has been at work in the last field.
WV_API bool wv_disk_drive_is_busy(const wv_disk_drive *drive);

// The built-in disk ROM of a model, for $C000. It has the sector routine behind [$C004].
WV_API const wv_rom *wv_disk_rom(wv_model model);

// A deck whose tape plays while the machine runs its motor. `tape` may be NULL.
typedef struct wv_tape_deck wv_tape_deck;
WV_API wv_status wv_tape_deck_create(wv_machine *machine, const wv_tape *tape, wv_tape_deck **deck);
WV_API void wv_tape_deck_destroy(wv_tape_deck *deck); // accepts NULL

// Winds to the start of a pulse, such as a file's `end_pulse`, in no time.
WV_API void wv_tape_deck_wind(wv_tape_deck *deck, size_t pulse);

// The pulse that is at the head.
WV_API size_t wv_tape_deck_pulse(wv_tape_deck *deck);

// Whether the motor is on and there is tape left.
WV_API bool wv_tape_deck_is_playing(const wv_tape_deck *deck);

// Runs the machine to the end of the field in which it finishes loading, which is when it leaves
// both devices alone for two seconds. If it does not begin that soon, it is left as it was. Either
// device may be NULL. A disk is given at most two minutes.
WV_API wv_status wv_skip_loading(wv_machine *machine, const wv_disk_drive *drive,
                                 const wv_tape_deck *deck);

#endif
