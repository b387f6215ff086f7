// Runs through the loading of a game, and no further.
#include <wyvern/drives.h>
#include <wyvern/snapshot.h>

#include <stdlib.h>

enum {
    LONGEST_PAUSE = 120, // fields; Disk BASIC waits half of this for its motor
    LONGEST_DISK_LOAD = 7200,
    SAVE_PERIOD = 64,
};

// That loading is over shows only later, so the machine is put back to where it was last at work.
wv_status wv_skip_loading(wv_machine *machine, const wv_disk_drive *drive,
                          const wv_tape_deck *deck) {
    size_t size = wv_snapshot_size(machine, WV_SNAPSHOT_NO_FRAMES);
    uint8_t *state = malloc(size);
    if (state == NULL) {
        return WV_ERROR_MEMORY;
    }
    wv_snapshot_save(machine, WV_SNAPSHOT_NO_FRAMES, state, size);
    bool was_playing = false;
    unsigned pause = 0;
    unsigned disk_fields = 0;
    for (unsigned field = 1; pause < LONGEST_PAUSE && wv_run_fields(machine, 1) == WV_STOP_DONE;
         field++) {
        bool is_playing = deck != NULL && wv_tape_deck_is_playing(deck);
        bool is_reading =
            drive != NULL && wv_disk_drive_is_busy(drive) && disk_fields++ < LONGEST_DISK_LOAD;
        if (is_reading || (was_playing && (!is_playing || field % SAVE_PERIOD == 0))) {
            wv_snapshot_save(machine, WV_SNAPSHOT_NO_FRAMES, state, size);
        }
        pause = is_playing || is_reading ? 0 : pause + 1;
        was_playing = is_playing;
    }
    wv_status status = wv_snapshot_restore(machine, state, size, NULL);
    free(state);
    return status;
}
