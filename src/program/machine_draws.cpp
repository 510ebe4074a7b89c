// Taking one option of a draw.
#include <algorithm>

#include "program/cards.h"
#include "program/machine.h"
#include "program/numeric.h"
#include "program/uniform.h"

namespace statesum {

// Cards are drawn with their chances under every measure: the shuffle has already counted all its orders, and
// each option stands for its share of them.
void Machine::choose(const Draw& draw, uint64_t option) {
  const Instruction& instruction = stack_.frames.back().instruction();
  const auto weigh = [&](Value factor) {
    runtime_.weight =
        runtime_.weight == Value::small(1) ? factor : product_of(store_, runtime_.weight, factor);
  };

  switch (draw.kind) {
    case Draw::Kind::integers:
    case Draw::Kind::items:
      if (runtime_.measure == Measure::chance)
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

    case Draw::Kind::card:
      weigh(draw.chances[option]);
      return replace_everywhere({&draw.subject, 1}, std::array{take_card(store_, draw.subject, option)});

    case Draw::Kind::hand: {
      const TakenHand hand = take_hand(store_, draw, option);
      weigh(hand.chance);
      bound_.clear();
      for (size_t serial = 0; serial < draw.items.size(); ++serial)
        bound_.push_back(make_card(hand.pool.payload(), serial));
      return replace_everywhere(draw.items, bound_);
    }

    case Draw::Kind::narrow:
      weigh(draw.chances[option]);
      return narrow_uniform(store_, draw, option);
  }
}

// The cards are in the order of their bits. No frozen object holds a card.
void Machine::replace_everywhere(ValueSpan cards, ValueSpan replacements) {
  const auto replace_in = [&](Values& values) {
    for (Value& value : values) {
      if (!value.is(Type::card)) continue;
      const auto match = std::ranges::lower_bound(cards, value.bits(), {}, &Value::bits);
      if (match != cards.end() && *match == value) value = replacements[match - cards.begin()];
    }
  };

  replace_in(stack_.registers);
  replace_in(stack_.globals);
  for (uint32_t index = store_.base_size(); index < store_.heap_size(); ++index) {
    replace_in(store_.heap_object(index).items);
  }
}

}  // namespace statesum
