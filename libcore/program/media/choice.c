// Which file of a disk or tape to start, and on which machine.
#include "program/media/basic/basic.h"
#include "program/media/tape/tape.h"
#include "program/words.h"

#include <stdlib.h>
#include <string.h>

static wv_span without_drive(wv_span name) {
    if (wv_span_length(name) >= 2 && name.start[1] == ':') {
        name.start += 2;
    } else if (wv_span_length(name) >= 2 && name.end[-2] == ':') {
        name.end -= 2;
    }
    return wv_span_trim(name);
}

bool wv_file_answers_to(const wv_media_file *file, const char *name) {
    wv_span wanted = without_drive(wv_span_of(name));
    const char *own = file->name;
    for (; wanted.start < wanted.end; wanted.start++, own++) {
        if (*own == '\0') { // "P." is a P with no extension
            return wv_word_is_among(wanted, ". /");
        }
        bool are_dots = *own == '.' && *wanted.start == '/';
        if (!are_dots && wv_to_lower(*own) != wv_to_lower(*wanted.start)) {
            return false;
        }
    }
    return *own == '\0' || *own == '.';
}

bool wv_media_model(const wv_media *media, wv_model *model) {
    for (const wv_media_file *file = media->files;
         media->kind == WV_MEDIA_TAPE && file != NULL && file < media->files + media->file_count;
         file++) {
        int leaning = file->kind == WV_FILE_BASIC ? wv_basic_leaning(wv_file_bytes(file)) : 0;
        if (leaning != 0) {
            *model = leaning > 0 ? WV_COCO2 : WV_DRAGON32;
            return true;
        }
    }
    if (media->kind == WV_MEDIA_RSDOS || media->kind == WV_MEDIA_DRAGONDOS) {
        *model = media->kind == WV_MEDIA_RSDOS ? WV_COCO2 : WV_DRAGON32;
        return true;
    }
    // Disk BASIC boots from a whole track, and DragonDOS from most of one.
    if (media->kind == WV_MEDIA_OTHER_DISK && media->file_count == 1) {
        *model = media->files->size == (size_t)18 * WV_SECTOR_SIZE ? WV_COCO2 : WV_DRAGON32;
        return true;
    }
    return false;
}

// Ends a message with the names of the programs, as far as they fit.
static wv_status fail_with_list(const wv_media *media, const char *problem, const char *name,
                                wv_error *error) {
    enum { ROOM = 130 };
    wv_buffer list = {0};
    for (size_t i = 0; i < media->file_count && list.size < ROOM; i++) {
        if (media->files[i].kind != WV_FILE_DATA) {
            wv_buffer_print(&list, "%s%s", list.size > 0 ? ", " : "; --file chooses from ",
                            media->files[i].name);
        }
    }
    wv_fail(error, WV_ERROR_INPUT, 0, "the %s %s%.30s%s%s",
            media->kind == WV_MEDIA_TAPE ? "tape" : "disk", problem, name,
            list.data != NULL ? (const char *)list.data : "", list.size >= ROOM ? "..." : "");
    free(list.data);
    return WV_ERROR_INPUT;
}

// "game" is GAME.BAS before GAME.BIN, since that is likely to be its loader.
static const wv_media_file *find_by_name(const wv_media *media, const char *name) {
    static const int ranks[] = {
        [WV_FILE_DATA] = 1, [WV_FILE_BOOT] = 2, [WV_FILE_CODE] = 3, [WV_FILE_BASIC] = 4};
    const wv_media_file *best = NULL;
    for (size_t i = 0; i < media->file_count; i++) {
        const wv_media_file *file = &media->files[i];
        if (wv_file_answers_to(file, name) &&
            (best == NULL || ranks[file->kind] > ranks[best->kind])) {
            best = file;
        }
    }
    return best;
}

typedef struct tally {
    const wv_media_file *first;
    size_t count;
} tally;

static void count_file(tally *self, const wv_media_file *file) {
    self->first = self->count++ == 0 ? file : self->first;
}

