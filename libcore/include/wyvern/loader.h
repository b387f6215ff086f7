// Starts the game on a disk or tape by following its BASIC loader, with no ROM dump.
//
//     wv_boot(machine);
//     wv_loader loader = {.media = disk, .file = file};
//     if (wv_follow_loader(machine, &loader, &error) != WV_OK) { ... }
//     wv_run_fields(machine, 50);
//
// docs/disks-and-tapes.md lists the statements that it knows.
#ifndef WYVERN_LOADER_H
#define WYVERN_LOADER_H

#include <wyvern/media.h>

typedef struct wv_loader {
    const wv_media *media;
    const wv_media_file *file; // the BASIC program

    // Winds the tape in the deck to a pulse, before machine code runs. May be NULL.
    void (*wind)(void *context, size_t pulse);
    void *context;

    // Results
    const wv_media_file *started; // the file of machine code that holds the entry, or NULL
} wv_loader;

// Does to a machine that has booted what the loader would, up to its last call of machine code,
// which it begins as wv_begin_call does. A statement that it does not know, or a question for the
// user, is WV_ERROR_INPUT, with the line's number in the message.
WV_API wv_status wv_follow_loader(wv_machine *machine, wv_loader *loader, wv_error *error);

#endif
