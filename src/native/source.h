// A model that is a C++ type, as a source of states.
//
// A state is its place, the number of what it *carries*, and the model's own bytes. For most questions it
// carries the sum of the rewards so far. For moments it carries only which power of that sum its weight
// stands for: a move with reward r leads from the power 0 to the power 1 with the factor r, and so on by the
// binomial theorem. So rewards on a cycle leave the states finite. Weights must be positive, so their signs
// are carried too.
#pragma once

#include <map>
#include <unordered_map>

#include <statesum/native.h>

#include "base/collections.h"
#include "engine/source.h"
#include "process/states/header.h"
#include "process/steps/successors.h"
#include "program/model/method.h"

namespace statesum::native {

struct Carry {
  Rational total;
  int power = 0;
  int sign = 1;
  uint64_t steps_left = 0;  // only where the steps are no clock

  bool operator<(const Carry& other) const {
    return std::tie(power, sign, steps_left, total) <
           std::tie(other.power, other.sign, other.steps_left, other.total);
  }
};

class NativeSource : public Source {
 public:
  using Kind = detail::Successors::Kind;

  NativeSource(detail::ErasedModel& model, const Query& query);

  const std::string& start() const { return start_; }
  void expand(std::span<const std::string_view> states, Transitions& out) override;

  const std::vector<Quantity>& weights() const { return weights_; }  // by label

  bool counts_steps() const { return counts_steps_; }

  // Whether its steps are used up.
  bool is_over(std::string_view state) const;

  // Of an end.
  static Kind kind_of(std::string_view end) { return static_cast<Kind>(end.back()); }
  const Carry& carry_of(std::string_view state) const { return carries_[carry_id_of(state)]; }

  // For the transitions of the last batch: which of its state's moves each came from.
  const std::vector<uint32_t>& moves_taken() const { return moves_taken_; }

 private:
  using Item = detail::Successors::Item;
  using CarryId = uint32_t;

  static constexpr size_t kHeaderSize = 1 + sizeof(CarryId);

  // What a move makes of a carry.
  struct Passing {
    CarryId carry;
    LabelId label;
  };

  struct Cause {
    CarryId carry;
    Move move;
    Fraction outcome;
    bool is_end;

    bool operator==(const Cause&) const = default;
  };

  struct CauseHash {
    size_t operator()(const Cause& cause) const;
  };

  static CarryId carry_id_of(std::string_view state) { return load_word<CarryId>(state, 1); }

  void add_edges(CarryId carry, const Item& item, const char* next, Transitions& out);
  const std::vector<Passing>& passings(const Cause& cause);
  std::vector<Passing> find_passings(const Cause& cause);
  Rational weight_of(const Move& move) const;
  CarryId intern(const Carry& carry) { return interned(carry, carry_ids_, carries_); }
  LabelId intern(const Rational& weight) { return interned(weight, labels_, weights_); }

  detail::ErasedModel& model_;
  const Query& query_;
  bool has_clock_ = false;
  bool counts_steps_ = false;
  size_t state_size_;
  std::string start_;

  std::vector<Carry> carries_;
  std::map<Carry, CarryId> carry_ids_;
  std::vector<Quantity> weights_;
  std::unordered_map<Quantity, LabelId, QuantityHash> labels_;

  std::unordered_map<Cause, std::vector<Passing>, CauseHash> passings_;
  const decltype(passings_)::value_type* last_passings_ = nullptr;

  std::vector<const char*> batch_;
  detail::Successors successors_;
  std::vector<uint32_t> moves_taken_;
};

}  // namespace statesum::native
