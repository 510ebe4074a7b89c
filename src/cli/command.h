// What the command line asks for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "statesum/statesum.h"

namespace statesum::cli {

enum class Format { text, quiet, json, csv, bfile };

struct Command {
  Question question = Question::prob;
  std::string file;
  std::string function;
  std::vector<std::string> settings;  // each is `name=value`
  Options options;
  Format format = Format::text;
  std::string plot;  // the SVG file to write, if any

  // For a script.
  std::vector<std::string> inputs;
  std::vector<std::string> arguments;
};

// Prints the help, the version or a completion script and gives nothing, if that is all that was asked.
// Throws an Error.
std::optional<Command> read_command(int count, const char* const* arguments);

}  // namespace statesum::cli
