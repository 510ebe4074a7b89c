// The names under which a checkpoint keeps the passes of a split plan. They are part of its format.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "sweep/split/split_plan.h"
#include "sweep/steps/saving.h"

namespace statesum::sweep {

// Unlike a sum, a vector depends on all that orders its states.
struct VectorForm {
  uint32_t lanes = kWideLanes;
  bool reflects = false;
};

inline std::string name_of_pass(const Arithmetic& arithmetic) {
  return arithmetic.is_modular() ? name_of(arithmetic) : "in doubles";
}

class PassNames {
 public:
  PassNames(const Problem& problem, uint32_t cut, uint32_t symmetries)
      : fingerprint_(fingerprint(problem)), length_(problem.length()), cut_(cut), symmetries_(symmetries) {}

  explicit PassNames(const SplitPlan& plan) : PassNames(plan.problem(), plan.cut(), plan.symmetries()) {}

  std::string of_sum(std::string_view pass) const {
    std::string name = fmt::format("{} cut at {} {}", fingerprint_, cut_, pass);
    if (symmetries_ > 1) name += fmt::format(" under {} symmetries", symmetries_);
    return name;
  }

  std::string of_vector(std::string_view pass, uint64_t rows_to_sweep, VectorForm form) const {
    std::string name = fmt::format("{} to row {}", of_sum(pass), rows_to_sweep);
    if (form.lanes != kWideLanes) name += fmt::format(" in {} lanes", form.lanes);
    if (form.reflects) name += " reflected";
    return name;
  }

  // Of the plan that meets in the middle, and of the one that does not.
  std::vector<std::string> of_vectors(std::string_view pass, VectorForm form) const {
    return {of_vector(pass, length_ / 2 + 1, form), of_vector(pass, length_, form)};
  }

 private:
  std::string fingerprint_;
  uint64_t length_;
  uint32_t cut_;
  uint32_t symmetries_;
};

}  // namespace statesum::sweep
