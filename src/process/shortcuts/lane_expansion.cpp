#include "process/shortcuts/lane_expansion.h"

#include "process/states/header.h"

namespace statesum {
namespace {

// So that the lanes have room for several states, and stay in the cache.
constexpr uint64_t kMostOptionsOnLanes = 128;

}  // namespace

// A built-in gives the same options for the same
// constants, so the lanes can take them from here on.
void LaneExpansion::remember_draw(const Draw& draw) {
  const Frame frame = machine_.stack().frames.back();
  const bool is_listed = draw.kind == Draw::Kind::integers || draw.kind == Draw::Kind::items;
  if (machine_.stack().frames.size() > 1 || !is_listed) return;
  if (!is_known_draw(*frame.code, frame.pc, machine_.stack().registers.data() + frame.base)) return;
  if (draw.count > kMostOptionsOnLanes || frame.code->registers.size() > Lanes::kMostRegisters) return;
  if (machine_.runtime().weight != Value::small(1)) return;

  if (!lanes_) {
    lanes_ = std::make_unique<Lanes>(machine_, *frame.code);
    fixed_draws_.resize(frame.code->instructions.size());
  }
  if (frame.code != &lanes_->code() || !fixed_draws_[frame.pc].results.empty()) return;

  const OperandList& list = frame.code->lists[frame.instruction().c];
  const auto read = [&](Operand operand) { return machine_.stack().read(frame, operand); };

  Snapshot snapshot;
  snapshot.save(machine_);
  FixedDraw fixed;
  for (const Operand operand : list.operands) {
    if (operand >= 0) fixed.arguments.emplace_back(operand, read(operand));
  }
  for (uint64_t option = 0; option < draw.count; ++option) {
    machine_.choose(draw, option);
    fixed.results.push_back(read(frame.instruction().to));
    fixed.weights.push_back(machine_.runtime().weight);
    snapshot.restore(machine_);
  }

  const auto is_shared = [&](Value value) {
    return value.is_constant() || (value.is_on_heap() && machine_.store().is_frozen(value));
  };
  if (!std::ranges::all_of(fixed.results, is_shared)) return;
  fixed.labels.resize(fixed.results.size());
  most_options_ = std::max(most_options_, fixed.results.size());
  fixed_draws_[frame.pc] = std::move(fixed);
}

size_t LaneExpansion::expand(std::span<const std::string_view> states) {
  const size_t count = lanes_ ? load_lanes(states) : 0;
  if (count == 0) return 0;
  Lanes& lanes = *lanes_;
  const Code& code = lanes.code();

  // Each state's lane goes to its draw, and is copied there for every option.
  batched_.clear();
  lanes.run(0);
  for (Lanes::Lane state = 0; state < count; ++state) {
    const uint32_t first_pc = codec_.place_of_flat(states[state].substr(kHeaderSize))->pc;
    FixedDraw* draw = draw_of_lane(state, first_pc);
    batched_.push_back({draw, static_cast<Lanes::Lane>(lanes.size())});
    if (draw == nullptr) continue;

    const uint32_t pc = lanes.pc(state);
    lanes.fork(state, pc + 1, code.instructions[pc].to, draw->results);
  }

  lanes.run(count);
  for (size_t state = 0; state < count; ++state) {
    if (batched_[state].draw != nullptr) {
      emit_lanes(batched_[state]);
    } else {
      successors_.load(states[state]);
      stepper_.expand_loaded(states[state]);
    }
    successors_.finish_state();
  }
  return count;
}

// Gives a lane to each of the first states, while they are flat and at a fixed draw or a clock's head.
size_t LaneExpansion::load_lanes(std::span<const std::string_view> states) {
  lanes_->clear();
  size_t count = 0;
  for (; count < std::min(states.size(), Lanes::kMost / (most_options_ + 1)); ++count) {
    const std::string_view state = states[count];
    const Program::Location* place =
        state[1] == kPlain ? codec_.place_of_flat(state.substr(kHeaderSize)) : nullptr;
    if (place == nullptr || place->code != &lanes_->code() || place_of(state) == Place::clock_over) break;

    const bool is_head = place_of(state) == Place::clock_head;
    if (!is_head && (place->pc == 0 || fixed_draws_[place->pc].results.empty())) break;
    if (!codec_.decode_flat(state.substr(kHeaderSize), lanes_->registers(count))) break;
    lanes_->add(is_head ? place->pc + 1 : place->pc);
  }
  return count;
}

// As in `expand_head`, a draw that has forgotten something gets a state of its own.
LaneExpansion::FixedDraw* LaneExpansion::draw_of_lane(Lanes::Lane lane, uint32_t first_pc) {
  const uint32_t pc = lanes_->pc(lane);
  FixedDraw& draw = fixed_draws_[pc];
  if (!draw.is_called_with(lanes_->registers(lane))) return nullptr;

  const Code& code = lanes_->code();
  return pc == first_pc || std::ranges::includes(code.live[pc], code.live[first_pc]) ? &draw : nullptr;
}

[[gnu::always_inline]] inline bool LaneExpansion::emit_integers(Lanes::Lane lane, FixedDraw& from,
                                                                size_t option) {
  const FixedDraw& next = fixed_draws_[lanes_->pc(lane)];
  const Value* const registers = lanes_->registers(lane);
  if (!next.states || !next.has_arguments(registers)) return false;

  Buffer<char>& bytes = successors_.out().bytes();
  char* const start = bytes.extend(next.states->most_bytes());
  const char* const end = next.states->write(start, registers);
  bytes.truncate((end != nullptr ? end : start) - bytes.data());
  if (end == nullptr) return false;

  std::optional<LabelId>& label = from.labels[option];
  if (!label) label = successors_.labels().intern(from.weights[option], {});
  successors_.add_or_repeat(*label);
  return true;
}

[[gnu::flatten]] void LaneExpansion::emit_lanes(const Batched& state) {
  for (size_t option = 0, count = state.draw->weights.size(); option < count; ++option) {
    const Lanes::Lane lane = state.first_lane + option;
    if (!emit_integers(lane, *state.draw, option)) emit_lane(lane, state.draw->weights[option]);
  }
}

[[gnu::noinline]] void LaneExpansion::emit_lane(Lanes::Lane lane, Value weight) {
  const Code& code = lanes_->code();
  const Frame frame = {&code, lanes_->pc(lane)};
  const Value* const registers = lanes_->registers(lane);
  const Instruction& instruction = frame.instruction();
  machine_.runtime().weight = weight;

  const bool is_at_draw = fixed_draws_[frame.pc].is_called_with(registers);
  const bool is_at_tick = instruction.op == Op::next_item && registers[instruction.a] == kClock;
  if (is_at_draw || is_at_tick) {
    Buffer<char>& bytes = successors_.out().bytes();
    const size_t start = bytes.size();
    bytes.extend(kHeaderSize)[1] = kPlain;
    if (codec_.encode_flat(bytes, frame, registers, {successors_.has_counters()})) {
      const Place place = is_at_tick           ? Place::clock_head
                          : codec_.met_clock() ? Place::clock_body
                                               : Place::open;
      bytes[start] = static_cast<char>(place);

      std::optional<IntegerStates>& states = fixed_draws_[frame.pc].states;
      if (!states && codec_.slots().empty())
        states = codec_.integer_states(frame, {&bytes[start], kHeaderSize}, registers);
      return successors_.add_edge(codec_.slots(), false);
    }
    bytes.truncate(start);
  }

  machine_.stack().frames.clear();
  machine_.stack().registers.clear();
  machine_.store().drop_state();
  machine_.stack().push(code, Frame::Purpose::result).pc = frame.pc;
  for (const uint32_t reg : code.live[frame.pc]) machine_.stack().registers[reg] = registers[reg];
  stepper_.follow();
}

}  // namespace statesum
