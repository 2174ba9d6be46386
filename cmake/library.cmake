# The target nccsign::nccsign, from the sources that csrc/sources.txt lists for NCCSIGN_BACKEND.
set(csrc ${PROJECT_SOURCE_DIR}/csrc)

add_library(nccsign)
add_library(nccsign::nccsign ALIAS nccsign)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${csrc}/sources.txt)
file(STRINGS ${csrc}/sources.txt lines REGEX "^([^# ]*,)?${NCCSIGN_BACKEND}[, ]")
foreach(line IN LISTS lines)
    string(REPLACE BACKEND ${NCCSIGN_BACKEND} line "${line}")
    string(REGEX MATCHALL "[^ ]+" words "${line}")
    list(SUBLIST words 2 -1 patterns)
    list(TRANSFORM patterns PREPEND ${csrc}/)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    target_sources(nccsign PRIVATE ${sources})
endforeach()

# The build's own copy, laid out as an installed one, keeps the private headers off a user's path.
set(public_headers ${PROJECT_BINARY_DIR}/include)
file(GLOB_RECURSE nist_headers RELATIVE ${csrc} ${csrc}/nist/*)
foreach(header library.h nccsign.h kem.h one_shot.h ${nist_headers})
    configure_file(${csrc}/${header} ${public_headers}/nccsign/${header} COPYONLY)
endforeach()
target_include_directories(
    nccsign INTERFACE $<BUILD_INTERFACE:${public_headers}>
                      $<BUILD_INTERFACE:${public_headers}/nccsign>
)

# The wipes of the stack are sized for optimised code, so the build type does not set the level.
set(level -O3)
if(NCCSIGN_BACKEND STREQUAL "m4")
    set(level -O2)
endif()
set(NCCSIGN_OPTIMIZATION ${level} CACHE STRING "The library's own -O flag")
set_target_properties(nccsign PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
target_compile_options(
    nccsign PRIVATE ${NCCSIGN_OPTIMIZATION} -ffunction-sections -fdata-sections
                    -iquote${csrc}/${NCCSIGN_BACKEND} -iquote${csrc}
)
if(NCCSIGN_BACKEND STREQUAL "avx2")
    target_compile_options(nccsign PRIVATE -mavx2 -mbmi -mbmi2 -mpopcnt)
endif()
if(NCCSIGN_BACKEND STREQUAL "m4")
    if(DEFINED NCCSIGN_STACK_MARGIN) # See m4/config.h.
        target_compile_definitions(nccsign PRIVATE NCCSIGN_STACK_MARGIN=${NCCSIGN_STACK_MARGIN})
    endif()
    target_compile_options(nccsign PRIVATE -fno-lto) # It would change the frames that are wiped.
else()
    set_target_properties(nccsign PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Binding a function at its first call would save the registers, secrets and all, on the stack.
    target_compile_options(nccsign PRIVATE -fno-plt)
endif()

if(APPLE)
    set(drop_unused -Wl,-dead_strip)
else()
    set(drop_unused -Wl,--gc-sections)
endif()
get_target_property(type nccsign TYPE)
if(type STREQUAL "SHARED_LIBRARY")
    set_target_properties(nccsign PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    target_compile_options(nccsign PRIVATE $<$<COMPILE_LANGUAGE:C>:-include${csrc}/exports.h>)
    # That brings in the C library's headers before a file can ask them for POSIX's names.
    target_compile_definitions(nccsign PRIVATE $<$<PLATFORM_ID:Linux>:_POSIX_C_SOURCE=200809L>)
    target_link_options(nccsign PRIVATE ${drop_unused} $<$<PLATFORM_ID:Linux>:-Wl,-z,now>)
    set(drop_unused "")
else()
    target_link_options(nccsign INTERFACE ${drop_unused})
endif()
