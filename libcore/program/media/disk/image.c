// Disk images: sectors in order, after a VDK header, a JVC header or none.
#include "program/media/disk/disk.h"

#include <stdlib.h>
#include <string.h>

enum {
    // "dk", the header's length with the low byte first, and then these.
    VDK_LENGTH = 2,
    VDK_VERSION = 4,
    VDK_TRACKS = 8,
    VDK_SIDES = 9,
    VDK_FLAGS = 10,
    VDK_COMPRESSION = 11,
    VDK_HEADER_SIZE = 12,
    VDK_PROTECTED = 0x01,
    VDK_COMPRESSED = 0x07,

    // A JVC header is what is left over from whole sectors. It may stop after any field.
    JVC_SECTORS = 0,
    JVC_SIDES,
    JVC_SIZE_CODE,
    JVC_FIRST_SECTOR,
    JVC_ATTRIBUTES,
    JVC_FIELDS,

    MOST_SECTORS = 21, // that a track has room for
    LONGEST_SIDE = 86, // in tracks
};

typedef struct layout {
    wv_sectors image;
    wv_disk disk;       // with no bytes, and 0 tracks unless the header says
    const char *defect; // in the header, or NULL
    wv_media_kind kind;
} layout;

static bool has_vdk_header(wv_bytes file) {
    return file.size >= VDK_HEADER_SIZE && memcmp(file.data, "dk", 2) == 0 &&
           file.data[VDK_LENGTH + 1] <= 1 && (file.data[VDK_SIDES] - 1U) < 2 &&
           file.data[VDK_LENGTH] + 256 * file.data[VDK_LENGTH + 1] >= VDK_HEADER_SIZE;
}

static wv_bytes after(wv_bytes file, size_t header) {
    header = header < file.size ? header : file.size;
    return (wv_bytes){file.data + header, file.size - header};
}

static wv_media_kind find_directory(const wv_sectors *image) {
    if (wv_has_dragondos(image)) {
        return WV_MEDIA_DRAGONDOS;
    }
    return wv_has_rsdos(image) ? WV_MEDIA_RSDOS : WV_MEDIA_OTHER_DISK;
}

static layout vdk_layout(wv_bytes file) {
    const uint8_t *header = file.data;
    layout found = {
        .image = {after(file, header[VDK_LENGTH] + 256U * header[VDK_LENGTH + 1]),
                  header[VDK_SIDES]},
        .disk = {header[VDK_TRACKS], header[VDK_SIDES], WV_TRACK_SECTORS,
                 header[VDK_FLAGS] & VDK_PROTECTED, NULL},
        .defect = header[VDK_COMPRESSION] & VDK_COMPRESSED ? "it is compressed" : NULL,
    };
    found.kind = find_directory(&found.image);
    return found;
}

static layout jvc_layout(wv_bytes file, size_t header_size) {
    uint8_t header[JVC_FIELDS] = {WV_TRACK_SECTORS, 1, 1, 1, 0};
    memcpy(header, file.data, header_size < JVC_FIELDS ? header_size : JVC_FIELDS);
    layout found = {
        .image = {after(file, header_size), header[JVC_SIDES]},
        .disk = {.sides = header[JVC_SIDES], .sectors = header[JVC_SECTORS]},
        .kind = WV_MEDIA_OTHER_DISK,
    };
    if (header[JVC_SECTORS] - 1U >= MOST_SECTORS || header[JVC_SIDES] - 1U >= 2 ||
        header[JVC_SIZE_CODE] != 1 || header[JVC_FIRST_SECTOR] != 1 || header[JVC_ATTRIBUTES]) {
        found.defect = "it is cut short, or its sectors are not of 256 bytes and numbered from 1";
    } else if (found.disk.sectors == WV_TRACK_SECTORS) {
        found.kind = find_directory(&found.image);
    }
    return found;
}

