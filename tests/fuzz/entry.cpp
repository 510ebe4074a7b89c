// libFuzzer's way in. The build names the target, and says what is slow for it.
#include <cstddef>
#include <cstdint>
#include <ctime>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::clock_t began = std::clock();
  statesum::fuzz::STATESUM_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});

  // -1 keeps a slow input out of the corpus, where its offspring would take most of the time.
  const auto milliseconds = (std::clock() - began) * 1000 / CLOCKS_PER_SEC;
  return milliseconds < STATESUM_FUZZ_SLOW ? 0 : -1;
}
