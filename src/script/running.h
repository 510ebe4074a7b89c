// `statesum run`: a script's own output, with exact values in place of its estimates.
#pragma once

#include <functional>
#include <optional>
#include "script/output/showing.h"

namespace statesum::script {

struct Console {
  // Gives nothing at the end of the input.
  std::function<std::optional<std::string>(std::string_view prompt)> read_line;
  std::function<void(const Line&)> write_line;
};

struct Ending {
  size_t estimates = 0;
  bool has_left_output = false;
  std::vector<std::string> notes;
  // What has stopped the script, or why an estimate is missing.
  std::optional<Failure> failure;
};

// The top level must be the file's model. Throws a Failure if the script cannot be compiled, or on Ctrl-C.
Ending run_script(const ModelFile& file, Settings settings, Effort& effort, Budget& budget,
                  const Console& console);

}  // namespace statesum::script
