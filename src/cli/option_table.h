// Every option, once. The parser, the help and the shells' completions all read this table.
#pragma once

#include <string_view>
#include <vector>

#include "statesum/statesum.h"

namespace statesum::cli {

struct Option {
  std::string_view name;
  std::string_view value;  // how the help calls it; empty for a flag. Shells complete FILE.svg and DIR.
  std::string_view meaning;

  // Those that take it, the usual one first. Empty if all do.
  std::vector<Question> questions;

  std::vector<std::string_view> choices;  // the only values, where they are few
  std::string_view short_name;
  bool repeats = false;

  bool applies_to(Question question) const;
  bool takes_file() const { return value.starts_with("FILE"); }
  bool takes_folder() const { return value == "DIR"; }
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

const std::vector<OptionGroup>& option_groups();
std::vector<Option> all_options();

// The names of the questions that take the option.
std::vector<std::string_view> questions_of(const Option& option);

}  // namespace statesum::cli
