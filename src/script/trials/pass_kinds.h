// The rules for stand-ins within a trial; see values/stand_in.h.
#pragma once

#include <memory>
#include "script/trials/context.h"
#include "script/values/stand_in.h"

namespace statesum::script {

// The trial that a machine is in.
class CurrentPass {
 public:
  virtual ~CurrentPass() = default;

  virtual Trial& trial() = 0;
  // Whether it is the one that is being solved, and not one that makes a sample for it.
  virtual bool is_last() = 0;

  // Whether what is added to that column, or else appended to it, is to be kept.
  virtual bool counts(uint32_t column) = 0;
  virtual bool keeps_items(uint32_t column) = 0;

  // The list of what the sample has from the trial with that index. Throws unless it is this trial's own.
  virtual Value items_at(const Sample& sample, Value index) = 0;
};

// It must outlive the overseer's machine.
std::vector<std::unique_ptr<StandIn>> install_pass_kinds(Overseer& overseer, Context& context,
                                                         CurrentPass& pass);

// A Type::index holds what has been added to the loop's variable.
constexpr int64_t kIndexBias = int64_t{1} << 40;
inline Value index_with_offset(int64_t offset) {
  return Value::of(Type::index, kIndexBias + offset);
}
inline int64_t offset_of(Value index) {
  return static_cast<int64_t>(index.payload()) - kIndexBias;
}

// A Type::increment holds its column, or None for a number that has been worked out from shares; then the
// amount; then the key, for an entry of bins.
inline Value amount_of(const Store& store, Value tally) {
  return tally.is(Type::increment) ? store.items(tally)[1] : kZero;
}

// A Type::sink holds the list or None, how many items it has been given, and the same up to 2.
enum SinkPlace : size_t { kSinkItems, kSinkCount, kSinkFewCount };

// A Type::bins holds key, amount, key, amount... Its `extra` is a key that it has just been found to lack.

}  // namespace statesum::script
