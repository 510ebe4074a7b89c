#include "process/games/turn_explorer.h"

#include <map>

#include "base/collections.h"
#include "engine/components.h"
#include "process/games/luggage.h"
#include "process/games/rules.h"
#include "process/states/snapshot.h"
#include "program/bytecode/instructions.h"
#include "program/cards/cards.h"

namespace statesum {
namespace {

// The first byte of a key.
constexpr char kInner = 0;
constexpr char kExit = 1;

struct AtExit {};
struct Unfit {};

// Merges nodes from the exits up. The rolls of several dice, for one, then share their last steps.
class TurnBuilder {
 public:
  TurnBuilder(Store& store, size_t exits) : store_(store) {
    for (size_t exit = 0; exit < exits; ++exit) finish_node(Owner::chance);
  }

  using Moves = std::map<NodeId, Value>;  // the weight of each target

  NodeId node_for(Owner owner, const Moves& moves) {
    if (moves.size() == 1) return moves.begin()->first;
    std::vector<uint64_t> key = {static_cast<uint64_t>(owner)};
    for (const auto& [target, weight] : moves)
      key.insert(key.end(), {target, owner == Owner::chance ? weight.bits() : 0});
    const auto [entry, is_new] = nodes_.try_emplace(std::move(key), turn_.graph.size());
    if (is_new) add_node(owner, moves);
    return entry->second;
  }

  Turn finish(NodeId first) && {
    add_node(Owner::chance, {{first, kOne}});
    return std::move(turn_);
  }

 private:
  void add_node(Owner owner, const Moves& moves) {
    for (const auto& [target, weight] : moves) {
      const auto [label, is_new] = labels_.try_emplace(weight.bits(), turn_.weights.size());
      if (is_new) turn_.weights.push_back(store_.to_quantity(weight));
      turn_.graph.add_edge(target, label->second);
    }
    finish_node(owner);
  }

  void finish_node(Owner owner) {
    turn_.graph.finish_node();
    turn_.owners.push_back(owner);
  }

  Store& store_;
  Turn turn_;
  std::map<std::vector<uint64_t>, NodeId> nodes_;
  std::map<uint64_t, LabelId> labels_;
};

class TurnExplorer : private Watcher {
 public:
  TurnExplorer(Machine& machine, StateCodec& codec)
      : machine_(machine), store_(machine.store()), codec_(codec), states_(store_.budget()) {}

  ExploredTurn run(std::string_view state, uint64_t most_states) && {
    const Scoped watching = machine_.watching(this);
    states_.intern(kInner + std::string(state));
    try {
      while (graph_.size() < states_.size() && result_.states < most_states)
        expand(std::string(states_.key(graph_.size())));
      if (graph_.size() == states_.size()) result_.turn = build();
    } catch (const Unfit&) {
      return std::move(result_);
    } catch (const Failure& failure) {
      if (failure.kind() != Failure::Kind::fault) throw;
    }
    return std::move(result_);
  }

 private:
  void before(const Frame& frame, uint32_t pc) override {
    if (frame.code->is_prelude) return;
    Stack& stack = machine_.stack();
    const Instruction& instruction = frame.code->instructions[pc];
    bool is_exit = instruction.op == Op::return_value && stack.frames.size() == 1;
    for (const uint32_t reg : registers_read(*frame.code, instruction)) {
      const std::optional<size_t> bag = Luggage::bag_of(stack.registers[frame.base + reg]);
      if (bag) result_.bags_read.insert(*bag);
      is_exit |= bag.has_value();
    }
    if (!is_exit) return;
    stack.frames.back().pc = pc;
    throw AtExit{};
  }

  // Nothing at an exit.
  std::optional<Stop> run_on() {
    try {
      while (true) {
        const Stop stop = machine_.run();
        if (stop == Stop::draw || stop == Stop::pause) return stop;
        if (stop != Stop::loop && stop != Stop::call) throw Unfit{};
      }
    } catch (const AtExit&) {
      return std::nullopt;
    }
  }

  void expand(const std::string& key) {
    store_.budget().poll();
    Owner owner = Owner::chance;
    if (key[0] == kInner) {
      ++result_.states;
      codec_.decode(std::string_view(key).substr(1));
      if (const std::optional<Stop> stop = run_on(); stop == Stop::draw) {
        owner = branch();
      } else {
        add_edge(stop);
      }
    }
    graph_.finish_node();
    owners_.push_back(owner);
  }

  Owner branch() {
    constexpr uint64_t kMostOptionsInTurn = 4096;
    const Draw draw = machine_.runtime().pending.draw;
    const bool decides = draw.kind == Draw::Kind::decision;
    if (draw.kind == Draw::Kind::indifference || draw.count > kMostOptionsInTurn ||
        (decides && (draw.sight.is_bound() || holds_pool(store_))))
      throw Unfit{};

    snapshot_.save(machine_);
    for (uint64_t option = 0; option < draw.count; ++option) {
      snapshot_.restore(machine_);
      machine_.choose(draw, option);
      add_edge(run_on());
    }
    return decides ? owner_for(draw.player) : Owner::chance;
  }

  void add_edge(std::optional<Stop> stop) {
    Buffer<char> key;
    key.push_back(stop ? kInner : kExit);
    codec_.encode(key, {.with_counters = false});
    graph_.add_edge(states_.intern({key.data(), key.size()}), weights_.size());
    weights_.push_back(machine_.runtime().weight);
  }

  std::optional<Turn> build() {
    const Components order(graph_, store_.budget());
    if (has_cycles(graph_, order)) return std::nullopt;

    std::vector<NodeId> merged(graph_.size());
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if (states_.key(node)[0] != kExit) continue;
      merged[node] = result_.exits.size();
      result_.exits.emplace_back(states_.key(node).substr(1));
    }

    TurnBuilder builder(store_, result_.exits.size());
    for (uint32_t left = order.size(); left-- > 0;) {
      const NodeId node = order.nodes(left)[0];
      TurnBuilder::Moves moves;
      for (const Edge& edge : graph_.edges_from(node)) {
        const auto [entry, is_new] = moves.try_emplace(merged[edge.target], weights_[edge.label]);
        if (!is_new) entry->second = sum_of(store_, entry->second, weights_[edge.label]);
      }
      if (!moves.empty()) merged[node] = builder.node_for(owners_[node], moves);
    }
    return std::move(builder).finish(merged[0]);
  }

  Machine& machine_;
  Store& store_;
  StateCodec& codec_;
  StateTable states_;
  Graph graph_;
  std::vector<Owner> owners_;
  Values weights_;  // each edge has a label of its own
  Snapshot snapshot_;
  ExploredTurn result_;
};

}  // namespace

ExploredTurn explore_turn(Machine& machine, StateCodec& codec, std::string_view state, uint64_t most_states) {
  return TurnExplorer(machine, codec).run(state, most_states);
}

}  // namespace statesum
