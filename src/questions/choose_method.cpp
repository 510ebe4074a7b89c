#include "questions/choose_method.h"

#include <fmt/format.h>

#include "lattice/method.h"
#include "process/process_method.h"

namespace statesum {
namespace {

std::string describe(const lattice::Declined& declined) {
  const Span span = declined.span;
  if (!span) return "the lattice cannot be swept: " + declined.reason;

  const int number = span.file->position(span.begin).line;
  std::string_view line = span.file->line(number);
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return fmt::format("the lattice cannot be swept because of line {}, `{}`: {}", number, line,
                     declined.reason);
}

}  // namespace

ChosenMethod choose_method(std::unique_ptr<Instance> fresh, const InstanceFactory& make_instance,
                           const Query* query, bool only_if_short) {
  ChosenMethod chosen = {std::move(fresh), nullptr};
  if (lattice::may_apply(*chosen.instance, query)) {
    try {
      chosen.method = lattice::make_method(*chosen.instance, query, only_if_short);
      chosen.is_swept = true;
      return chosen;
    } catch (const lattice::Declined& declined) {
      chosen.obstacle = describe(declined);
    }
    chosen.instance = make_instance();
  }
  chosen.method = make_process_method(*chosen.instance, query);
  return chosen;
}

}  // namespace statesum
