#include "program/rewrites/rewrites.h"

#include "program/rewrites/filled_lists.h"
#include "program/rewrites/final_indexes.h"
#include "program/rewrites/keyed_tallies.h"
#include "program/rewrites/list_grids.h"
#include "program/rewrites/trial_seeds.h"
#include "program/rewrites/usage_checks.h"

namespace statesum {
namespace {

using analysis::Effects;

class Rewriter {
 public:
  Rewriter(Node& module, const analysis::Setting& setting, const RewriteOptions& options)
      : module_(module), setting_(setting), options_(options) {}

  Rewritten run() {
    if (options_.has_outcome && !setting_.given.empty()) note(drop_usage_checks(module_, effects()));
    if (takes(Shortcut::trial_seeds)) note(drop_seed_that_cannot_repeat(module_, body(), effects()));
    if (takes(Shortcut::slicing)) note(slice(module_, effects(), criterion()));
    while (takes(Shortcut::filled_lists) && note(append_instead_of_filling(body(), effects(), variables()))) {
    }

    // What comes after this adds statements that are there only to raise.
    excuse_needless(module_, effects(), criterion());
    if (takes(Shortcut::keyed_tallies) && options_.has_outcome)
      note(keep_only_entries_read(body(), variables(), effects()));
    if (takes(Shortcut::final_indexes)) note(assign_final_indexes_first(body(), effects(), variables()));

    const bool has_grid = takes(Shortcut::list_grids) && has_list_grid(module_, effects(), is_script());
    if (has_grid && options_.draws_lists_as_grid) {
      draw_lists_as_grid(module_, effects(), is_script());
      effects_.reset();
    }

    effects().annotate(module_);
    return {std::move(effects_), has_grid};
  }

 private:
  bool takes(Shortcut shortcut) const { return options_.shortcuts.has(shortcut); }
  bool is_script() const { return options_.model.empty(); }

  const Effects& effects() {
    if (!effects_) effects_ = std::make_unique<Effects>(module_, setting_);
    return *effects_;
  }

  bool note(bool has_changed) {
    if (has_changed) effects_.reset();
    return has_changed;
  }

  Node& model() {
    const auto is_it = [&](const Node& statement) { return statement.is(Kind::function, options_.model); };
    return is_script() ? module_ : *std::ranges::find_if(module_.children, is_it);
  }

  Node& body() { return is_script() ? module_ : model().children[1]; }
  Criterion criterion() { return {&model(), options_.has_outcome, options_.unchecked_lines}; }

  // Those of the model's own variables that get their values in its body.
  Names variables() {
    Names names = ScopeNames(body()).assigned;
    for (const Node& parameter : is_script() ? std::span<const Node>() : model()[0].children)
      names.erase(parameter[0].text);
    return names;
  }

  Node& module_;
  const analysis::Setting& setting_;
  const RewriteOptions& options_;
  std::unique_ptr<Effects> effects_;
};

}  // namespace

Rewritten rewrite(Node& module, const analysis::Setting& setting, const RewriteOptions& options) {
  return Rewriter(module, setting, options).run();
}

}  // namespace statesum
