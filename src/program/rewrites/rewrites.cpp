#include "program/rewrites/rewrites.h"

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

  std::unique_ptr<Effects> run() {
    // Those after `excuse_needless` add statements that are there only to raise.
    after(open_progress_bars(module_, effects()));
    if (options_.script.before_slicing) after(options_.script.before_slicing(module_, effects()));
    if (options_.has_outcome && !setting_.given.empty()) after(drop_usage_checks(module_, effects()));
    if (takes(Shortcut::trial_seeds)) after(drop_seed_that_cannot_repeat(module_, body(), effects()));
    if (takes(Shortcut::slicing)) after(slice(module_, effects(), criterion()));
    if (options_.script.effects == 0) excuse_needless(module_, effects(), criterion());
    if (options_.script.at_last) after(options_.script.at_last(module_, effects()));

    effects().annotate(module_);
    return std::move(effects_);
  }

 private:
  // A rewrite that is behind no shortcut is part of what a model means.
  bool takes(Shortcut shortcut) const { return options_.shortcuts.has(shortcut); }

  // Each rewrite gives whether it has changed anything, and the analysis is then out of date.
  void after(bool has_changed) {
    if (has_changed) effects_.reset();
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
};

}  // namespace

std::unique_ptr<Effects> rewrite(Node& module, const analysis::Setting& setting,
                                 const RewriteOptions& options) {
  return Rewriter(module, setting, options).run();
}

}  // namespace statesum
