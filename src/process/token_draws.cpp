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

}  // namespace

std::optional<Value> ProcessSource::domain_of_draw() {
  if (draw_.kind == Draw::Kind::integers) {
    const Value width = product_of(store_, draw_.step, Value::small(static_cast<int64_t>(draw_.count)));
    return make_range(store_, draw_.subject, sum_of(store_, draw_.subject, width), draw_.step);
  }

  const auto is_plain = [](Value item) { return item.is_small() || item.is(Type::string); };
  if (draw_.kind != Draw::Kind::items || !draw_.chances.empty() ||
      !std::ranges::all_of(draw_.items, is_plain))
    return std::nullopt;

  Values items = draw_.items;
  std::ranges::sort(items, {}, &Value::bits);
  if (std::ranges::adjacent_find(items) != items.end()) return std::nullopt;

  const int64_t count = std::ssize(items);
  const bool is_run = std::ranges::all_of(items, &Value::is_small) && items[0].as_small() >= 0 &&
                      items.back().as_small() - items[0].as_small() == count - 1;
  return is_run ? make_range(store_, items[0], Value::small(items[0].as_small() + count), Value::small(1))
                : store_.tuple(items);
}

bool ProcessSource::branch_by_token() {
  Runtime& runtime = machine_.runtime();
  const Site site = stack_.user_frame().site();
  if (draw_.count < kFewestValues || !runtime.guesses.forgets || runtime.guesses.plain_draws.contains(site))
    return false;
  if (is_used_in_arithmetic(stack_.frames.back()) || unlike_draws_.contains(site)) return false;

  const std::optional<Value> domain = domain_of_draw();
  if (!domain) {
    unlike_draws_.insert(site);
    return false;
  }
  runtime.token_sites.emplace(domain->bits(), site);

  const uint64_t used = serials_in_use(machine_, *domain);
  if (used + 1 >= uint64_t{1} << kTokenSerialBits) reject_token(make_token(*domain, 0));

  Draw tokens = {.count = std::min(used + 1, draw_.count), .equal_chance = draw_.equal_chance};
  for (uint64_t serial = 0; serial < tokens.count; ++serial)
    tokens.items.push_back(make_token(*domain, serial));

  snapshot_.save(machine_);
  for (uint64_t serial = 0; serial < tokens.count; ++serial) {
    if (serial > 0) snapshot_.restore(machine_);
    machine_.choose(tokens, serial);
    if (serial == used)
      runtime.weight =
          product_of(store_, runtime.weight, Value::small(static_cast<int64_t>(draw_.count - used)));
    follow();
  }
  return true;
}

}  // namespace statesum
