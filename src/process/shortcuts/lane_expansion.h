// Expands flat states many at a time, on lanes. Whatever the lanes cannot finish, the machine does.
#pragma once

#include "process/steps/stepper.h"
#include "program/machine/lanes.h"

namespace statesum {

class LaneExpansion : public Expansion {
 public:
  explicit LaneExpansion(Stepper& stepper)
      : stepper_(stepper),
        machine_(stepper.machine()),
        successors_(stepper.successors()),
        codec_(successors_.codec()) {}

  size_t expand(std::span<const std::string_view> states) override;

  // It only learns the draw's options.
  bool branch(const Draw& draw) override {
    remember_draw(draw);
    return false;
  }

 private:
  struct FixedDraw {
    std::vector<std::pair<Operand, Value>> arguments;  // those that are in registers
    Values results;
    Values weights;

    std::optional<IntegerStates> states;  // those at this instruction, which may also be a clock's head
    std::vector<std::optional<LabelId>> labels;  // by option, for an edge to a state of plain integers

    bool is_called_with(const Value* registers) const { return !results.empty() && has_arguments(registers); }

    bool has_arguments(const Value* registers) const {
      for (const auto& [reg, value] : arguments) {
        if (registers[reg] != value) return false;
      }
      return true;
    }
  };

  // A state whose successors come from the lanes that begin at `first_lane`.
  struct Batched {
    FixedDraw* draw;
    Lanes::Lane first_lane;
  };

  void remember_draw(const Draw& draw);
  size_t load_lanes(std::span<const std::string_view> states);
  FixedDraw* draw_of_lane(Lanes::Lane lane, uint32_t first_pc);
  void emit_lanes(const Batched& state);
  bool emit_integers(Lanes::Lane lane, FixedDraw& from, size_t option);
  void emit_lane(Lanes::Lane lane, Value weight);

  Stepper& stepper_;
  Machine& machine_;
  Successors& successors_;
  StateCodec& codec_;

  std::unique_ptr<Lanes> lanes_;
  std::vector<FixedDraw> fixed_draws_;  // by instruction of the lanes' code
  std::vector<Batched> batched_;
  size_t most_options_ = 1;
};

}  // namespace statesum
