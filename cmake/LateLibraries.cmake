# Lets the program load FLINT, oneTBB and AMD at their first call, since loading them takes longer than a small
# model does. The program gets a stub for each of their functions that it calls, and so the linker drops the
# libraries themselves. One whose data is used too stays linked. See src/cli/late_libraries.cpp.

# The stubs are x86-64 code for ELF. A wheel gathers only the libraries that are linked.
if(NOT STATESUM_LATE_LIBRARIES OR SKBUILD OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
    OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR NOT CMAKE_OBJDUMP OR STATESUM_FLINT_LIBRARY MATCHES "\\.a$")
  return()
endif()

get_target_property(tbb_library TBB::tbb LOCATION)
set(statesum_late_libraries ${STATESUM_FLINT_LIBRARY} ${STATESUM_ARB_LIBRARY} ${STATESUM_AMD_LIBRARY} ${tbb_library})
list(FILTER statesum_late_libraries INCLUDE REGEX "\\.so[.0-9]*$")

set(stubs ${PROJECT_BINARY_DIR}/generated/stubs.cpp)
add_custom_command(OUTPUT ${stubs} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJDUMP=${CMAKE_OBJDUMP} -DCALLER=$<TARGET_FILE:statesum_library>
    "-DLIBRARIES=${statesum_late_libraries}" -DOUTPUT=${stubs} -P ${CMAKE_CURRENT_LIST_DIR}/WriteStubs.cmake
  DEPENDS statesum_library ${statesum_late_libraries}
    ${CMAKE_CURRENT_LIST_DIR}/WriteStubs.cmake ${CMAKE_CURRENT_LIST_DIR}/stubs.cpp.in)

target_sources(statesum PRIVATE src/cli/late_libraries.cpp ${stubs})
