// The file that --plot asks for.
#pragma once

#include <optional>
#include <string>

#include "cli/command.h"
#include "cli/settings.h"
#include "report/svg/curves.h"

namespace statesum::cli {

class Plot {
 public:
  // Throws an Error if the command has no picture or the file cannot be written, so that no work is wasted.
  Plot(const Command& command, const SettingList& settings);

  // The answer for the settings as they stand.
  void add(const Answer& answer);

  // Throws an Error.
  void save() const;

 private:
  void add_to_curves(const Answer& answer);
  report::Curve& curve_named(const std::string& name);

  const Command& command_;
  const SettingList& settings_;
  std::optional<std::string> picture_;  // of a single answer
  report::CurveChart chart_;            // of a range
};

}  // namespace statesum::cli
