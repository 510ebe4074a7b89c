# A script. It fills in stubs.cpp.in with the functions of LIBRARIES that CALLER uses, and writes it as OUTPUT.
# They are read from the files, since the libraries' macros and inline functions call other ones in each release.

cmake_minimum_required(VERSION 3.22)

function(output_of result)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "\n${text}" PARENT_SCOPE)
endfunction()

# The name under which the dynamic loader would have looked for it.
function(name_to_load result library)
  output_of(headers ${OBJDUMP} -p ${library})
  if(headers MATCHES "SONAME +([^\n]+)")
    set(library ${CMAKE_MATCH_1})
  endif()
  set(${result} ${library} PARENT_SCOPE)
endfunction()

output_of(undefined ${NM} -P -u ${CALLER})
string(REGEX MATCHALL "\n[A-Za-z0-9_]+ U" wanted "${undefined}")
list(TRANSFORM wanted REPLACE "\n(.*) U" "\\1")
list(REMOVE_DUPLICATES wanted)

set(stubs "")
foreach(library IN LISTS LIBRARIES)
  name_to_load(file ${library})
  output_of(defined ${NM} -P -D --defined-only ${library})
  string(REGEX REPLACE "@[^ ]*" "" defined "${defined}")

  foreach(name IN LISTS wanted)
    string(FIND "${defined}" "\n${name} T " place)
    if(place GREATER_EQUAL 0)
      string(APPEND stubs "  statesum_stub ${name}, \"${file}\"\n")
      list(REMOVE_ITEM wanted ${name})
    endif()
  endforeach()
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/stubs.cpp.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