// With no header, only the directory's place tells how many sides there are.
static layout headerless_layout(wv_bytes file) {
    layout found = {.disk.sectors = WV_TRACK_SECTORS, .kind = WV_MEDIA_OTHER_DISK};
    for (unsigned trial = 0; trial < 4 && found.kind == WV_MEDIA_OTHER_DISK; trial++) {
        found.image = (wv_sectors){file, 1 + trial % 2};
        if (trial < 2 ? wv_has_dragondos(&found.image) : wv_has_rsdos(&found.image)) {
            found.kind = trial < 2 ? WV_MEDIA_DRAGONDOS : WV_MEDIA_RSDOS;
        }
    }
    if (found.kind == WV_MEDIA_OTHER_DISK) {
        found.image.sides = file.size > (size_t)LONGEST_SIDE * WV_TRACK_SIZE ? 2 : 1;
    }
    found.disk.sides = (uint8_t)found.image.sides;
    return found;
}

static layout find_layout(wv_bytes file) {
    if (has_vdk_header(file)) {
        return vdk_layout(file);
    }
    layout plain = headerless_layout(file);
    size_t left_over = file.size % WV_SECTOR_SIZE;
    if (left_over == 0) {
        return plain;
    }
    // Bytes left over are a header, or else the start of a sector that was cut off.
    layout headed = jvc_layout(file, left_over);
    bool is_cut = headed.kind == WV_MEDIA_OTHER_DISK &&
                  (plain.kind != WV_MEDIA_OTHER_DISK || left_over > JVC_FIELDS);
    return is_cut ? plain : headed;
}

bool wv_is_disk_image(const uint8_t *bytes, size_t size) {
    wv_bytes file = {bytes, size};
    if (size < VDK_HEADER_SIZE) {
        return false;
    }
    layout found = find_layout(file);
    size_t held = found.image.bytes.size;
    bool has_whole_tracks = held % WV_TRACK_SIZE == 0 && held / WV_TRACK_SIZE >= WV_RSDOS_TRACKS;
    return found.kind != WV_MEDIA_OTHER_DISK || has_vdk_header(file) ||
           (has_whole_tracks && found.defect == NULL);
}

static wv_status reject_short(const layout *found, wv_error *error) {
    size_t whole = found->image.bytes.size / WV_SECTOR_SIZE;
    size_t in_track = (size_t)found->disk.sectors * found->disk.sides;
    return wv_fail(error, WV_ERROR_INPUT, 0,
                   "the disk image is truncated: it ends at track %zu, sector %zu",
                   whole / in_track, whole % in_track + 1);
}

// Some tools leave off the unused sectors at the end, so only a part of a sector shows a cut.
static wv_status check_size(layout *found, wv_error *error) {
    if (found->defect != NULL) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the disk image cannot be read: %s",
                       found->defect);
    }
    size_t held = found->image.bytes.size;
    size_t track_size = (size_t)found->disk.sectors * found->disk.sides * WV_SECTOR_SIZE;
    if (held % track_size < WV_SECTOR_SIZE && held / track_size >= WV_RSDOS_TRACKS) {
        held = found->image.bytes.size -= held % track_size; // padding, as from a file transfer
    }
    size_t tracks = (held + track_size - 1) / track_size;
    if (held % WV_SECTOR_SIZE != 0 || tracks < found->disk.tracks ||
        (found->kind == WV_MEDIA_OTHER_DISK && tracks < WV_RSDOS_TRACKS)) {
        return reject_short(found, error);
    }
    size_t fewest = found->kind == WV_MEDIA_DRAGONDOS ? WV_DRAGONDOS_TRACKS : WV_RSDOS_TRACKS;
    tracks = tracks < WV_RSDOS_TRACKS ? fewest : tracks;
    if (tracks > UINT8_MAX || tracks * track_size > WV_MAX_DISK_SIZE) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the disk image is too large; the limits are %d MiB and %d tracks",
                       WV_MAX_DISK_SIZE >> 20, UINT8_MAX);
    }
    found->disk.tracks = (uint8_t)tracks;
    return WV_OK;
}

