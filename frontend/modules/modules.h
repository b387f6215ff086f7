// Code that needs SDL2 or a media library is built as a module: a shared library that is loaded
// when one of its functions is first called. Every other command then starts at once, and runs on
// a computer that lacks those libraries.
//
// wyvern_module() in CMakeLists.txt builds one. Its header sends the callers outside it here:
//
//     bool decode_png(const char *path, const file_contents *file, rgba_picture *result);
//     #ifndef MODULE_PNG
//     #define decode_png FROM_MODULE(png, decode_png)
//     #endif
//
// A module calls the rest of the program, and libcore, in the ordinary way.
#ifndef FRONTEND_MODULES_MODULES_H
#define FRONTEND_MODULES_MODULES_H

typedef void any_function(void);

// Exits with a message if the module, or a library that it needs, is not installed.
any_function *module_function(const char *module, const char *name);

#define FROM_MODULE(module, name) ((__typeof__(&(name)))module_function(#module, #name))

#endif
