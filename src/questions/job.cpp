#include "questions/job.h"

#include <fmt/format.h>

#include "base/collections.h"
#include "base/text.h"
#include "numbers/gmp_word.h"
#include "questions/answers/boundary.h"
#include "questions/answers/queries.h"
#include "questions/answers/stored_answer.h"
#include "questions/ranges.h"
#include "questions/refusals.h"
#include "questions/routes/answering.h"

namespace statesum {
namespace {

// All that can change an answer. Limits, threads and ranks may differ when a run is resumed.
std::string describe(const Options& options) {
  std::vector<std::string> words;
  const auto add = [&](bool is_given, std::string word) {
    if (is_given) words.push_back(std::move(word));
  };
  add(options.modulus.has_value(), fmt::format("--mod {}", options.modulus.value_or(0)));
  add(options.floating, "--float");
  add(options.exact, "--exact");
  add(options.tolerance != Options().tolerance, fmt::format("--tol {}", options.tolerance));
  add(options.absolute_tolerance.has_value(),
      fmt::format("--abs-tol {}", options.absolute_tolerance.value_or(0)));
  add(options.counts, "--counts");
  add(options.top.has_value(), fmt::format("--top {}", options.top.value_or(0)));
  add(options.goal != Options::Goal::none,
      options.goal == Options::Goal::maximize ? "--maximize" : "--minimize");
  add(options.policy, "--policy");
  add(options.values, "--values");
  add(options.table, "--table");
  add(options.bytecode, "--bytecode");
  add(options.stats, "--stats");
  add(!options.length.empty(), fmt::format("--in {} --of {}", options.length, name_of(options.of)));
  add(options.samples.has_value(), fmt::format("--samples {}", options.samples.value_or(0)));
  add(options.seed.has_value(), fmt::format("--seed {}", options.seed.value_or(0)));
  add(!options.outcome.empty(), "--outcome " + options.outcome);
  return joined(words, " ");
}

// A release that corrects a wrong answer takes a new key, so that what earlier ones saved is worked out
// again. The work of a sweep needs none: its key is a checksum of the very rules that are swept.
std::string key_of_answer(const Parameters& parameters) {
  return "answer of edition 2 " + statesum::describe(parameters);
}

std::string key_of_outdated_answer(const Parameters& parameters) {
  return "answer " + statesum::describe(parameters);
}

std::optional<Checkpoint> open_checkpoint(const Checkpoint::Identity& identity, const Options& options,
                                          const Communicator& communicator) {
  if (options.checkpoint.empty()) return std::nullopt;
  return Checkpoint(options.checkpoint, identity, options.checkpoint_seconds, communicator);
}

}  // namespace

std::string describe(Parameters parameters) {
  std::ranges::sort(parameters);
  return joined(mapped(parameters, [](const auto& each) { return each.first + "=" + each.second; }), " ");
}

Job::Job(const ModelFile& file, uint64_t text_sum, Question question, const Options& options,
         const std::string& settings)
    : file_(file),
      question_(question),
      options_(options),
      communicator_(options.team.rank, options.team.size, options.team.trade),
      checkpoint_(open_checkpoint(
          {{"model", file.name()},
           {"model file's checksum", fmt::format("{:016x}", text_sum)},
           {"question", std::string(name_of(question))},
           {"parameters", options.checkpoint_settings.empty() ? settings : options.checkpoint_settings},
           {"options", describe(options)}},
          options, communicator_)),
      budget_(limits_of(options, checkpoint_ ? &*checkpoint_ : nullptr, &communicator_)) {}

Answer Job::answer(const Parameters& parameters) {
  try {
    return answer_within(budget_, parameters);
  } catch (const Failure& failure) {
    throw refusal(failure, {file_, question_, options_, budget_}, parameters);
  }
}

Answer Job::answer_within(Budget& budget, const Parameters& parameters) {
  const Inquiry inquiry = {file_, question_, options_, budget};
  const std::optional<std::string> known =
      checkpoint_ ? checkpoint_->load(key_of_answer(parameters)) : std::nullopt;
  const bool is_known = checkpoint_ && budget.communicator()->all_true(known.has_value());

  // An outdated answer is read only so that damage to it is reported, as it is for any file of a folder.
  if (checkpoint_ && !is_known) checkpoint_->load(key_of_outdated_answer(parameters));

  Answer answer = is_known ? restored(*known) : answer_once(inquiry, parameters);
  if (checkpoint_ && !is_known && answer.within_tolerance && budget.communicator()->rank() == 0)
    save(parameters, answer);

  if (options_.verify) verifier_.verify(inquiry, parameters, answer);
  return answer;
}

void Job::save(const Parameters& parameters, Answer& answer) const {
  try {
    checkpoint_->save(key_of_answer(parameters), stored(answer));
  } catch (const Failure& failure) {
    answer.notes.push_back("the answer is not in the checkpoint: " + failure.message());
  }
}

void Job::answer_range(const Parameters& parameters, const Model::Range& range, const OnAnswer& on_answer) {
  const Inquiry inquiry = {file_, question_, options_, budget_};
  Integer next = gmp_word(range.first);
  const auto pass_on = [&](const Answer& answer) {
    next += gmp_word(range.step);
    on_answer(answer);
  };

  try {
    statesum::answer_range(
        inquiry, parameters, range, verifier_, [&](const Parameters& each) { return answer(each); }, pass_on);
  } catch (const Failure& failure) {
    throw refusal(failure, inquiry, with_parameter(parameters, range.name, next.get_str()));
  }
}

// Gives no bytes where the setting fails or needs all ranks. Whatever went wrong will do so again for all of
// them.
std::string Job::try_alone(const Parameters& parameters) {
  Communicator alone = Communicator::detached();
  Limits limits = limits_of(options_, budget_.checkpoint(), &alone);
  if (limits.seconds) *limits.seconds -= budget_.seconds_spent();

  try {
    Budget budget(limits);
    return stored(answer_within(budget, parameters));
  } catch (const NeedsAllRanks&) {
    return "";
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault && failure.kind() != Failure::Kind::memory) throw;
    return "";
  }
}

// Round by round, each rank tries one setting alone.
void Job::answer_all(std::span<const Parameters> settings, const OnAnswer& on_answer) {
  while (!settings.empty()) {
    // Estimates have no stored form in which to pass between ranks.
    const size_t count = options_.simulate ? 1 : std::min<size_t>(settings.size(), communicator_.size());
    const size_t own = communicator_.rank();
    const std::vector<std::string> answers =
        communicator_.all_gather(count > 1 && own < count ? try_alone(settings[own]) : "");

    for (size_t index = 0; index < count; ++index)
      on_answer(answers[index].empty() ? answer(settings[index]) : restored(answers[index]));
    settings = settings.subspan(count);
  }
}

}  // namespace statesum
