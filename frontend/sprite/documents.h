// The JSON files of artists' tools. Those that are XML are first given the same shape, but their
// values stay strings, so the functions here take either.
#ifndef FRONTEND_SPRITE_DOCUMENTS_H
#define FRONTEND_SPRITE_DOCUMENTS_H

#include "cli/files.h"

#include <jansson.h>

enum { MAX_DOCUMENT_SIZE = 16 * MEBIBYTE };

// The first that is not a space or part of a byte-order mark.
char first_character(const file_contents *file);

// Without any NULs or Ctrl-Z at its end.
size_t unpadded_size(const file_contents *file);

// The caller releases it. If NULL, it has reported why.
json_t *parse_json(const char *path, const file_contents *file);

// Whether it is a whole number of 0 or more.
bool read_number(const json_t *value, uint32_t *number);

// Each leaves `*number` alone if the member is missing and not required. If false, it has reported
// why. `place` starts the message.
bool optional_number(const char *place, const json_t *object, const char *key, uint32_t *number);
bool required_number(const char *place, const json_t *object, const char *key, uint32_t *number);

// 0 if there is no such number.
double real_member(const json_t *object, const char *key);

// "" if there is no such string.
const char *text_member(const json_t *object, const char *key);
bool has_text(const json_t *object, const char *key, const char *text);

// Whether it is true, "true" or a number other than 0. `usual` stands in for a missing one.
bool flag_member(const json_t *object, const char *key, bool usual);

// The path of a file that a document names. The caller frees it.
char *path_beside(const char *document, const char *name);

#endif
