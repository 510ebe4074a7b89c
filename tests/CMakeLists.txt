find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Takes the sources after the folder's name.
function(statesum_add_tests folder)
  add_executable(${folder}_tests ${ARGN})
  target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${folder}_tests PRIVATE statesum_library GTest::gtest_main rapidcheck)

  # The time goes to the library, so the tests' own code is not worth optimizing.
  target_compile_options(${folder}_tests PRIVATE -O0)
  statesum_compile_in_batches(${folder}_tests)

  add_test(NAME ${folder} COMMAND ${folder}_tests)
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# The fuzzers' targets wrap a function of the C library, which Apple's linker cannot do.
if(NOT APPLE)
  add_subdirectory(fuzz)
endif()

# One program for each other folder with C++ tests, such as `numbers_tests`.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(FILTER test_sources EXCLUDE REGEX "^fuzz/")
list(TRANSFORM test_sources REPLACE "/.*" "" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)

foreach(folder IN LISTS test_folders)
  set(sources ${test_sources})
  list(FILTER sources INCLUDE REGEX "^${folder}/")
  statesum_add_tests(${folder} ${sources})
endforeach()

# The C++ examples of the manual, each as a block of one program. The prose becomes comments.
set(page ${PROJECT_SOURCE_DIR}/docs/cpp.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX REPLACE "```cpp\n#include [^\n]*" "\n*/ {" text "${text}")
string(REGEX REPLACE ";\n```" "; std::cout << ' '; } /*" text "${text}")
file(CONFIGURE OUTPUT manual.cpp @ONLY CONTENT
  "#include <statesum/native.h>\n#include <iostream>\nint main() { /*\n@text@\n*/ }\n")

add_executable(manual_examples ${CMAKE_CURRENT_BINARY_DIR}/manual.cpp)
target_link_libraries(manual_examples PRIVATE statesum::statesum)
add_test(NAME manual COMMAND manual_examples WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(manual PROPERTIES PASS_REGULAR_EXPRESSION "^227/4096 6 ")
