# Finds the system's libraries, and gathers those of the library in the target `statesum_dependencies`.

find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(statesum_dependencies INTERFACE)
target_link_libraries(statesum_dependencies INTERFACE fmt::fmt hwy::hwy TBB::tbb)

# For the libraries that ship no CMake configuration.
function(use_plain_library name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY NAMES ${ARGN} REQUIRED)
  target_include_directories(statesum_dependencies SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(statesum_dependencies INTERFACE ${${name}_LIBRARY})
endfunction()

use_plain_library(AMD suitesparse/amd.h amd)
use_plain_library(FLINT flint/flint.h flint)

# Arb, the ball arithmetic, is part of FLINT 3 and a library of its own beside FLINT 2.
if(NOT EXISTS ${FLINT_INCLUDE_DIR}/flint/arb.h)
  use_plain_library(ARB arb.h flint-arb arb)
endif()

use_plain_library(GMPXX gmpxx.h gmpxx)
use_plain_library(GMP gmp.h gmp)
