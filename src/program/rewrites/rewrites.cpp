#include "program/rewrites/rewrites.h"

#include "program/rewrites/list_grids.h"
#include "program/rewrites/progress_bars.h"
#include "program/rewrites/slicing.h"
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
    using Step = bool (Rewriter::*)();
    struct Rewrite {
      std::optional<Shortcut> shortcut;  // none for one that is part of what a model means
      Step step;                         // gives whether it has changed anything
    };

    // Those after `excuse` add statements that are there only to raise.
    const auto rewrites = std::to_array<Rewrite>({
        {std::nullopt, &Rewriter::open_bars},
        {std::nullopt, &Rewriter::instrument_first},
        {std::nullopt, &Rewriter::drop_usage},
        {Shortcut::trial_seeds, &Rewriter::drop_seed},
        {Shortcut::slicing, &Rewriter::slice_model},
        {std::nullopt, &Rewriter::excuse},
        {Shortcut::list_grids, &Rewriter::draw_grid},
        {std::nullopt, &Rewriter::instrument_last},
    });
    for (const auto& [shortcut, step] : rewrites) {
      if ((!shortcut || options_.shortcuts.has(*shortcut)) && (this->*step)()) effects_.reset();
    }

    effects().annotate(module_);
    return {std::move(effects_), has_grid_};
  }

 private:
  bool open_bars() { return open_progress_bars(module_, effects()); }
  bool instrument_first() {
    return options_.script.before_slicing && options_.script.before_slicing(module_, effects());
  }
  bool instrument_last() { return options_.script.at_last && options_.script.at_last(module_, effects()); }

  bool drop_usage() {
    return options_.has_outcome && !setting_.given.empty() && drop_usage_checks(module_, effects());
  }
  bool drop_seed() { return drop_seed_that_cannot_repeat(module_, body(), effects()); }
  bool slice_model() { return slice(module_, effects(), criterion()); }

  bool excuse() {
    if (options_.script.effects == 0) excuse_needless(module_, effects(), criterion());
    return false;
  }

  bool draw_grid() {
    has_grid_ = has_list_grid(module_, effects(), is_script());
    if (!has_grid_ || !options_.draws_lists_as_grid) return false;
    draw_lists_as_grid(module_, effects(), is_script());
    return true;
  }
  bool is_script() const { return options_.model.empty(); }

  const Effects& effects() {
    if (!effects_) effects_ = std::make_unique<Effects>(module_, setting_);
    return *effects_;
  }

  Node& model() {
    const auto is_it = [&](const Node& statement) { return statement.is(Kind::function, options_.model); };
    return is_script() ? module_ : *std::ranges::find_if(module_.children, is_it);
  }

  Node& body() { return is_script() ? module_ : model().children[1]; }
  Criterion criterion() {
    return {&model(), options_.has_outcome, options_.unchecked_lines, options_.script.effects};
  }

  Node& module_;
  const analysis::Setting& setting_;
  const RewriteOptions& options_;
  std::unique_ptr<Effects> effects_;
  bool has_grid_ = false;
};

}  // namespace

Rewritten rewrite(Node& module, const analysis::Setting& setting, const RewriteOptions& options) {
  return Rewriter(module, setting, options).run();
}

}  // namespace statesum
