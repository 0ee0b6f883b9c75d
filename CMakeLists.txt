cmake_minimum_required(VERSION 3.25)

# The runtime relies on clang's view of the gs segment, and the compiler on this release of LLVM.
set(CMAKE_C_COMPILER clang-22 CACHE STRING "")
set(CMAKE_CXX_COMPILER clang++-22 CACHE STRING "")
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
project(mgo VERSION 0.1.0 LANGUAGES C CXX ASM)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Werror -fno-exceptions -fno-rtti)
add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=) # Assertions name no path of the building machine.
add_link_options(-fuse-ld=lld)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
add_library(llvm_headers INTERFACE)
target_include_directories(llvm_headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

# The headers that tell C++ what the library exports. They are rewritten only if they change.
file(GLOB exporters CONFIGURE_DEPENDS stdlib/runtime/*.mg stdlib/internal/abi/*.mg stdlib/sync/*.mg)
add_custom_command(OUTPUT runtime/abi/from_go.h codegen/lower/values/runtime_calls.h
                   COMMAND ${PROJECT_SOURCE_DIR}/tools/contract ${PROJECT_BINARY_DIR} ${exporters}
                   DEPENDS tools/contract ${exporters})
add_custom_target(contract DEPENDS runtime/abi/from_go.h)

add_subdirectory(frontend)
add_subdirectory(codegen)
add_subdirectory(runtime)
add_subdirectory(tools)
add_subdirectory(stdlib)
add_subdirectory(tests)
