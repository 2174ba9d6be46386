# Sets NCCSIGN_BACKEND, by default to the best that every CPU of the compiler's target runs.
include(CheckCSourceCompiles)

set(condition_ref "1")
set(condition_neon "__aarch64__ && !__AARCH64EB__")
set(condition_avx2 "__x86_64__")
set(condition_m4 "__ARM_ARCH_7EM__ && __ARM_PCS_VFP && !__ARMEB__")

# The compiler knows its target better than CMAKE_SYSTEM_PROCESSOR, which names the kernel's.
function(nccsign_target_has result condition)
    get_directory_property(options COMPILE_OPTIONS) # A trial compilation does not inherit these.
    list(FILTER options INCLUDE REGEX "^-m(arch|cpu|float-abi|fpu|thumb)")
    list(JOIN options " " CMAKE_REQUIRED_FLAGS)
    set(flags "${CMAKE_C_FLAGS} ${CMAKE_REQUIRED_FLAGS} ${CMAKE_OSX_ARCHITECTURES}")
    string(MAKE_C_IDENTIFIER "NCCSIGN_HAS ${condition} ${flags}" known)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_REQUIRED_QUIET ON)
    check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint holds;" ${known})
    set(${result} "${${known}}" PARENT_SCOPE)
endfunction()

set(NCCSIGN_BACKEND "" CACHE STRING "ref, neon, avx2 or m4; empty for the best that is safe")
if(NOT NCCSIGN_BACKEND)
    # Not every x86-64 has AVX2, so only flags such as -march=x86-64-v3 choose it.
    set(condition_avx2 "__x86_64__ && __AVX2__ && __BMI__ && __BMI2__ && __POPCNT__")
    foreach(backend neon avx2 m4 ref)
        nccsign_target_has(fits "${condition_${backend}}")
        if(fits)
            set(NCCSIGN_BACKEND ${backend})
            break()
        endif()
    endforeach()
    if(NCCSIGN_BACKEND STREQUAL "ref" AND CMAKE_SYSTEM_NAME STREQUAL "Generic")
        message(
            FATAL_ERROR
            "With no operating system, nccsign needs a Cortex-M4 and the hard-float ABI. Give "
            "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 in CMAKE_C_FLAGS, or to "
            "add_compile_options before add_subdirectory."
        )
    endif()
elseif(NOT DEFINED condition_${NCCSIGN_BACKEND})
    message(FATAL_ERROR "NCCSIGN_BACKEND is ref, neon, avx2 or m4, and not ${NCCSIGN_BACKEND}")
else()
    nccsign_target_has(fits "${condition_${NCCSIGN_BACKEND}}")
    if(NOT fits)
        message(FATAL_ERROR "The backend ${NCCSIGN_BACKEND} is not for this compiler's target")
    endif()
endif()
message(STATUS "nccsign's backend: ${NCCSIGN_BACKEND}")
