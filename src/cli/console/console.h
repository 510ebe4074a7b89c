// The process's two output streams, and its signals.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "report/terminal.h"
#include "statesum/statesum.h"

namespace statesum::cli {

constexpr int kFailureStatus = 1;
constexpr int kFaultStatus = 2;
constexpr int kLimitStatus = 3;
constexpr int kInterruptedStatus = 130;

// Whoever read the output has had enough, as `head` does.
struct ReaderLeft {};

// Writes at once. Throws ReaderLeft, or an Error if the text cannot be stored.
void write_output(std::string_view text);

void write_message(std::string_view line);

// Nothing unless the output is a terminal. Color is off where NO_COLOR is set, as no-color.org asks.
std::optional<report::Screen> output_terminal();

// Gives the flag that Ctrl-C sets. The solvers poll it and their limits, but a single step of a library
// cannot be stopped, so the process ends by force soon after an interrupt, the timeout or the memory limit.
const std::atomic<bool>& enforce_limits(const Options& options);

// From now on an end by force gives this message and output, and it comes soon. That keeps a refusal from
// being lost to the work that adds to it.
void end_soon_with(std::string message, std::string output);

// While it lasts, someone who types the input sees the prompt. Their line is then wiped, since the output has
// it too.
class PromptLine {
 public:
  explicit PromptLine(std::string_view prompt);
  PromptLine(const PromptLine&) = delete;
  PromptLine& operator=(const PromptLine&) = delete;
  ~PromptLine();

 private:
  bool is_shown_;
};

// One line on a terminal that is redrawn in place. It stays silent elsewhere, and for quick questions.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(const Progress& progress);

  // Writes a line that stays, whether or not this is a terminal.
  void interrupt(std::string_view line);

 private:
  using Clock = std::chrono::steady_clock;

  std::string describe(const Progress& progress, Clock::time_point now) const;

  std::mutex mutex_;
  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();

  // Where the present task stood when it was first seen.
  std::string task_;
  Clock::time_point task_start_;
  double task_done_ = 0;
};

}  // namespace statesum::cli
