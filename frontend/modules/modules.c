#include "modules/modules.h"

#include "cli/messages.h"

#include <dlfcn.h>
#include <stdlib.h>

any_function *module_function(const char *module, const char *name) {
    // The program's run path leads to the modules. Opening one a second time only finds it.
    char *file = format_text("wyvern-%s" MODULE_SUFFIX, module);
    void *library = dlopen(file, RTLD_NOW);
    free(file);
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
