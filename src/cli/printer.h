// Prints the answers of one command as they come.
#pragma once

#include <chrono>
#include <set>
#include <string>

#include "cli/command.h"
#include "cli/console/console.h"
#include "cli/settings.h"
#include "report/wording.h"

namespace statesum::cli {

class Printer {
 public:
  // Throws an Error if the format does not suit the settings.
  Printer(const Command& command, const SettingList& settings);

  // The answer for the settings as they stand.
  void print(const Answer& answer);

  // Prints the rows of a table that were held back to be lined up.
  void flush();

 private:
  void print_note(const std::string& note);
  void print_text(const Answer& answer) const;
  void print_term(const Answer& answer) const;
  void add_to_table(const Answer& answer);
  void begin_table(const Answer& answer);

  const Command& command_;
  const SettingList& settings_;
  std::optional<report::Screen> terminal_ = output_terminal();
  bool first_ = true;
  std::set<std::string> notes_;  // each is printed once

  bool tabulating_ = false;
  report::Rows rows_;
  report::Columns columns_{report::Columns::Side::right};
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace statesum::cli
