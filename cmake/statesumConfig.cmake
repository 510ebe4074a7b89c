# What `find_package(statesum)` reads. It offers the target statesum::statesum.

if(TARGET statesum::statesum)
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
if(statesum_missing)
  statesum_describe_missing(statesum_NOT_FOUND_MESSAGE)
  set(statesum_FOUND FALSE)
  return()
endif()

# The public headers show none of the dependencies, so only the linker hears of them.
include(${CMAKE_CURRENT_LIST_DIR}/statesumTargets.cmake)
set_property(TARGET statesum::statesum APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:statesum_dependencies>)
