#include "questions/routes/print_checks.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/collections.h"
#include "base/text.h"
#include "questions/answers/boundary.h"

namespace statesum {
namespace {

constexpr double kMostSeconds = 1;
constexpr uint64_t kMostBytes = uint64_t{1} << 29;

// Once a command has run this long, as a range may, a check takes only a few times what its answer did.
constexpr double kLongCommand = 3;

Limits limits_of_check(const Inquiry& inquiry, double seconds_for_answer) {
  const double spent = inquiry.budget.seconds_spent();
  const double wanted =
      spent < kLongCommand ? kMostSeconds : std::min(kMostSeconds, 0.02 + 3 * seconds_for_answer);

  Limits limits = limits_of(inquiry.options);
  limits.seconds = std::min(wanted, (inquiry.options.timeout.value_or(HUGE_VAL) - spent) / 2);
  limits.memory = std::min(kMostBytes, inquiry.budget.memory_left() / 2);
  return limits;
}

}  // namespace

Answer answer_and_check_prints(const Inquiry& inquiry, const std::function<Answer(const Inquiry&)>& answer) {
  std::set<int> lines;
  Inquiry trusting = inquiry;
  trusting.unchecked_lines = &lines;

  const double start = inquiry.budget.seconds_spent();
  Answer found = answer(trusting);
  if (lines.empty() || inquiry.other_route != nullptr || inquiry.question == Question::explain) return found;

  try {
    Budget budget(limits_of_check(inquiry, inquiry.budget.seconds_spent() - start));
    answer({inquiry.file, inquiry.question, inquiry.options, budget});
    return found;
  } catch (const Failure& failure) {
    const bool is_raised = failure.kind() == Failure::Kind::fault &&
                           (!failure.exception().empty() || lines.contains(failure.position().line));
    if (is_raised || failure.kind() == Failure::Kind::interrupted) throw;
  }

  const std::vector<std::string> numbers = mapped(lines, [](int line) { return std::to_string(line); });
  found.notes.push_back(
      fmt::format("there are too many runs to check that none raises in what is printed at line {}; "
                  "`--without slicing` does",
                  joined(numbers, ", ")));
  return found;
}

}  // namespace statesum
