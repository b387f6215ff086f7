// Disks and tapes: what is recorded on them, and the files that this makes up.
//
//     wv_media *disk;
//     const wv_media_file *file;
//     if (wv_media_read(bytes, size, &disk, &error) != WV_OK ||
//         wv_media_choose(disk, "game", &file, &error) != WV_OK ||
//         wv_media_program(disk, file, &program, &error) != WV_OK) { ... }
//
// <wyvern/drives.h> puts them in a machine, and <wyvern/pack.h> makes them.
#ifndef WYVERN_MEDIA_H
#define WYVERN_MEDIA_H

#include <wyvern/machine.h>
#include <wyvern/program.h>

enum {
    WV_SECTOR_SIZE = 256,
    WV_MAX_DISK_SIZE = 2 << 20,
    WV_MAX_CASSETTE_FILE = 2 << 20, // three hours of tape
    WV_MAX_TAPE_PULSES = 40 << 20,
    WV_MIN_TAPE_RATE = 6000, // samples a second
    WV_MAX_TAPE_RATE = 384000,
};

typedef struct wv_disk {
    uint8_t tracks, sides;
    uint8_t sectors; // on one side of a track, numbered from 1
    bool is_protected;
    const uint8_t *bytes; // every sector, by track and then by side
} wv_disk;

static inline size_t wv_disk_size(const wv_disk *disk) {
    return (size_t)disk->tracks * disk->sides * disk->sectors * WV_SECTOR_SIZE;
}

// A signal that is high and low by turns, high first, for so many microseconds each.
typedef struct wv_tape {
    const uint16_t *pulses;
    size_t count;
} wv_tape;

typedef enum wv_media_kind {
    WV_MEDIA_RSDOS,
    WV_MEDIA_DRAGONDOS,
    WV_MEDIA_OTHER_DISK, // it has neither directory
    WV_MEDIA_TAPE,
} wv_media_kind;

// A static description, such as "RS-DOS disk".
WV_API const char *wv_media_text(wv_media_kind kind);

typedef enum wv_file_kind {
    WV_FILE_DATA,
    WV_FILE_BASIC,
    WV_FILE_CODE,
    WV_FILE_BOOT, // a disk's boot track, which is listed as a file named BOOT
} wv_file_kind;

typedef struct wv_media_file {
    char name[13]; // "GAME.BIN", or on a tape "GAME" or "(unnamed)"; any bytes
    wv_file_kind kind;
    const uint8_t *bytes; // with the header that the disk system gives it
    size_t size;
    char damage[160]; // what is wrong with it and where, or empty

    // On a tape only
    uint8_t name_block[255];
    uint8_t name_block_size;
    size_t end_pulse;       // where the next file's leader may start
    char damage_after[160]; // in blocks that follow with no name block, for its own loader to read
} wv_media_file;

typedef struct wv_media {
    wv_media_kind kind;
    wv_disk disk; // all zero for a tape
    wv_tape tape; // all zero for a disk
    const wv_media_file *files;
    size_t file_count;
    size_t free_bytes; // of a disk with a directory
} wv_media;

// Whether a file is a disk image (.dsk, .jvc or .vdk) or a .cas image, by its content.
WV_API bool wv_is_disk_image(const uint8_t *bytes, size_t size);
WV_API bool wv_is_tape_image(const uint8_t *bytes, size_t size);

// The caller owns the result, which keeps no pointer into `bytes`. A damaged file does not make
// these fail: its `damage` says so, and using it does.
WV_API wv_status wv_media_read_disk(const uint8_t *bytes, size_t size, wv_media **media,
                                    wv_error *error);
WV_API wv_status wv_media_read_tape(const uint8_t *bytes, size_t size, wv_media **media,
                                    wv_error *error);

// Accepts NULL.
WV_API void wv_media_destroy(wv_media *media);

// Turns a sound recording into a tape, a piece at a time. Its level, polarity and speed do not
// matter. Of the first two channels, the one with more whole blocks is used.
typedef struct wv_recording wv_recording;
WV_API wv_status wv_recording_create(uint32_t rate, unsigned channels, wv_recording **recording,
                                     wv_error *error);
// `samples` has `frames` values for each channel, interleaved.
WV_API void wv_recording_add(wv_recording *recording, const int16_t *samples, size_t frames);
// Frees the recording, whatever the result.
WV_API wv_status wv_recording_finish(wv_recording *recording, wv_media **media, wv_error *error);

// The other way: the next samples of a tape, at `rate`. `position` starts as {0}. Returns how many
// it made, which is less than `capacity` only at the end.
typedef struct wv_tape_position {
    size_t pulse;
    uint64_t elapsed; // of that pulse, in microseconds times the rate
} wv_tape_position;
WV_API size_t wv_tape_play(const wv_tape *tape, uint32_t rate, wv_tape_position *position,
                           int16_t *samples, size_t capacity);

// The image of a disk as a .vdk, or else as a .dsk, in memory that the caller frees.
WV_API wv_status wv_disk_write(const wv_disk *disk, bool as_vdk, void **bytes, size_t *size);

// The machine that it was made for. Returns false if nothing says.
WV_API bool wv_media_model(const wv_media *media, wv_model *model);

// The file to start. `name` may have any letter case, and no extension. For NULL it is the only
// loader or program of a disk, or the first on a tape that is not a loading screen. If there is no
// such file, or more than one, the result is WV_ERROR_INPUT.
WV_API wv_status wv_media_choose(const wv_media *media, const char *name,
                                 const wv_media_file **file, wv_error *error);

// The first machine code on a tape that is not a loading screen, or the only machine code on a
// disk. NULL if there is none.
WV_API const wv_media_file *wv_media_main_code(const wv_media *media);

// The machine code of a file, which the caller owns. On a tape, the loading screens straight before
// it are part of it. A file that starts itself through one of BASIC's hooks has that as its entry.
// For BASIC, see wv_follow_loader in <wyvern/loader.h>.
WV_API wv_status wv_media_program(const wv_media *media, const wv_media_file *file,
                                  wv_program **program, wv_error *error);

// Whether BASIC would lose control to a file of machine code as soon as it had loaded it.
WV_API bool wv_media_starts_itself(const wv_media *media, const wv_media_file *file);

#endif
