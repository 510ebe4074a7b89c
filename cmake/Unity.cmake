# Compiles the files of a folder in batches, each as one unit. Most of a file's time would go to the headers and the
# templates that it shares with its neighbors. So no two files of a folder may have the same file-local name.

# Larger batches make a cold build quicker, and the build after an edit slower. Most rooms fit in one.
set(statesum_most_files_in_batch 14)

# Takes the target, a name for the batches, and the files. The batches are of nearly equal size.
function(statesum_deal_into_batches target name)
  list(LENGTH ARGN count)
  math(EXPR batches "(${count} + ${statesum_most_files_in_batch} - 1) / ${statesum_most_files_in_batch}")
  set(index 0)
  foreach(source IN LISTS ARGN)
    math(EXPR batch "${index} * ${batches} / ${count}")
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${name}_${batch})
    math(EXPR index "${index} + 1")
  endforeach()
endfunction()

function(statesum_compile_in_batches target)
  if(NOT STATESUM_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

  # Highway includes a file of kernels once for each instruction set, so such a file stays alone.
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "kernels?\\.cpp$")

  set(names "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} name)
    list(APPEND names ${name})
    list(APPEND files_of_${name} ${source})
  endforeach()

  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    statesum_deal_into_batches(${target} ${name} ${files_of_${name}})
  endforeach()
endfunction()

# Only the headers of other libraries, so that no edit of ours makes them stale.
function(statesum_precompile_headers target)
  if(NOT STATESUM_UNITY)
    return()
  endif()
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <deque> <functional> <map> <memory> <mutex> <numeric> <optional>
    <random> <ranges> <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector> <fmt/format.h> <gmpxx.h>)

  # Without these, ccache cannot tell that two precompiled headers are the same.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess> "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()
