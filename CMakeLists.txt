cmake_minimum_required(VERSION 3.22)
project(statesum VERSION 0.1.0 LANGUAGES CXX)

option(STATESUM_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, a second checkout finds the first one's objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${CMAKE_SOURCE_DIR} ${CCACHE})
endif()

# The library also goes into Python's extension module. With hidden symbols, that costs no speed.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The error bounds count roundings, so the compiler must not fuse or reorder floating-point operations.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)

include(cmake/Dependencies.cmake)
include(cmake/EmbedText.cmake)

# The library: every folder of src/ but the program's own two.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|report)/[^/]*$")
add_library(statesum_library STATIC ${library_sources})
set_target_properties(statesum_library PROPERTIES OUTPUT_NAME statesum)
target_include_directories(statesum_library PUBLIC include src)
target_compile_definitions(statesum_library PUBLIC STATESUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(statesum_library PUBLIC statesum_dependencies)

file(GLOB prelude_files CONFIGURE_DEPENDS src/program/prelude/*.py)
embed_text(statesum_library prelude_files.inc ${prelude_files})

file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.cpp src/report/*.cpp)
add_executable(statesum ${program_sources})
target_link_libraries(statesum PRIVATE statesum_library CLI11::CLI11 nlohmann_json::nlohmann_json)

if(STATESUM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
