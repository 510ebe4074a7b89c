#include "fuzz/pieces.h"
#include "fuzz/saved_input.h"
#include "fuzz/saved_runs.h"
#include "fuzz/targets.h"

namespace statesum::fuzz {

void fuzz_checkpoint(std::string_view input) {
  const bool is_raw = take_until(input, " ") == "raw";
  const auto found = saved_files().find(take_until(input, "\n"));
  if (found == saved_files().end()) return;

  const SavedFile& file = found->second;
  const std::string bytes =
      is_raw ? std::string(input) : sealed(blocks_from(unsealed(file.bytes()).front(), input));
  try {
    file.resume_with(bytes);
  } catch (const Error&) {
    // Even a mismatch is right: the spare prime has caught a wrong sum.
    return;
  }
}

}  // namespace statesum::fuzz
