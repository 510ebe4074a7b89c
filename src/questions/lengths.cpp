#include "questions/lengths.h"

#include "lattice/method.h"
#include "lattice/side_length.h"
#include "process/loop_length.h"
#include "questions/queries.h"

namespace statesum {

Lengths::Lengths(const Inquiry& inquiry, const Parameters& parameters, const std::string& name,
                 const Query& query) {
  constexpr int64_t kAnyLength = 12;
  const Length length = {name, [&](int64_t value) {
                           return inquiry.instance(with_parameter(parameters, name, std::to_string(value)));
                         }};

  const bool has_lattice = lattice::may_apply(*length.instance_at(kAnyLength), &query);
  strands_ = has_lattice ? lattice::make_strands(length, query) : make_process_strands(length, query);
}

std::optional<Lengths> Lengths::attempt(const Inquiry& inquiry, const Parameters& parameters,
                                        const std::string& name, const Query& query) {
  const bool is_linear = has_sequence(inquiry.question) || inquiry.question == Question::variance;
  if (!is_linear || query.goal != Query::Goal::none || !inquiry.shortcuts().has(Shortcut::lengths))
    return std::nullopt;

  // What goes wrong at the lengths that are tried here need not at those that were asked for.
  try {
    return Lengths(inquiry, parameters, name, query);
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::interrupted || failure.kind() == Failure::Kind::time) throw;
    return std::nullopt;
  }
}

Strand& Lengths::at(const Integer& length) {
  const Integer beyond = length - first();
  Strand& strand = *strands_[Integer(beyond % strands_.size()).get_ui()];
  strand.seek(beyond / strands_.size());
  return strand;
}

}  // namespace statesum
