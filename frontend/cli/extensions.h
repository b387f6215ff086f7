// A file's name is a promise about its content. A function that returns false has reported why.
#ifndef FRONTEND_CLI_EXTENSIONS_H
#define FRONTEND_CLI_EXTENSIONS_H

#include <stdbool.h>

// Whether a path has this extension, in any letter case. `extensions` is written ".one|.two".
bool has_extension(const char *path, const char *extensions);

// Refuses a name that promises another format than one of `formats`, such as ".png|.gif", or for
// NULL plain text or bytes. An extension that is not known promises nothing.
bool check_extension(const char *path, const char *formats);

// The same for a file that has been written, by how it starts.
bool check_content(const char *path, const char *written);

#endif
