#include "program/undecided/kinds.h"

#include "program/cards/card_kind.h"
#include "program/cards/classes.h"
#include "program/cards/scans.h"
#include "program/undecided/bit_sets.h"
#include "program/undecided/counter_kind.h"
#include "program/undecided/history_kind.h"
#include "program/undecided/numerals.h"
#include "program/undecided/open_length.h"
#include "program/undecided/token_kind.h"
#include "program/undecided/uniform.h"
#include "program/undecided/unknown.h"

namespace statesum {
namespace {

UndecidedKinds list_kinds() {
  UndecidedKinds kinds = {};
  const auto add = [&](Type type, const Undecided& kind) { kinds.at(static_cast<size_t>(type)) = &kind; };
  add(Type::card, card_kind());
  add(Type::alike, class_kind());
  add(Type::spent, spent_kind());
  add(Type::token, token_kind());
  add(Type::uniform, uniform_kind());
  add(Type::linear, counter_kind());
  add(Type::range, open_range_kind());
  add(Type::history, history_kind());
  add(Type::numeral, numeral_kind());
  add(Type::bit_set, bit_set_kind());
  add(Type::unknown, unknown_kind());
  return kinds;
}

}  // namespace

const UndecidedKinds& undecided_kinds() {
  static const UndecidedKinds kKinds = list_kinds();
  return kKinds;
}

}  // namespace statesum
