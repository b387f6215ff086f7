// Whole files in and out. Every file that is read is remembered as an input, and no output may
// replace one. A function that returns false has reported why.
#ifndef FRONTEND_CLI_FILES_H
#define FRONTEND_CLI_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MEBIBYTE = 1 << 20 };

typedef struct file_contents {
    uint8_t *bytes; // the caller frees them; a NUL follows the last
    size_t size;
} file_contents;

// Reads a file or a pipe of at most `limit` bytes.
bool read_file(const char *path, size_t limit, file_contents *contents);

// The same without a message: returns 0 or an errno value, which is EFBIG past the limit.
int read_file_quietly(const char *path, size_t limit, file_contents *contents);

// Reads the first `size` bytes of a regular file, with no message. That does not make it an input.
bool read_file_start(const char *path, void *bytes, size_t size);

// The files to watch, from index 0, then NULL: each file that has been read, or looked for
// in vain, since forget_inputs. Forgotten inputs still cannot be overwritten.
const char *input_path(size_t index);
void forget_inputs(void);

// For a file that is read in some other way.
void remember_input(const char *path);

bool is_same_file(const char *path, const char *other); // which may be NULL

// Whether a path leads to one of the inputs, under any name.
bool is_input(const char *path);

// A file that appears whole or not at all: it is written under a temporary name, which is removed
// if the program ends first. Devices, pipes and "-" (standard output) are written directly.
typedef struct output_file {
    FILE *stream;
    char *path;
    char *target, *temporary; // NULL if it is written directly
    bool replaces_input;
} output_file;

// Refuses an input, or a file that is open or reserved as another output.
bool output_open(output_file *output, const char *path);

// Finds before a long run whether output_open would work, and keeps other outputs off the file.
// Open it later by the same pointer. `formats` is as for check_extension. Does nothing for NULL.
bool reserve_output(const char *path, const char *formats);

// The same two, where the user has asked for an input to be written back.
bool output_open_over_input(output_file *output, const char *path);
bool reserve_output_over_input(const char *path, const char *formats);

// Each closes the file. They do nothing to an output that is {0}, closed, or failed to open. A
// commit refuses content that the name's extension belies.
bool output_commit(output_file *output);
void output_discard(output_file *output);

// Commits several outputs or, if one cannot be written, none.
bool output_commit_all(output_file *outputs, size_t count);

// output_open, one write, and output_commit.
bool write_file(const char *path, const void *bytes, size_t size);

// The last part of a path, and that part's extension with its dot, or "" if it has none.
const char *path_name(const char *path);
const char *path_extension(const char *path);

#endif