wv_status wv_media_read_disk(const uint8_t *bytes, size_t size, wv_media **media, wv_error *error) {
    layout found = find_layout((wv_bytes){bytes, size});
    wv_status status = check_size(&found, error);
    wv_media_builder builder = {.media = {.kind = found.kind, .disk = found.disk}};
    size_t disk_size = wv_disk_size(&found.disk);
    uint8_t *sectors = status == WV_OK ? wv_buffer_extend(&builder.recording, disk_size) : NULL;
    if (sectors != NULL) {
        memset(sectors, WV_BLANK_BYTE, disk_size);
        memcpy(sectors, found.image.bytes.data, found.image.bytes.size);
        if (found.kind == WV_MEDIA_RSDOS) {
            wv_read_rsdos_files(&builder, &found.image);
        } else if (found.kind == WV_MEDIA_DRAGONDOS) {
            wv_read_dragondos_files(&builder, &found.image);
        }
        // Where DragonDOS's BOOT command looks, and where Disk BASIC's DOS command does.
        size_t last_track = (WV_RSDOS_TRACKS - 1) * WV_TRACK_SECTORS * found.image.sides;
        if (found.kind != WV_MEDIA_RSDOS) {
            wv_add_boot_track(&builder, &found.image, 2, WV_TRACK_SECTORS - 2);
        }
        if (found.kind != WV_MEDIA_DRAGONDOS) {
            wv_add_boot_track(&builder, &found.image, last_track, WV_TRACK_SECTORS);
        }
    }
    return wv_media_finish(&builder, status, media, error);
}

bool wv_add_sector(wv_media_builder *builder, const wv_sectors *image, size_t index, size_t size) {
    const uint8_t *sector = wv_sector_at(image, index);
    if (sector == NULL) {
        size_t in_track = (size_t)WV_TRACK_SECTORS * image->sides;
        wv_media_damage(builder, "it needs track %zu, sector %zu, past the end of the image",
                        index / in_track, index % in_track + 1);
        return false;
    }
    wv_media_add_bytes(builder, sector, size);
    return true;
}

void wv_add_boot_track(wv_media_builder *builder, const wv_sectors *image, size_t first,
                       size_t count) {
    const uint8_t *sector = wv_sector_at(image, first);
    if (sector != NULL && memcmp(sector, "OS", 2) == 0) {
        wv_media_begin_file(builder, (const uint8_t *)"BOOT    ", NULL);
        builder->file.kind = WV_FILE_BOOT;
        for (size_t i = 0; i < count; i++) {
            wv_add_sector(builder, image, first + i, WV_SECTOR_SIZE);
        }
        wv_media_end_file(builder);
    }
}

wv_status wv_disk_write(const wv_disk *disk, bool as_vdk, void **bytes, size_t *size) {
    if (as_vdk && disk->sectors != WV_TRACK_SECTORS) {
        return WV_ERROR_ARGUMENT;
    }
    wv_buffer image = {0};
    if (as_vdk) {
        const uint8_t header[VDK_HEADER_SIZE] = {
            'd',
            'k',
            VDK_HEADER_SIZE,
            [VDK_VERSION] = 0x10,
            0x10,
            [VDK_TRACKS] = disk->tracks,
            [VDK_SIDES] = disk->sides,
            [VDK_FLAGS] = disk->is_protected ? VDK_PROTECTED : 0,
        };
        wv_buffer_append(&image, header, sizeof header);
    } else if (disk->sides != 1 || disk->sectors != WV_TRACK_SECTORS) {
        wv_buffer_append(&image, (const uint8_t[]){disk->sectors, disk->sides}, 2);
    }
    wv_buffer_append(&image, disk->bytes, wv_disk_size(disk));
    if (image.failed) {
        free(image.data);
        return WV_ERROR_MEMORY;
    }
    *bytes = image.data;
    *size = image.size;
    return WV_OK;
}
