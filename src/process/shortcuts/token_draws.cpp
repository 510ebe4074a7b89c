#include "process/shortcuts/token_draws.h"

#include "program/containers/token_domains.h"
#include "program/operations/token_options.h"
#include "program/values/numeric.h"
#include "program/values/ranges.h"

namespace statesum {
namespace {

std::optional<Value> domain_of_draw(Store& store, const Draw& draw) {
  if (draw.kind == Draw::Kind::integers) {
    const Value width = product_of(store, draw.step, Value::small(static_cast<int64_t>(draw.count)));
    return make_range(store, draw.subject, sum_of(store, draw.subject, width), draw.step);
  }
  return draw.kind == Draw::Kind::items && draw.chances.empty() ? as_domain(store, draw.items) : std::nullopt;
}

}  // namespace

std::optional<TokenDraw> TokenDraws::with_tokens(const Draw& draw) {
  Runtime& runtime = machine_.runtime();
  const Site site = machine_.stack().user_frame().site();
  if (!may_give_tokens(runtime, site, draw.count)) return std::nullopt;
  const Frame& frame = machine_.stack().frames.back();
  if (frame.code->result_uses[frame.pc].is_calculated_with || unlike_draws_.contains(site))
    return std::nullopt;

  const std::optional<Value> domain = domain_of_draw(runtime.store, draw);
  if (!domain) {
    unlike_draws_.insert(site);
    return std::nullopt;
  }

  TokenDraw tokens = {{.equal_chance = draw.equal_chance}};
  for (const auto [value, count] : token_options(runtime, *domain, site)) {
    tokens.draw.items.push_back(value);
    tokens.counts.push_back(count);
  }
  tokens.draw.count = tokens.counts.size();
  return tokens;
}

void TokenDraw::choose(Machine& machine, uint64_t option) const {
  machine.choose(draw, option);
  if (counts.empty() || counts[option] == 1) return;

  Value& weight = machine.runtime().weight;
  weight = product_of(machine.store(), weight, Value::small(static_cast<int64_t>(counts[option])));
}

bool TokenDraws::branch(const Draw& draw) {
  const std::optional<TokenDraw> tokens = with_tokens(draw);
  if (!tokens) return false;

  stepper_.save_run();
  for (uint64_t option = 0; option < tokens->draw.count; ++option) {
    if (option > 0) stepper_.restore_run();
    tokens->choose(machine_, option);
    stepper_.follow();
  }
  return true;
}

}  // namespace statesum
