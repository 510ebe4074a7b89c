// Taking one option of a draw.
#include <algorithm>

#include "base/invariant.h"
#include "program/machine/machine.h"
#include "program/values/card_handles.h"
#include "program/values/numeric.h"
#include "program/values/tokens.h"

namespace statesum {

// Cards are drawn with their chances under every measure: the shuffle has already counted all its orders, and
// each option stands for its share of them.
void Machine::choose(const Draw& draw, uint64_t option) {
  STATESUM_INVARIANT(option < draw.count && (draw.chances.empty() || draw.chances.size() == draw.count));
  const Instruction& instruction = stack_.frames.back().instruction();
  const auto weigh = [&](Value factor) {
    runtime_.weight =
        runtime_.weight == Value::small(1) ? factor : product_of(store_, runtime_.weight, factor);
  };

  switch (draw.kind) {
    case Draw::Kind::integers:
    case Draw::Kind::items:
      if (runtime_.mode.measure == Measure::chance)
        weigh(draw.chances.empty() ? draw.equal_chance : draw.chances[option]);
      [[fallthrough]];
    case Draw::Kind::decision: {
      const bool is_listed = draw.kind != Draw::Kind::integers;
      const Value index = Value::small(static_cast<int64_t>(option));
      const Value offset =
          is_listed || draw.step == Value::small(1) ? index : product_of(store_, index, draw.step);
      at(instruction.to) =
          runtime_.log_draw(is_listed ? draw.items[option] : sum_of(store_, draw.subject, offset));
      ++stack_.frames.back().pc;
      return;
    }

    case Draw::Kind::indifference:
    case Draw::Kind::settlement:
      settlement_.from.clear();
      settlement_.to.clear();
      runtime_.kinds[static_cast<size_t>(draw.about)]->choose(store_, draw, option, settlement_);
      weigh(settlement_.chance);
      if (!settlement_.from.empty()) replace_everywhere(draw.about, settlement_);
  }
}

// A call may stop before it has set up its draw, so the draw is only looked at once.
bool Machine::take_sure_card() {
  Draw& draw = runtime_.pending.draw;
  if (!runtime_.guesses.is_bold() || draw.kind != Draw::Kind::settlement || draw.about != Type::card ||
      draw.count != 1)
    return false;
  choose(draw, 0);
  draw.count = 0;
  return true;
}

// No frozen object holds an undecided value.
void Machine::replace_everywhere(Type type, const Settlement& settlement) {
  if (settlement.from.size() == 1) {
    return for_each_value([from = settlement.from[0], to = settlement.to[0]](Value& value) {
      value = value == from ? to : value;
    });
  }
  for_each_value([&](Value& value) {
    if (!value.is(type)) return;
    const auto match = std::ranges::lower_bound(settlement.from, value.bits(), {}, &Value::bits);
    if (match != settlement.from.end() && *match == value)
      value = settlement.to[match - settlement.from.begin()];
  });
}

Values Machine::cards_in_use(Value pool) {
  Values cards;
  for_each_value([&](Value value) {
    if (value.is(Type::card) && pool_of(value) == pool) cards.push_back(value);
  });
  std::ranges::sort(cards, {}, &Value::bits);
  cards.erase(std::ranges::unique(cards).begin(), cards.end());
  return cards;
}

uint64_t Machine::tokens_in_use(Value domain) {
  uint64_t count = 0;
  for_each_value([&](Value value) {
    if (is_token(value) && domain_of(value) == domain)
      count = std::max<uint64_t>(count, serial_of_token(value) + 1);
  });
  return count;
}

}  // namespace statesum
