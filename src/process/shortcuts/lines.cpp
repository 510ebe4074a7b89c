// The machine gives the edges of a stretch's first two states and of its last. The states between follow
// from two facts. The lanes show that each of them runs on alike. And all else that shapes an edge, the ends
// of a window's block and the threshold of a counter, changes at most once along a block.
#include "process/shortcuts/lines.h"

#include "engine/expander.h"
#include "process/states/header.h"

namespace statesum {
namespace {

constexpr size_t kMostMoves = 4096;

// Whether the instruction is a draw whose options are the same, whatever `moving` holds.
bool is_fixed_draw(const Code& code, uint32_t pc, const Value* registers, Operand moving) {
  return is_known_draw(code, pc, registers) &&
         std::ranges::count(code.lists[code.instructions[pc].c].operands, moving) == 0;
}

// Where the lane of a stretch's first state has stopped.
class FirstLane {
 public:
  FirstLane(Lanes& lanes, Operand reg)
      : pc_(lanes.pc(0)),
        live_(lanes.code().live[pc_]),
        registers_(lanes.registers(0), lanes.registers(1)),
        moving_(is_fixed_draw(lanes.code(), pc_, lanes.registers(0), reg) ? reg : kNoOperand) {}

  // The same values have the same future. At a draw, the run stops, so the integer may have moved along.
  bool is_like(uint32_t pc, const Value* registers, int64_t distance) const {
    return pc == pc_ && std::ranges::all_of(live_, [&](uint32_t reg) {
             const Value first = registers_[reg];
             if (static_cast<Operand>(reg) != moving_) return registers[reg] == first;
             return first.is_small() && registers[reg].is_small() &&
                    registers[reg].as_small() - first.as_small() == distance;
           });
  }

