# Compiler settings for every target in the project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                        -Wmissing-prototypes -Wvla -Wformat=2 -Wundef -Wwrite-strings)
    # A parent project that chose no build type should not get a slow emulator by accident.
    add_compile_options($<$<CONFIG:>:-O2>)
endif()
if(WYVERN_WERROR)
    add_compile_options(-Werror)
endif()
if(WYVERN_SANITIZE)
    add_compile_options(-fsanitize=${WYVERN_SANITIZE} -fno-sanitize-recover=all)
    add_compile_definitions(WV_SANITIZED)
    add_link_options(-fsanitize=${WYVERN_SANITIZE})
endif()
