#include "modules/modules.h"

#include "cli/files.h"
#include "cli/messages.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

// Beside the program in the build's folder, and otherwise where they are installed. A run path
// would do this too, but the loader would search it for libc at every start.
static const char *module_folder(void) {
    static char *folder;
    if (folder == NULL) {
        char *program = realpath("/proc/self/exe", NULL);
        if (program == NULL) {
            report("cannot find the modules, because /proc/self/exe cannot be read");
            exit(EXIT_FAILURE);
        }
        int length = (int)(path_name(program) - program);
        folder = format_text("%.*swyvern-modules", length, program);
        if (access(folder, X_OK) != 0) {
            free(folder);
            folder = format_text("%.*s" INSTALLED_MODULES, length, program);
        }
        free(program);
    }
    return folder;
}

any_function *module_function(const char *module, const char *name) {
    char *path = format_text("%s/wyvern-%s" MODULE_SUFFIX, module_folder(), module);
    void *library = dlopen(path, RTLD_NOW); // a second time, this only finds it
    free(path);
    union {
        void *address;
        any_function *function;
    } found = {library != NULL ? dlsym(library, name) : NULL};
    if (found.address == NULL) {
        report("cannot load the %s module: %s", module, dlerror());
        exit(EXIT_FAILURE);
    }
    return found.function;
}
