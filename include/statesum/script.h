// Runs a script as Python would, with exact values in place of the estimates that it prints.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "statesum/statesum.h"

namespace statesum {

// A printed number that depends on draws.
struct Estimate {
  enum class Kind { mean, limit };

  Number number;  // of the kind `estimate` if it had to be simulated
  Kind kind = Kind::mean;
  int line = 0;
  std::string expression;
  bool is_tied = false;  // a median or other quantile, which may lie anywhere within its bounds
};

struct PrintedLine {
  std::string text;  // without its end
  std::vector<Estimate> estimates;
};

// What a script reads and where it writes.
struct Session {
  std::vector<std::string> arguments;  // `sys.argv[1:]`

  // For `input()`: these in turn, and then the function, which gives nothing at the end of the input.
  std::vector<std::string> inputs;
  std::function<std::optional<std::string>(std::string_view prompt)> read_line;

  // Is given each line as soon as it is printed.
  std::function<void(const PrintedLine&)> on_line;
};

struct Printout {
  std::string script;  // the file's name
  std::vector<PrintedLine> lines;
  std::vector<std::string> notes;

  // What has stopped the script, why an estimate is missing, or that it prints none. The lines still hold.
  std::optional<Error> error;
};

// A parsed script or notebook. Like a Model, it never changes.
class Script {
 public:
  static Script from_file(const std::string& path);
  static Script from_text(std::string_view text, const std::string& file_name = "<script>");
  // As a notebook runs it, which shows the value of a last expression.
  static Script from_cell(std::string_view text, const std::string& file_name = "<cell>");

  // `Options::timeout` is for each estimate, and 30 s by default. One that takes longer is simulated. Throws
  // an Error if the script cannot be started, or is interrupted.
  Printout run(const Parameters& parameters = {}, const Options& options = {},
               const Session& session = {}) const;

 private:
  explicit Script(Model top_level) : top_level_(std::move(top_level)) {}

  Model top_level_;
};

}  // namespace statesum
