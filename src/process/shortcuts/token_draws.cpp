#include "process/shortcuts/token_draws.h"

#include <algorithm>

#include "program/values/numeric.h"
#include "program/values/ranges.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// Among fewer values, merging their permutations saves too little to be worth a wrong guess.
constexpr uint64_t kFewestValues = 7;

// Serials run from 0. One that has dropped out of use still stands for a value of its own.
uint64_t serials_in_use(Machine& machine, Value domain) {
  uint64_t count = 0;
  machine.for_each_value([&](Value value) {
    if (is_token(value) && domain_of(value) == domain)
      count = std::max<uint64_t>(count, serial_of_token(value) + 1);
  });
  return count;
}

std::optional<Value> domain_of_draw(Store& store, const Draw& draw) {
  if (draw.kind == Draw::Kind::integers) {
    const Value width = product_of(store, draw.step, Value::small(static_cast<int64_t>(draw.count)));
    return make_range(store, draw.subject, sum_of(store, draw.subject, width), draw.step);
  }

  const auto is_plain = [](Value item) { return item.is_small() || item.is(Type::string); };
  if (draw.kind != Draw::Kind::items || !draw.chances.empty() || !std::ranges::all_of(draw.items, is_plain))
    return std::nullopt;

  Values items = draw.items;
  std::ranges::sort(items, {}, &Value::bits);
  if (std::ranges::adjacent_find(items) != items.end()) return std::nullopt;

  const int64_t count = std::ssize(items);
  const bool is_run = std::ranges::all_of(items, &Value::is_small) && items[0].as_small() >= 0 &&
                      items.back().as_small() - items[0].as_small() == count - 1;
  return is_run ? make_range(store, items[0], Value::small(items[0].as_small() + count), Value::small(1))
                : store.tuple(items);
}

}  // namespace

std::optional<TokenDraw> TokenDraws::with_tokens(const Draw& draw) {
  Runtime& runtime = machine_.runtime();
  const Site site = machine_.stack().user_frame().site();
  if (draw.count < kFewestValues || !runtime.shortcuts.has(Shortcut::tokens) || !runtime.guesses.forgets ||
      runtime.guesses.plain_draws.contains(site))
    return std::nullopt;
  const Frame& frame = machine_.stack().frames.back();
  if (frame.code->result_uses[frame.pc].is_calculated_with || unlike_draws_.contains(site))
    return std::nullopt;

  const std::optional<Value> domain = domain_of_draw(runtime.store, draw);
  if (!domain) {
    unlike_draws_.insert(site);
    return std::nullopt;
  }
  runtime.seen.token_sites.emplace(domain->bits(), site);

  const uint64_t used = serials_in_use(machine_, *domain);
  if (used + 1 >= uint64_t{1} << kTokenSerialBits) reject_token(make_token(*domain, 0));

  TokenDraw tokens = {{.count = std::min(used + 1, draw.count), .equal_chance = draw.equal_chance}};
  tokens.last_values = draw.count - tokens.draw.count + 1;
  for (uint64_t serial = 0; serial < tokens.draw.count; ++serial)
    tokens.draw.items.push_back(make_token(*domain, serial));
  return tokens;
}

void TokenDraw::choose(Machine& machine, uint64_t option) const {
  machine.choose(draw, option);
  if (option + 1 < draw.count) return;

  Value& weight = machine.runtime().weight;
  weight = product_of(machine.store(), weight, Value::small(static_cast<int64_t>(last_values)));
}

bool TokenDraws::branch(const Draw& draw) {
  const std::optional<TokenDraw> tokens = with_tokens(draw);
  if (!tokens) return false;

  stepper_.save_run();
  for (uint64_t serial = 0; serial < tokens->draw.count; ++serial) {
    if (serial > 0) stepper_.restore_run();
    tokens->choose(machine_, serial);
    stepper_.follow();
  }
  return true;
}

}  // namespace statesum