const wv_media_file *wv_media_main_code(const wv_media *media) {
    tally code = {0};
    for (size_t i = 0; i < media->file_count; i++) {
        if (media->files[i].kind == WV_FILE_CODE &&
            !wv_is_loading_screen(media, &media->files[i])) {
            count_file(&code, &media->files[i]);
        }
    }
    return code.count == 1 || media->kind == WV_MEDIA_TAPE ? code.first : NULL;
}

// Marks the loaders, and then takes the mark from each that another one runs.
static wv_status find_loaders(const wv_media *media, tally *loaders, wv_error *error) {
    enum { LOADER = 1, NAMED = 2 };
    uint8_t *marks = calloc(media->file_count + 1, 1);
    wv_status status = marks != NULL ? WV_OK : WV_ERROR_MEMORY;
    for (size_t i = 0; i < media->file_count && status != WV_ERROR_MEMORY; i++) {
        const wv_media_file *file = &media->files[i];
        wv_basic basic = {0};
        if (file->kind == WV_FILE_BASIC) {
            status = wv_basic_from_file(media, file, &basic, NULL);
            // What a damaged program does is not known, and it should not be passed over.
            marks[i] |= status != WV_OK || wv_basic_is_loader(&basic) ? LOADER : 0;
        }
        for (size_t other = 0;
             marks[i] & LOADER && media->kind != WV_MEDIA_TAPE && other < media->file_count;
             other++) {
            if (other != i && media->files[other].kind == WV_FILE_BASIC &&
                wv_basic_runs(&basic, &media->files[other])) {
                marks[other] |= NAMED;
            }
        }
        wv_basic_free(&basic);
    }
    for (size_t i = 0; marks != NULL && i < media->file_count; i++) {
        if (marks[i] == LOADER) {
            count_file(loaders, &media->files[i]);
        }
    }
    free(marks);
    return status == WV_ERROR_MEMORY ? wv_out_of_memory(error) : WV_OK;
}

wv_status wv_media_choose(const wv_media *media, const char *name, const wv_media_file **file,
                          wv_error *error) {
    if (name != NULL) {
        *file = find_by_name(media, name);
        return *file != NULL ? WV_OK : fail_with_list(media, "has no file named ", name, error);
    }
    *file = NULL;
    tally loaders = {0};
    tally kinds[WV_FILE_BOOT + 1] = {0};
    wv_status status = find_loaders(media, &loaders, error);
    if (status != WV_OK) {
        return status;
    }
    for (size_t i = 0; i < media->file_count; i++) {
        if (!wv_is_loading_screen(media, &media->files[i])) {
            count_file(&kinds[media->files[i].kind], &media->files[i]);
        }
    }
    const tally *code = &kinds[WV_FILE_CODE];
    const tally *best = loaders.count > 0 ? &loaders
                        : code->count > 0 ? code
                                          : &kinds[WV_FILE_BASIC];
    if (media->kind == WV_MEDIA_TAPE) {
        *file = code->count > 0 && code->first < best->first ? code->first : best->first;
        return *file != NULL ? WV_OK
               : media->file_count > 0
                   ? fail_with_list(media, "holds only BASIC data files", "", error)
                   : fail_with_list(
                         media,
                         "is truncated or blank, or is another computer's: it has no name block",
                         "", error);
    }
    const wv_media_file *automatic = find_by_name(media, "AUTOEXEC.BAS");
    *file = automatic != NULL ? automatic
            : kinds[WV_FILE_BOOT].count > 0 && (best != &loaders || best->count > 1)
                ? kinds[WV_FILE_BOOT].first
            : best->count == 1 ? best->first
                               : NULL;
    return *file != NULL ? WV_OK
                         : fail_with_list(media,
                                          best->count > 1 ? "holds several programs"
                                          : media->kind == WV_MEDIA_OTHER_DISK
                                              ? "has no RS-DOS directory in track 17, nor a "
                                                "DragonDOS one in track 20"
                                              : "holds no program",
                                          "", error);
}
