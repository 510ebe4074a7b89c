# Finds the libraries that statesum's library needs, and gathers them in the target `statesum_dependencies`.
# Those that are not found go into the list `statesum_missing`, so that one message can name them all.
#
# This file is also installed, since a project that links the static library needs the same libraries.

set(statesum_missing "")
set(statesum_missing_packages "")
if(NOT TARGET statesum_dependencies)
  add_library(statesum_dependencies INTERFACE IMPORTED)
endif()

macro(statesum_note_missing name debian_package)
  list(APPEND statesum_missing ${name})
  list(APPEND statesum_missing_packages ${debian_package})
endmacro()

function(statesum_describe_missing result)
  list(JOIN statesum_missing ", " names)
  list(REMOVE_DUPLICATES statesum_missing_packages)
  list(JOIN statesum_missing_packages " " packages)
  string(CONCAT text
    "statesum needs these libraries, with their headers: ${names}. On Debian or Ubuntu, run\n"
    "  sudo apt-get install ${packages}\n"
    "The packages of Debian 12, Ubuntu 24.04 and their successors are new enough. Ubuntu 22.04's Highway is not.\n"
    "If they are installed in an unusual place, name it in CMAKE_PREFIX_PATH.")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Any further argument is a target for the library to link.
macro(statesum_find_package name debian_package)
  find_package(${name} QUIET)
  if(${name}_FOUND)
    target_link_libraries(statesum_dependencies INTERFACE ${ARGN})
  else()
    statesum_note_missing(${name} ${debian_package})
  endif()
endmacro()

# For the libraries that ship no CMake configuration. The further arguments are the names that it goes by.
macro(statesum_find_library name debian_package header)
  find_path(STATESUM_${name}_INCLUDE_DIR ${header})
  find_library(STATESUM_${name}_LIBRARY NAMES ${ARGN} NAMES_PER_DIR)
  if(STATESUM_${name}_INCLUDE_DIR AND STATESUM_${name}_LIBRARY)
    target_include_directories(statesum_dependencies SYSTEM INTERFACE ${STATESUM_${name}_INCLUDE_DIR})
    target_link_libraries(statesum_dependencies INTERFACE ${STATESUM_${name}_LIBRARY})
  else()
    statesum_note_missing(${name} ${debian_package})
  endif()
endmacro()

statesum_find_package(fmt libfmt-dev fmt::fmt)
statesum_find_package(hwy libhwy-dev hwy::hwy)
if(hwy_FOUND AND hwy_VERSION VERSION_LESS 1.0.3)
  statesum_note_missing("Highway 1.0.3 or later (this one is ${hwy_VERSION})" libhwy-dev)
endif()
statesum_find_package(TBB libtbb-dev TBB::tbb)
statesum_find_library(AMD libsuitesparse-dev suitesparse/amd.h amd)
statesum_find_library(FLINT libflint-dev flint/flint.h flint)

# Arb, the ball arithmetic, is part of FLINT 3 and a library of its own beside FLINT 2.
if(STATESUM_FLINT_INCLUDE_DIR AND NOT EXISTS ${STATESUM_FLINT_INCLUDE_DIR}/flint/arb.h)
  statesum_find_library(ARB libflint-arb-dev arb.h flint-arb arb)
endif()

statesum_find_library(MPFR libmpfr-dev mpfr.h mpfr)
statesum_find_library(GMPXX libgmp-dev gmpxx.h gmpxx)
statesum_find_library(GMP libgmp-dev gmp.h gmp)
