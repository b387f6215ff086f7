#include "sprite/aseprite.h"

#include "cli/messages.h"
#include "cli/values.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// In the order of wv_sprite_direction.
#define DIRECTIONS "forward|reverse|pingpong|pingpong_reverse"

static bool read_cel(const char *place, const json_t *entry, aseprite_sheet *sheet, wv_cel *cel) {
    const json_t *stored = json_object_get(entry, "frame");
    const json_t *trimmed = json_object_get(entry, "spriteSourceSize");
    const json_t *whole = json_object_get(entry, "sourceSize");
    uint32_t width = 0;
    uint32_t height = 0;
    cel->turned = flag_member(entry, "rotated", false);
    if (!required_number(place, stored, "x", &cel->x) ||
        !required_number(place, stored, "y", &cel->y) ||
        !required_number(place, stored, "w", &cel->width) ||
        !required_number(place, stored, "h", &cel->height) ||
        !optional_number(place, trimmed, "x", &cel->left) ||
        !optional_number(place, trimmed, "y", &cel->top) ||
        !required_number(place, whole != NULL ? whole : stored, "w", &width) ||
        !required_number(place, whole != NULL ? whole : stored, "h", &height)) {
        return false;
    }
    sheet->width = width > sheet->width ? width : sheet->width;
    sheet->height = height > sheet->height ? height : sheet->height;

    // Aseprite's inner padding is counted in the stored size, but not in the trimmed one.
    uint32_t inner = cel->width;
    if (!optional_number(place, trimmed, "w", &inner)) {
        return false;
    }
    uint32_t padding = inner < cel->width ? (cel->width - inner) / 2 : 0;
    if (2 * padding < cel->height) {
        cel->x += padding;
        cel->y += padding;
        cel->width -= 2 * padding;
        cel->height -= 2 * padding;
    }
    return true;
}

static bool add_frame(const char *path, const json_t *entry, const wv_picture *picture,
                      aseprite_sheet *sheet) {
    size_t index = sheet->frames++;
    char *place = format_text("%s: frame %zu", path, index);
    sheet->cels[index].picture = picture;
    bool done = read_cel(place, entry, sheet, &sheet->cels[index]) &&
                optional_number(place, entry, "duration", &sheet->durations[index]);
    free(place);
    return done;
}

// The number that ends a name such as "hero 12.aseprite", or -1. Sets the length before it.
static long frame_number(const char *name, size_t *stem) {
    size_t end = (size_t)(path_extension(name) - name);
    for (*stem = end; *stem > 0 && strchr("0123456789", name[*stem - 1]) != NULL;) {
        --*stem;
    }
    return *stem < end ? strtol(name + *stem, NULL, 10) : -1;
}

// A tool that sorts keys puts "hero 10" before "hero 2", so frames that are all numbered under one
// name go by their numbers. Other frames keep the order of the file.
static void order_hash(json_t *hash, const json_t **entries) {
    const json_t *by_number[WV_SPRITE_MAX_FRAMES] = {0};
    const char *first = json_object_iter_key(json_object_iter(hash));
    size_t count = 0;
    size_t numbered = 0;
    for (void *at = json_object_iter(hash); at != NULL; at = json_object_iter_next(hash, at)) {
        const char *name = json_object_iter_key(at);
        size_t stem = 0;
        size_t first_stem = 0;
        long number = frame_number(name, &stem);
        frame_number(first, &first_stem);
        entries[count++] = json_object_iter_value(at);
        if (number >= 0 && (size_t)number < json_object_size(hash) && by_number[number] == NULL &&
            stem == first_stem && strncmp(name, first, stem) == 0) {
            by_number[number] = json_object_iter_value(at);
            numbered++;
        }
    }
    for (size_t i = 0; numbered == count && i < count; i++) {
        entries[i] = by_number[i];
    }
}

static bool read_frames(const char *path, json_t *frames, const wv_picture *picture,
                        aseprite_sheet *sheet) {
    const json_t *entries[WV_SPRITE_MAX_FRAMES] = {0};
    size_t count = json_object_size(frames) + json_array_size(frames);
    if (count > WV_SPRITE_MAX_FRAMES) {
        return report("%s: there are %zu frames; the limit is %d", path, count,
                      WV_SPRITE_MAX_FRAMES);
    }
    order_hash(frames, entries);
    for (size_t i = 0; i < count; i++) {
        const json_t *entry = json_is_array(frames) ? json_array_get(frames, i) : entries[i];
        if (!add_frame(path, entry, picture, sheet)) {
            return false;
        }
    }
    return true;
}

static bool read_tag(const char *path, const json_t *tag, wv_sprite_animation *animation) {
    const char *way = text_member(tag, "direction");
    int direction = way[0] == '\0' ? WV_SPRITE_FORWARD : find_choice(DIRECTIONS, way);
    animation->name = text_member(tag, "name");
    animation->direction = (wv_sprite_direction)direction;
    char *place = format_text("%s: tag \"%s\"", path, animation->name);
    bool done = required_number(place, tag, "from", &animation->first) &&
                required_number(place, tag, "to", &animation->last) &&
                optional_number(place, tag, "repeat", &animation->plays) &&
                (direction >= 0 || report("%s: \"%s\" is not a direction", place, way));
    free(place);
    return done;
}

static bool read_tags(const char *path, const json_t *tags, aseprite_sheet *sheet) {
    if (json_array_size(tags) > WV_SPRITE_MAX_ANIMATIONS) {
        return report("%s: there are more than %d tags", path, WV_SPRITE_MAX_ANIMATIONS);
    }
    for (size_t i = 0; i < json_array_size(tags); i++) {
        if (!read_tag(path, json_array_get(tags, i), &sheet->tags[sheet->tag_count++])) {
            return false;
        }
    }
    return true;
}

// Aseprite may write a path on the artist's own computer, so it is looked for beside the data too.
static bool read_named_picture(const char *path, const char *name, picture_list *list) {
    if (name[0] == '\0') {
        return report("%s: the data names no picture; give the picture after it", path);
    }
    char *named = path_beside(path, name);
    char *beside = path_beside(path, path_name(named));
    bool has_moved = access(named, F_OK) != 0 && access(beside, F_OK) == 0;
    bool done = read_pictures(has_moved ? beside : named, list);
    free(named);
    free(beside);
    return done;
}

bool decode_aseprite(const char *path, const file_contents *file, picture_list *list,
                     aseprite_sheet *sheet) {
    sheet->document = parse_json(path, file);
    if (sheet->document == NULL) {
        return false;
    }
    json_t *frames = json_object_get(sheet->document, "frames");
    const json_t *meta = json_object_get(sheet->document, "meta");
    if (!json_is_object(frames) && !json_is_array(frames)) {
        return report("%s: this is not Aseprite's data, as it has no \"frames\"", path);
    }
    if (list->count == 0 && !read_named_picture(path, text_member(meta, "image"), list)) {
        return false;
    }
    const wv_picture *picture = list->pictures;
    uint32_t width = picture->width;
    uint32_t height = picture->height;
    if (!optional_number(path, json_object_get(meta, "size"), "w", &width) ||
        !optional_number(path, json_object_get(meta, "size"), "h", &height)) {
        return false;
    }
    if (list->count > 1 || width != picture->width || height != picture->height) {
        return report("%s: the data is for one picture of %ux%u, which %s is not", path, width,
                      height, list->places[list->count - 1]);
    }
    return read_frames(path, frames, picture, sheet) &&
           read_tags(path, json_object_get(meta, "frameTags"), sheet);
}
