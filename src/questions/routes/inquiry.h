// One question about one model file, which may be put at several settings of its parameters.
#pragma once

#include <memory>
#include <set>

#include <statesum/statesum.h>

#include "program/model/instance.h"
#include "program/model/model_file.h"

namespace statesum {

struct Inquiry {
  const ModelFile& file;
  Question question;
  const Options& options;
  Budget& budget;

  // For a second opinion: where to note the route that it takes.
  std::string* other_route = nullptr;

  // If set, prints are taken not to raise, and this gathers their lines; see print_checks.h.
  std::set<int>* unchecked_lines = nullptr;

  // If set, it goes before what the options say.
  std::optional<Shortcuts> only_shortcuts = std::nullopt;

  // Set while a term of a sequence is solved alone, which then tries no proof of its own.
  mutable bool has_tried_lengths = false;

  Shortcuts shortcuts() const {
    if (only_shortcuts) return *only_shortcuts;
    return options.plain || options.simulate ? Shortcuts::none() : Shortcuts::all_but(options.without);
  }

  Settings settings(const Parameters& parameters) const {
    return {.parameters = parameters,
            .outcome = options.outcome,
            .shortcuts = shortcuts(),
            .unchecked_lines = unchecked_lines};
  }

  std::unique_ptr<Instance> instance(const Parameters& parameters) const {
    return std::make_unique<Instance>(file, settings(parameters), budget);
  }
};

// The same parameters, with that one set.
inline Parameters with_parameter(Parameters parameters, const std::string& name, std::string value) {
  for (auto& [known, old_value] : parameters) {
    if (known != name) continue;
    old_value = std::move(value);
    return parameters;
  }
  parameters.emplace_back(name, std::move(value));
  return parameters;
}

}  // namespace statesum
