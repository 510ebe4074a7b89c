// Draws that give tokens; see program/tokens.h.
#include <algorithm>

#include "process/process_source.h"
#include "program/numeric.h"
#include "program/sequences.h"
#include "program/tokens.h"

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

bool is_used_in_arithmetic(const Frame& frame) {
  const Instruction& next = frame.code->instructions[frame.pc + 1];
  const Operand drawn = frame.instruction().to;
  return (next.op == Op::binary || next.op == Op::in_place) && (next.a == drawn || next.b == drawn);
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

std::optional<ProcessSource::TokenDraw> ProcessSource::with_tokens(const Draw& draw) {
  Runtime& runtime = machine_.runtime();
  const Site site = stack_.user_frame().site();
  if (draw.count < kFewestValues || !takes(Shortcut::tokens) || !runtime.guesses.forgets ||
      runtime.guesses.plain_draws.contains(site))
    return std::nullopt;
  if (is_used_in_arithmetic(stack_.frames.back()) || unlike_draws_.contains(site)) return std::nullopt;

  const std::optional<Value> domain = domain_of_draw(store_, draw);
  if (!domain) {
    unlike_draws_.insert(site);
    return std::nullopt;
  }
  runtime.token_sites.emplace(domain->bits(), site);

  const uint64_t used = serials_in_use(machine_, *domain);
  if (used + 1 >= uint64_t{1} << kTokenSerialBits) reject_token(make_token(*domain, 0));

  TokenDraw tokens = {{.count = std::min(used + 1, draw.count), .equal_chance = draw.equal_chance}};
  tokens.last_values = draw.count - tokens.draw.count + 1;
  for (uint64_t serial = 0; serial < tokens.draw.count; ++serial)
    tokens.draw.items.push_back(make_token(*domain, serial));
  return tokens;
}

void ProcessSource::TokenDraw::choose(Machine& machine, uint64_t option) const {
  machine.choose(draw, option);
  if (option + 1 < draw.count) return;

  Value& weight = machine.runtime().weight;
  weight = product_of(machine.store(), weight, Value::small(static_cast<int64_t>(last_values)));
}

bool ProcessSource::branch_by_token() {
  const std::optional<TokenDraw> tokens = with_tokens(draw_);
  if (!tokens) return false;

  save_run();
  for (uint64_t serial = 0; serial < tokens->draw.count; ++serial) {
    if (serial > 0) restore_run();
    tokens->choose(machine_, serial);
    follow();
  }
  return true;
}

}  // namespace statesum
