add_library(wyvern_core STATIC)
add_library(wyvern_core_shared SHARED)
add_library(wyvern::core ALIAS wyvern_core)
add_library(wyvern::core_shared ALIAS wyvern_core_shared)
set_target_properties(wyvern_core PROPERTIES EXPORT_NAME core)
set_target_properties(wyvern_core_shared PROPERTIES EXPORT_NAME core_shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
foreach(library wyvern_core wyvern_core_shared)
    set_target_properties(${library} PROPERTIES
        OUTPUT_NAME wyvern-core
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_compile_features(${library} INTERFACE c_std_11)
    target_include_directories(${library}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endforeach()

# Compiles one part of the library, once, as the object library wyvern_NAME.
function(wyvern_core_part name)
    add_library(wyvern_${name} OBJECT ${ARGN})
    target_include_directories(wyvern_${name}
        PUBLIC ${PROJECT_SOURCE_DIR}/libcore/include
        PRIVATE ${PROJECT_SOURCE_DIR}/libcore)
    foreach(library wyvern_core wyvern_core_shared)
        target_sources(${library} PRIVATE $<TARGET_OBJECTS:wyvern_${name}>)
    endforeach()
endfunction()

foreach(part support cpu target machine devices profile debug optimise program asm sprite)
    add_subdirectory(${part})
endforeach()
