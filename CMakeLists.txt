cmake_minimum_required(VERSION 3.22)
project(statesum VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Exact counts and probabilities from a short Python simulation")

option(STATESUM_TESTS "Build the tests" ON)
option(STATESUM_MPI "Build the module for several machines, if MPI is installed" ON)
option(STATESUM_PYTHON "Build the Python package" OFF)
option(STATESUM_UNITY "Compile the files of a folder in batches, with precompiled headers" ON)
option(STATESUM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(STATESUM_FUZZ "Build the fuzzers of tests/fuzz, which needs Clang" OFF)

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
  # Without the sloppiness, ccache passes over whatever uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_BASEDIR=${CMAKE_SOURCE_DIR} CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# The library also goes into Python's extension module. With hidden symbols, that costs no speed.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The error bounds count roundings, so the compiler must not fuse or reorder floating-point operations.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
include(cmake/Sanitizers.cmake)

include(cmake/Dependencies.cmake)
# A prefix such as conda's may bring an iconv.h of its own, which then needs its own library.
find_library(STATESUM_OWN_ICONV iconv PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES lib NO_DEFAULT_PATH)
if(STATESUM_OWN_ICONV)
  set(Iconv_IS_BUILT_IN OFF)
endif()
statesum_find_package(Iconv libc6-dev)
statesum_find_package(CLI11 libcli11-dev)
statesum_find_package(nlohmann_json nlohmann-json3-dev)
if(statesum_missing)
  statesum_describe_missing(advice)
  message(FATAL_ERROR "${advice}")
endif()

include(cmake/EmbedText.cmake)
include(cmake/Unity.cmake)

# The library: every folder of src/ but the program's own.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "^src/(cli|mpi|report)/")
add_library(statesum_library STATIC ${library_sources})
add_library(statesum::statesum ALIAS statesum_library)
set_target_properties(statesum_library PROPERTIES OUTPUT_NAME statesum EXPORT_NAME statesum)
target_compile_features(statesum_library INTERFACE cxx_std_20)

# The program and the tests see the library's insides. A project that uses the installed library does not.
target_include_directories(statesum_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_compile_definitions(statesum_library PUBLIC $<BUILD_INTERFACE:STATESUM_VERSION="${PROJECT_VERSION}">)
target_link_libraries(statesum_library PUBLIC $<BUILD_INTERFACE:statesum_dependencies>
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

file(GLOB_RECURSE prelude_files CONFIGURE_DEPENDS src/program/*.py)
embed_text(statesum_library prelude_files.inc ${prelude_files})

# The forms of output, which the program and the Python package share.
file(GLOB_RECURSE report_sources CONFIGURE_DEPENDS src/report/*.cpp)
add_library(statesum_report STATIC ${report_sources})
target_link_libraries(statesum_report PUBLIC statesum_library PRIVATE nlohmann_json::nlohmann_json)

# The part of the program that reads `@FILE`, which a fuzzer shares.
file(GLOB data_file_sources CONFIGURE_DEPENDS src/cli/console/*.cpp src/cli/data/*.cpp)
add_library(statesum_data_files STATIC ${data_file_sources})
target_link_libraries(statesum_data_files PUBLIC statesum_report PRIVATE nlohmann_json::nlohmann_json Iconv::Iconv)

file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(statesum ${program_sources})
target_link_libraries(statesum PRIVATE statesum_data_files CLI11::CLI11 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

foreach(target statesum_library statesum_report statesum_data_files statesum)
  statesum_compile_in_batches(${target})
endforeach()
statesum_precompile_headers(statesum_library)

include(cmake/Ranks.cmake)

if(STATESUM_PYTHON)
  add_subdirectory(python)
endif()

# A wheel has its own layout, which python/ sets.
if(NOT SKBUILD)
  include(cmake/Install.cmake)
endif()

if(STATESUM_TESTS)
  enable_testing()
  add_subdirectory(examples/cpp)
  add_subdirectory(tests)
endif()
