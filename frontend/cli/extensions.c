#include "cli/extensions.h"

#include "cli/files.h"
#include "cli/values.h"

#include <string.h>

#define PACK_ADVICE "; 'wyvern pack' makes one"

// Formats that are known by how they start: with one of `starts`, or for NULL in no way that wyvern
// writes.
static const struct format {
    const char *extensions, *name, *starts, *advice;
} formats[] = {
    {".png", "a PNG picture", "\x89PNG", ""},
    {".gif", "a GIF picture", "GIF8", ""},
    {".wav", "a WAV recording", "RIFF", ""},
    {".cas", "a tape image", "UUUU", PACK_ADVICE},
    {".vdk", "a disk image", "dk", PACK_ADVICE},
    {".dsk|.jvc", "a disk image", "", PACK_ADVICE},
    {".svg|.html|.htm|.xml", "markup", "<", ""},
    {".json", "JSON", "{|[", ""},
    {".s19|.srec|.hex|.ihx", "hex records", NULL, ""},
    {".dmk", "a DMK disk image", NULL, ""},
    {".jpg|.jpeg|.bmp|.webp|.tif|.tiff|.apng|.ppm|.pdf", "a kind of picture", NULL, ""},
    {".mp4|.m4v|.mkv|.mov|.avi|.webm|.mpg", "a kind of video", NULL, ""},
    {".mp3|.ogg|.flac|.aif|.aiff|.m4a|.opus", "a kind of sound", NULL, ""},
    {".zip|.gz|.xz|.tar", "an archive", NULL, ""},
};

enum { BINARY_FORMATS = 3 }; // the first so many, which no name for text may hold

#define TEXT_NAMES  ".txt|.csv|.tsv|.md|.log|.asm|.inc|.s|.lst|.map|.sym|.input|.bas"
#define BYTES_NAMES ".bin|.rom|.ccc|.raw|.snap"

bool has_extension(const char *path, const char *extensions) {
    return find_choice(extensions, path_extension(path)) >= 0;
}

static const struct format *promised_by(const char *path) {
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        if (has_extension(path, formats[i].extensions)) {
            return &formats[i];
        }
    }
    return NULL;
}

static bool refuse(const char *path, const struct format *promised) {
    return report("%s: that name is for %s, which this output is not%s", path, promised->name,
                  promised->advice);
}

bool check_extension(const char *path, const char *allowed) {
    const struct format *promised = promised_by(path);
    if (allowed == NULL) {
        return promised == NULL || refuse(path, promised);
    }
    return has_extension(path, allowed) ||
           (promised == NULL && !has_extension(path, TEXT_NAMES "|" BYTES_NAMES)) ||
           report("%s: this output cannot be written as %s; name it %s", path, path_extension(path),
                  allowed);
}

static bool starts_with_any(const char *start, const char *choices) {
    for (const char *choice = choices; choice != NULL;
         choice = strchr(choice, '|'), choice += choice != NULL) {
        if (strncmp(start, choice, strcspn(choice, "|")) == 0) {
            return true;
        }
    }
    return false;
}

bool check_content(const char *path, const char *written) {
    enum { SMALLEST_DISK = 35 * 18 * 256 };
    const struct format *promised = promised_by(path);
    FILE *stream =
        promised != NULL || has_extension(path, TEXT_NAMES) ? fopen(written, "rb") : NULL;
    if (stream == NULL) {
        return true;
    }
    char start[8] = {0};
    bool is_empty = fread(start, 1, sizeof start - 1, stream) == 0;
    bool is_disk_sized = fseek(stream, 0, SEEK_END) == 0 && ftell(stream) >= SMALLEST_DISK;
    fclose(stream);
    if (promised != NULL) {
        // A .dsk has no signature.
        bool is_kept = !is_empty && starts_with_any(start, promised->starts) &&
                       (promised->starts[0] != '\0' || is_disk_sized);
        return is_kept || refuse(path, promised);
    }
    for (size_t i = 0; i < BINARY_FORMATS; i++) {
        if (starts_with_any(start, formats[i].starts)) {
            return report("%s: that name is for text, and this output is %s", path,
                          formats[i].name);
        }
    }
    return true;
}
