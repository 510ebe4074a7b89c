#include "questions/routes/lengths.h"

#include <fmt/format.h>

#include "lattice/lengths/side_length.h"
#include "lattice/method.h"
#include "process/loop_length.h"
#include "questions/answers/queries.h"

namespace statesum {

Lengths::Lengths(const Inquiry& inquiry, const Parameters& parameters, const std::string& name,
                 const Query& query, uint64_t most_edges) {
  if (!inquiry.shortcuts().has(Shortcut::lengths)) {
    throw fault(
        fmt::format("`{}` rests on the shortcut `lengths`, which is turned off", name_of(inquiry.question)))
        .help(fmt::format("leave out --plain or --without; or ask for the terms, as in {}=1..20", name));
  }

  const auto settings_at = [&](int64_t value) {
    return inquiry.settings(with_parameter(parameters, name, std::to_string(value)));
  };
  const auto instance_of = [&](const Settings& settings) {
    return std::make_unique<Instance>(inquiry.file, settings, inquiry.budget);
  };
  const Length length = {name, [&](int64_t value) { return instance_of(settings_at(value)); },
                         [&] {
                           Settings settings = settings_at(0);
                           settings.open_length = name;
                           return instance_of(settings);
                         },
                         most_edges};

  constexpr int64_t kAnyLength = 11;
  const std::unique_ptr<Instance> any = length.instance_at(kAnyLength);
  progressions_ = lattice::may_apply(*any, &query) ? lattice::make_progressions(length, query)
                                                   : make_process_progressions(length, query);
  sets_defaults_ = with_parameter(any->parameters(), name, "") !=
                   with_parameter(progressions_[0]->instance().parameters(), name, "");
}

bool Lengths::may_serve(const Inquiry& inquiry, const Query& query) {
  const bool is_linear = has_sequence(inquiry.question) || inquiry.question == Question::variance;
  return is_linear && query.goal == Query::Goal::none && inquiry.shortcuts().has(Shortcut::lengths);
}

std::optional<Lengths> Lengths::attempt(const Inquiry& inquiry, const Parameters& parameters,
                                        const std::string& name, const Query& query, uint64_t most_edges) {
  if (!may_serve(inquiry, query)) return std::nullopt;

  // What goes wrong at the lengths that are tried here need not at those that were asked for.
  try {
    return Lengths(inquiry, parameters, name, query, most_edges);
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::interrupted || failure.kind() == Failure::Kind::time) throw;
    return std::nullopt;
  }
}

Progression& Lengths::at(const Integer& length) {
  const Integer beyond = length - gmp_word(first());
  Progression& progression = *progressions_[Integer(beyond % progressions_.size()).get_ui()];
  progression.seek(beyond / progressions_.size());
  return progression;
}

}  // namespace statesum
