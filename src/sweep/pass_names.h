// The names under which a checkpoint keeps the passes of a split plan. They are part of its format.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>

#include "sweep/saving.h"
#include "sweep/split_plan.h"

namespace statesum::sweep {

class PassNames {
 public:
  explicit PassNames(const SplitPlan& plan) : plan_(plan), fingerprint_(fingerprint(plan.problem())) {}

  std::string of_sum(std::string_view pass) const {
    std::string name = fmt::format("{} cut at {} {}", fingerprint_, plan_.cut(), pass);
    if (plan_.symmetries() > 1) name += fmt::format(" under {} symmetries", plan_.symmetries());
    return name;
  }

  // Unlike a sum, a vector also depends on all that orders its states.
  std::string of_vector(std::string_view pass) const {
    std::string name = to_row(pass, plan_.rows_to_sweep());
    if (plan_.lanes() != kWideLanes) name += fmt::format(" in {} lanes", plan_.lanes());
    if (plan_.reflects()) name += " reflected";
    return name;
  }

  // What a plain plan for the same problem calls its vector, if it meets in the middle and if not.
  std::array<std::string, 2> of_plain_vectors(std::string_view pass) const {
    const uint64_t length = plan_.problem().length();
    return {to_row(pass, length / 2 + 1), to_row(pass, length)};
  }

 private:
  std::string to_row(std::string_view pass, uint64_t row) const {
    return fmt::format("{} to row {}", of_sum(pass), row);
  }

  const SplitPlan& plan_;
  std::string fingerprint_;
};

}  // namespace statesum::sweep
