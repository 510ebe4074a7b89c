// The quickest of the codec's twins, for a state that is one frame of plain integers. It writes the same
// bytes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "process/states/varints.h"
#include "program/operations/runtime.h"

namespace statesum {

// A live register. A small integer from `lowest` to `highest` in it is written as it is, without further
// checks.
struct LiveRegister {
  uint32_t reg;
  int64_t lowest;
  int64_t highest;
};

// For the states at one place in the code. `example` has the registers of one that needs no slots. Whatever
// else than a plain integer it holds may recur. A clock must, since the header says that it runs.
class IntegerStates {
 public:
  IntegerStates(std::span<const char> header, uint32_t site, std::span<const LiveRegister> live,
                const Value* example) {
    for (const LiveRegister& each : live) {
      const int64_t lowest = std::max(each.lowest, -Value::kLargestSmall);
      const int64_t highest = std::min(each.highest, Value::kLargestSmall);
      const bool is_empty = lowest > highest || example[each.reg] == kClock;
      fields_.push_back({each.reg, is_empty ? 0 : Value::small(lowest).bits(),
                         is_empty ? 0 : static_cast<uint64_t>(highest - lowest) + 1, example[each.reg]});
    }

    char* end = std::ranges::copy(header, prefix_.data()).out;
    *end++ = 1;  // frame
    prefix_size_ = write_varint(end, site) - prefix_.data();
  }

  size_t most_bytes() const { return prefix_.size() + fields_.size() * kLongestVarint; }

  // Gives the end of what it wrote, or null if a register holds something else.
  [[gnu::always_inline]] char* write(char* out, const Value* registers) const {
    std::memcpy(out, prefix_.data(), prefix_.size());
    out += prefix_size_;

    for (const Field& field : std::span(fields_)) {
      const Value value = registers[field.reg];
      if (!field.takes(value) && value != field.example) return nullptr;
      out = write_varint(out, zigzag(value));
    }
    return out;
  }

 private:
  struct Field {
    uint32_t reg;
    uint64_t lowest_bits;
    uint64_t count;  // below 2^63
    Value example;

    // A value that is no small integer is odd, and the rotation makes that the top bit.
    bool takes(Value value) const { return std::rotr(value.bits() - lowest_bits, 1) < count; }
  };

  std::array<char, 16> prefix_{};
  size_t prefix_size_ = 0;
  std::vector<Field> fields_;
};

}  // namespace statesum
