#include "cli/console/console.h"

#include <sys/ioctl.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <utility>
#include "cli/console/complaint.h"
#include "statesum/memory_guard.h"

namespace statesum::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupted = false;

struct Refusal {
  std::string message;
  std::string output;
};
std::atomic<const Refusal*> known_refusal = nullptr;

void write_to_error(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

[[noreturn]] void end_by_force(std::string_view message, int status) {
  if (isatty(STDERR_FILENO) != 0) write_to_error(kEraseLine);
  write_to_error(message);
  write_to_error("\n");
  _exit(status);
}

[[noreturn]] void end_at_limit(std::string_view message) {
  const Refusal* refusal = known_refusal;
  if (refusal == nullptr) end_by_force(message, kLimitStatus);

  [[maybe_unused]] const ssize_t written =
      write(STDOUT_FILENO, refusal->output.data(), refusal->output.size());
  end_by_force(refusal->message, kLimitStatus);
}

void on_alarm(int /*signal*/) {
  if (interrupted) end_by_force("error: interrupted", kInterruptedStatus);
  end_at_limit(
      "error: no answer within the time limit\n"
      "  note: a single step outlasted it, as arithmetic on a huge number can, so the program was ended at "
      "once\n"
      "  help: raise --timeout");
}

// The grace lets a question stop by itself, with the bounds that it has. The rest of the second that is
// promised goes to the system, to free the memory.
void set_alarm(double seconds) {
  constexpr double kGraceSeconds = 0.7;
  const int64_t microseconds = std::llround((seconds + kGraceSeconds) * 1e6);
  itimerval timer = {};
  timer.it_value.tv_sec = microseconds / 1'000'000;
  timer.it_value.tv_usec = static_cast<suseconds_t>(microseconds % 1'000'000);
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void on_interrupt(int signal) {
  if (interrupted.exchange(true)) on_alarm(signal);
  set_alarm(0);
}

std::string duration_in_words(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.3g} days", seconds / 86400);
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

size_t terminal_width(int stream) {
  winsize size{};
  return ioctl(stream, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void write_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  if (errno == EPIPE) throw ReaderLeft{};
  throw complaint(fmt::format("cannot write the answer: {}", std::strerror(errno)), "", Error::Kind::limit);
}

void write_message(std::string_view line) {
  write_to_error(fmt::format("{}\n", line));
}

std::optional<report::Screen> output_terminal() {
  if (isatty(STDOUT_FILENO) == 0) return std::nullopt;
  return report::Screen{terminal_width(STDOUT_FILENO),
                        environment("NO_COLOR").empty() && environment("TERM") != "dumb"};
}

const std::atomic<bool>& enforce_limits(const Options& options) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGALRM, on_alarm);
  std::signal(SIGINT, on_interrupt);
  if (options.timeout && *options.timeout < 1e8) set_alarm(*options.timeout);
  guard_memory(options.memory, end_at_limit);
  return interrupted;
}

void end_soon_with(std::string message, std::string output) {
  known_refusal = new Refusal{std::move(message), std::move(output)};
  set_alarm(0);
}

PromptLine::PromptLine(std::string_view prompt)
    : is_shown_(isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0) {
  if (is_shown_) write_to_error(fmt::format("{}{}", kEraseLine, prompt));
}

PromptLine::~PromptLine() {
  constexpr std::string_view kLineUp = "\x1b[A";
  if (is_shown_ && output_terminal()) write_to_error(fmt::format("{}{}", kLineUp, kEraseLine));
}

ProgressLine::ProgressLine() : enabled_(isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb") {}

ProgressLine::~ProgressLine() {
  if (drawn_) write_to_error(kEraseLine);
}

void ProgressLine::show(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (progress.task != task_ || progress.done < task_done_) {
    task_ = progress.task;
    task_start_ = now;
    task_done_ = progress.done;
  }
  if (!enabled_ || now - start_ < std::chrono::milliseconds(500)) return;

  write_to_error(
      fmt::format("{}{}", kEraseLine, describe(progress, now).substr(0, terminal_width(STDERR_FILENO) - 1)));
  drawn_ = true;
}

void ProgressLine::interrupt(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(drawn_, false)) write_to_error(kEraseLine);
  write_message(line);
}

std::string ProgressLine::describe(const Progress& progress, Clock::time_point now) const {
  if (progress.total <= 0) {
    return fmt::format("{}: {:.0f} after {}", task_, progress.done,
                       duration_in_words(std::chrono::duration<double>(now - start_).count()));
  }

  std::string text = fmt::format("{}: {:.0f}%", task_, 100 * progress.done / progress.total);
  if (progress.done > task_done_) {
    const double pace =
        std::chrono::duration<double>(now - task_start_).count() / (progress.done - task_done_);
    text += fmt::format(", about {} left", duration_in_words(pace * (progress.total - progress.done)));
  }
  return text;
}

}  // namespace statesum::cli
