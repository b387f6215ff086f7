// Tiled's two formats have the same names for nearly everything. An element becomes an object, its
// attributes become members, and `placings` says where it goes in its parent.
#include "sprite/tiled/xml.h"

#include "cli/messages.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    MAX_DEPTH = 64,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
};

static const struct {
    const char *element, *list, *type;
} placings[] = {
    {"tileset", "tilesets", NULL},
    {"layer", "layers", "tilelayer"},
    {"group", "layers", "group"},
    {"imagelayer", "layers", "imagelayer"},
    {"objectgroup", "layers", "objectgroup"},
    {"object", "objects", NULL},
    {"tile", "tiles", NULL},
    {"property", "properties", NULL},
};

typedef struct reader {
    XML_Parser parser;
    json_t *open[MAX_DEPTH + 1]; // the objects of the open elements, after one for the file
    size_t depth;
    FILE *text; // of <data>, while it is open
    char *text_bytes;
    size_t text_size;
} reader;

static void set_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, allocated(json_string(text)));
}

static json_t *add_to_list(json_t *parent, const char *list) {
    if (!json_is_array(json_object_get(parent, list))) {
        json_object_set_new(parent, list, allocated(json_array()));
    }
    json_t *object = allocated(json_object());
    json_array_append_new(json_object_get(parent, list), object);
    return object;
}

// <data>, <image> and <properties> have no object of their own.
static json_t *object_for(const reader *self, const char *element) {
    json_t *parent = self->open[self->depth];
    for (size_t i = 0; self->depth > 0 && i < sizeof placings / sizeof *placings; i++) {
        if (strcmp(element, placings[i].element) == 0) {
            json_t *object = add_to_list(parent, placings[i].list);
            if (placings[i].type != NULL) {
                set_text(object, "type", placings[i].type);
            }
            return object;
        }
    }
    bool merges = strcmp(element, "data") == 0 || strcmp(element, "image") == 0 ||
                  strcmp(element, "properties") == 0;
    return merges || self->depth == 0 ? parent : add_to_list(parent, "others");
}

static const char *key_for(const char *element, const char *attribute) {
    if (strcmp(element, "image") == 0) {
        return strcmp(attribute, "source") == 0  ? "image"
               : strcmp(attribute, "trans") == 0 ? "transparentcolor"
               : strcmp(attribute, "width") == 0 ? "imagewidth"
                                                 : NULL;
    }
    if (strcmp(element, "data") == 0) {
        bool is_known = strcmp(attribute, "encoding") == 0 || strcmp(attribute, "compression") == 0;
        return is_known ? attribute : NULL;
    }
    return strcmp(element, "properties") != 0 ? attribute : NULL;
}

static void close_text(reader *self, json_t *owner) {
    if (self->text != NULL) {
        check_memory(fclose(self->text) == 0 ? WV_OK : WV_ERROR_MEMORY);
        if (owner != NULL) {
            set_text(owner, "data", self->text_bytes);
        }
        free(self->text_bytes);
        self->text = NULL;
    }
}

static void XMLCALL on_start(void *user, const char *element, const char **attributes) {
    reader *self = user;
    close_text(self, NULL);
    if (self->depth >= MAX_DEPTH) {
        self->depth = MAX_DEPTH + 1;
        XML_StopParser(self->parser, XML_FALSE);
        return;
    }
    json_t *object = object_for(self, element);
    for (; attributes[0] != NULL; attributes += 2) {
        const char *key = key_for(element, attributes[0]);
        if (key != NULL) {
            set_text(object, key, attributes[1]);
        }
    }
    self->open[++self->depth] = object;
    if (strcmp(element, "data") == 0) {
        self->text = allocated(open_memstream(&self->text_bytes, &self->text_size));
    }
}

static void XMLCALL on_text(void *user, const char *text, int size) {
    const reader *self = user;
    if (self->text != NULL) {
        fwrite(text, 1, (size_t)size, self->text);
    }
}

static void XMLCALL on_end(void *user, const char *element) {
    reader *self = user;
    (void)element;
    if (self->depth <= MAX_DEPTH) {
        close_text(self, self->open[self->depth--]);
    }
}

json_t *parse_tiled_xml(const char *path, const file_contents *file) {
    reader self = {.parser = allocated(XML_ParserCreate(NULL)), .open = {allocated(json_object())}};
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, on_start, on_end);
    XML_SetCharacterDataHandler(self.parser, on_text);
    // XML forbids blank lines before its declaration, but they mean nothing.
    size_t start = strspn((const char *)file->bytes, " \t\r\n");
    size_t end = file->bytes[0] < 0xFE ? unpadded_size(file) : file->size;
    if (XML_Parse(self.parser, (const char *)file->bytes + start,
                  (int)(end > start ? end - start : 0), XML_TRUE) != XML_STATUS_OK) {
        report("%s:%lu: bad XML: %s", path, (unsigned long)XML_GetCurrentLineNumber(self.parser),
               self.depth > MAX_DEPTH ? "it is nested too deeply"
                                      : XML_ErrorString(XML_GetErrorCode(self.parser)));
        json_decref(self.open[0]);
        self.open[0] = NULL;
    }
    close_text(&self, NULL);
    XML_ParserFree(self.parser);
    return self.open[0];
}

bool inflate_exactly(const uint8_t *from, size_t from_size, uint8_t *to, size_t size) {
    z_stream stream = {.next_in = from, .avail_in = (uInt)from_size, .avail_out = (uInt)size};
    stream.next_out = to;
    bool whole = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}