 private:
  uint32_t pc_;
  std::span<const uint32_t> live_;
  Values registers_;
  Operand moving_;
};

}  // namespace

Lines::Point Lines::locate(std::string_view state) {
  Line line;
  int64_t at = 0;
  if (!split(state, line, at)) line = {.before = std::string(state)};

  const auto [entry, is_new] = ids_.try_emplace({line.before, line.after}, lines_.size());
  if (is_new) lines_.push_back(std::move(line));
  return {entry->second, at};
}

// False unless the state is flat, and at a window or at a draw that may lead to one.
bool Lines::split(std::string_view state, Line& line, int64_t& at) {
  if (place_of(state) != Place::open) return false;
  const std::string_view body = body_of(state);
  const Program::Location* place = codec_.place_of_flat(body);
  if (place == nullptr || place->code->registers.size() > Lanes::kMostRegisters) return false;

  const Code& code = *place->code;
  line.place = {&code, place->pc};
  line.window = statesum::window_of(state);
  line.reg = line.window ? score_of_window(code, place->pc) : code.result_uses[place->pc].score;
  line.registers.resize(code.registers.size());
  if (line.reg == kNoOperand || !codec_.decode_flat(body, line.registers.data())) return false;

  const std::string_view integer = codec_.bytes_of_register(body, line.reg);
  if (integer.empty() || !line.registers[line.reg].is_small()) return false;
  at = line.registers[line.reg].as_small();
  const size_t offset = integer.data() - state.data();
  line.before = state.substr(0, offset);
  line.after = state.substr(offset + integer.size());
  return true;
}

std::string Lines::state_at(Point point) const {
  const Line& line = lines_[point.line];
  if (line.reg == kNoOperand) return line.before;

  std::array<char, kLongestVarint> integer{};
  char* const end = write_varint(integer.data(), zigzag(Value::small(point.at)));
  return line.before + std::string(integer.data(), end) + line.after;
}

std::vector<Lines::Move> Lines::moves_from(Point point) {
  const std::string state = state_at(point);
  transitions_.clear();
  if (goes_on(state)) source_.expand(std::array{std::string_view(state)}, transitions_);
  effort_ += 1 + transitions_.size();
  if (transitions_.size() > kMostMoves) throw TooManyMoves{};

  std::vector<Move> moves;
  moves.reserve(transitions_.size());
  for (size_t i = 0; i < transitions_.size(); ++i)
    moves.push_back({locate(transitions_.successor(i)), 0, transitions_.label(i)});
  return moves;
}

Lines::Stretch Lines::stretch_from(Point first, int64_t most) {
  Stretch stretch = {.moves = moves_from(first)};
  if (most == 1 || !find_steps(first, stretch.moves)) return stretch;

  const Line& line = lines_[first.line];
  int64_t longest = within_blocks(stretch.moves, most);
  if (line.window) {
    longest = running_alike(first, longest);
  } else {
    const auto is_to_window = [&](const Move& move) { return window_of(move.to.line).has_value(); };
    if (!is_fixed_draw(*line.place.code, line.place.pc, line.registers.data(), line.reg) ||
        !std::ranges::all_of(stretch.moves, is_to_window)) {
      return stretch;
    }
  }

  // Most stretches have the whole length, or all but its last state.
  for (int tries = 0; stretch.length < longest; ++tries) {
    const int64_t length = tries < 2 ? longest : (stretch.length + longest + 1) / 2;
    if (has_moves(first, length - 1, stretch.moves)) {
      stretch.length = length;
    } else {
      longest = length - 1;
    }
  }
  return stretch;
}

// False if the next state's edges are not these, shifted.
bool Lines::find_steps(Point first, std::vector<Move>& moves) {
  const std::vector<Move> next = moves_from({first.line, first.at + 1});
  const auto is_shifted = [](const Move& a, const Move& b) {
    return a.to.line == b.to.line && a.label == b.label && (b.to.at == a.to.at || b.to.at == a.to.at + 1);
  };
  if (!std::ranges::equal(moves, next, is_shifted)) return false;

  for (size_t i = 0; i < moves.size(); ++i) moves[i].step = next[i].to.at - moves[i].to.at;
  return true;
}

bool Lines::has_moves(Point first, int64_t distance, const std::vector<Move>& moves) {
  return std::ranges::equal(
      moves, moves_from({first.line, first.at + distance}), [&](const Move& a, const Move& b) {
        return a.to.line == b.to.line && a.label == b.label && a.to.at + a.step * distance == b.to.at;
      });
}

// The most states for which each window that is led to stays in its block.
int64_t Lines::within_blocks(const std::vector<Move>& moves, int64_t most) const {
  for (const Move& move : moves) {
    const std::optional<Window>& window = window_of(move.to.line);
    if (window && move.step == 1) most = std::min(most, window->block - (move.to.at & (window->block - 1)));
  }
  return most;
}

// How many of the windows from `first` on do the same with their own integer.
int64_t Lines::running_alike(Point first, int64_t most) {
  const Line& line = lines_[first.line];
  if (!lanes_ || &lanes_->code() != line.place.code)
    lanes_ = std::make_unique<Lanes>(machine_, *line.place.code);
  Lanes& lanes = *lanes_;

  std::optional<FirstLane> leader;
  for (int64_t done = 0; done < most;) {
    machine_.store().budget().poll();
    const auto count = std::min<int64_t>({most - done, 16 + done, Lanes::kMost});
    lanes.clear();
    for (int64_t i = 0; i < count; ++i) {
      Value* const registers = lanes.registers(lanes.add(line.place.pc));
      for (const uint32_t reg : lanes.code().live[line.place.pc]) registers[reg] = line.registers[reg];
      registers[line.reg] = Value::small(first.at + done + i);
    }
    lanes.run(0);

    if (!leader) leader.emplace(lanes, line.reg);
    for (Lanes::Lane lane = 0; lane < count; ++lane, ++done) {
      if (!leader->is_like(lanes.pc(lane), lanes.registers(lane), done)) return std::max<int64_t>(done, 1);
    }
  }
  return most;
}

}  // namespace statesum
