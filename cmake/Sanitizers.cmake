# Instruments everything that is built, as STATESUM_SANITIZE and STATESUM_FUZZ ask.

if(STATESUM_SANITIZE)
  # The standard library's assertions see an index that is past a vector's size but within its memory.
  add_compile_definitions(_GLIBCXX_ASSERTIONS STATESUM_CHECK_INVARIANTS)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(STATESUM_FUZZ)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "STATESUM_FUZZ needs Clang, which has libFuzzer. Name it in CMAKE_CXX_COMPILER.")
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
