# The targets are part of every build, so that the linter sees them and the tests can replay what they found.
add_library(fuzz_targets STATIC
  checkpoint_target.cpp data_file_target.cpp files.cpp model_target.cpp parser_target.cpp request.cpp
  saved_input.cpp saved_runs.cpp)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fuzz_targets PUBLIC
  STATESUM_STORED_RUNS="${PROJECT_SOURCE_DIR}/tests/long_runs/version_1")
target_link_libraries(fuzz_targets PUBLIC statesum_data_files)
statesum_compile_in_batches(fuzz_targets)

# How saved_runs.cpp sees a run between its saves.
target_link_options(fuzz_targets INTERFACE LINKER:--wrap=fsync LINKER:--undefined=__wrap_fsync)

add_executable(checkpoint_seeds checkpoint_seeds.cpp)
target_link_libraries(checkpoint_seeds PRIVATE fuzz_targets)

# Without libFuzzer, a fuzzer is compiled but not linked.
function(statesum_add_fuzzer target slow_milliseconds)
  if(STATESUM_FUZZ)
    add_executable(fuzz_${target} entry.cpp)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${target} OBJECT entry.cpp)
  endif()
  target_compile_definitions(fuzz_${target} PRIVATE
    STATESUM_FUZZ_TARGET=fuzz_${target} STATESUM_FUZZ_SLOW=${slow_milliseconds})
  target_link_libraries(fuzz_${target} PRIVATE fuzz_targets)
endfunction()

statesum_add_fuzzer(parser 100)
statesum_add_fuzzer(model 70)
statesum_add_fuzzer(data_file 70)
statesum_add_fuzzer(checkpoint 2000)

target_sources(fuzz_model PRIVATE python_mutator.cpp)
add_dependencies(fuzz_checkpoint checkpoint_seeds)

file(GLOB fuzz_test_sources CONFIGURE_DEPENDS *_test.cpp)
statesum_add_tests(fuzz ${fuzz_test_sources})
target_link_libraries(fuzz_tests PRIVATE fuzz_targets)
