#include "questions/refusals.h"

#include <fmt/format.h>
#include "base/collections.h"
#include "base/platform/system.h"
#include "base/text.h"
#include "questions/answers/boundary.h"
#include "questions/parameter_advice.h"
#include "questions/routes/simulating.h"

namespace statesum {
namespace {

// Half goes to the trials. The rest is for compiling the plain program, and for a last long run.
constexpr double kSecondsForEstimate = 0.5;

// Fewer say too little about their own standard error.
constexpr uint64_t kFewestTrials = 20;

bool can_estimate(const Inquiry& inquiry) {
  const Options& options = inquiry.options;
  return (inquiry.question == Question::prob || inquiry.question == Question::mean) && !options.simulate &&
         options.goal == Options::Goal::none && options.team.rank == 0;
}

std::optional<Answer> quick_simulation(const Inquiry& inquiry, const Parameters& parameters) {
  release_free_memory();
  const Options options = {.outcome = inquiry.options.outcome,
                           .memory = inquiry.budget.memory_left(),
                           .timeout = kSecondsForEstimate,
                           .cancelled = inquiry.options.cancelled,
                           .simulate = true,
                           .seed = 0};
  Budget budget(limits_of(options));
  Inquiry quick = {inquiry.file, inquiry.question, options, budget};

  // There is no time for the parts of the file that the model does not need.
  if (inquiry.shortcuts().has(Shortcut::slicing))
    quick.only_shortcuts = Shortcuts::none().with(Shortcut::slicing);
  try {
    return guarded([&] { return simulate(quick, parameters); });
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
    return std::nullopt;
  }
}

Error::Estimate add_estimate(Failure& failure, const Answer& simulated) {
  const std::vector<Number> numbers = simulated.number ? std::vector{*simulated.number} : simulated.parts;
  const uint64_t trials = std::stoull(numbers[0].trials);
  if (trials < kFewestTrials) return {};

  const std::vector<std::string> written = mapped(numbers, [](const Number& number) {
    return fmt::format("{} ± {}", number.decimal, number.standard_error);
  });
  failure.note(
      fmt::format("a simulated estimate, which is not exact, is {} ({} trials; ± is one standard error)",
                  joined(written, ", "), with_commas(trials)));
  for (const std::string& note : simulated.notes) failure.note(note);
  failure.help("--simulate gives a closer estimate, from more trials");
  return {simulated.number, simulated.parts};
}

}  // namespace

Error refusal(Failure failure, const Inquiry& inquiry, const Parameters& parameters) {
  const Node* function = find_function(inquiry.file.module(), inquiry.file.name());
  if (failure.kind() == Failure::Kind::fault)
    failure.help(advice_on_bare_words(function, parameters, failure));
  if (!failure.is_time_or_memory()) return public_error(failure);

  if (function != nullptr) failure.at(function->span);
  failure.help(advice_on_sizes(function, parameters));
  if (!can_estimate(inquiry)) return public_error(failure);

  if (inquiry.options.on_refusal) inquiry.options.on_refusal(public_error(failure));
  const std::optional<Answer> simulated = quick_simulation(inquiry, parameters);
  Error::Estimate estimate = simulated ? add_estimate(failure, *simulated) : Error::Estimate();
  return public_error(failure, std::move(estimate));
}

}  // namespace statesum
