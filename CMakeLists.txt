# libnccsign, for C programs and firmware: see docs/c.md. The wheel's build does not use this.
cmake_minimum_required(VERSION 3.21)

file(STRINGS nccsign/__init__.py version REGEX "^__version__ = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(nccsign VERSION ${version} LANGUAGES C ASM)

include(cmake/backend.cmake)
include(cmake/library.cmake)

option(NCCSIGN_INSTALL "Install libnccsign" ${PROJECT_IS_TOP_LEVEL})
if(NCCSIGN_INSTALL)
    include(cmake/install.cmake)
endif()

# `cmake --build BUILD --target rsp` writes each set's known-answer file to BUILD/rsp/ID.rsp.
if(PROJECT_IS_TOP_LEVEL AND NOT NCCSIGN_BACKEND STREQUAL "m4")
    add_library(nist_random STATIC EXCLUDE_FROM_ALL examples/nist/randombytes.c)
    target_include_directories(nist_random PUBLIC examples/nist)
    add_custom_target(rsp)
    file(GLOB apis RELATIVE ${PROJECT_SOURCE_DIR}/csrc/nist csrc/nist/*/api.h)
    list(TRANSFORM apis REPLACE "/api.h" "" OUTPUT_VARIABLE ids)
    foreach(id IN LISTS ids)
        add_executable(rsp-${id} EXCLUDE_FROM_ALL examples/nist/rsp.c)
        target_include_directories(rsp-${id} PRIVATE csrc/nist/${id})
        target_link_libraries(rsp-${id} PRIVATE nccsign nist_random)
        add_custom_command(
            TARGET rsp POST_BUILD
            COMMAND ${CMAKE_COMMAND} -E make_directory rsp
            COMMAND rsp-${id} > rsp/${id}.rsp
        )
        add_dependencies(rsp rsp-${id})
    endforeach()
endif()
