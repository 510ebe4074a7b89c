#include "program/undecided/unknown.h"
#include "program/operations/runtime.h"

namespace statesum {

namespace {

class Unknowns : public Undecided {
 public:
  bool settle(Runtime& runtime, Value value, Need /*need*/) const override {
    throw UnknownUsed(runtime.store.cause_of(value), value);
  }
};

}  // namespace

const Undecided& unknown_kind() {
  static const Unknowns kKind;
  return kKind;
}

}  // namespace statesum
