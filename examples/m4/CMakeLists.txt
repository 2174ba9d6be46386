# Configure with -DCMAKE_TOOLCHAIN_FILE=…/cmake/cortex-m4.cmake, as `make demo-m4` does.
cmake_minimum_required(VERSION 3.21)
project(device C)
add_subdirectory(../.. nccsign)

add_executable(device device.c board.c)
target_link_libraries(device PRIVATE nccsign::nccsign)
target_link_options(device PRIVATE -nostartfiles "-T${CMAKE_CURRENT_SOURCE_DIR}/mps2-an386.ld")
