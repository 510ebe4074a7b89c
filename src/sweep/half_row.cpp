#include "sweep/half_row.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <map>

namespace statesum::sweep {
namespace {

// Moving a row of a tile in or out costs about as much as this many additions.
constexpr double kCostOfTransfer = 1.5;

void pad(std::vector<uint32_t>& states) {
  while (states.size() % kLanes != 0) states.push_back(kPadding);
}

}  // namespace

HalfRowCompiler::HalfRowCompiler(const Layout& before, PartTables parts, Budget& budget)
    : before_(before), parts_(parts), budget_(budget), layer_(budget) {
  for (const std::vector<Layout::Link>& links : before.links) {
    std::vector<uint32_t>& inputs = inputs_.emplace_back();
    for (const Layout::Link& link : links) {
      budget.poll();
      for (const uint32_t part : before.moving[link.group]) {
        inputs.push_back(layer_.intern(key_of(part, link.crossing)));
      }
      pad(inputs);
    }
  }
  input_count_ = layer_.size();
}

std::string HalfRowCompiler::key_of(uint32_t side, uint32_t crossing) const {
  return std::string(parts_.side.key(side)).append(parts_.crossing.key(crossing));
}

void HalfRowCompiler::add_cell(const Step& side, const Step& crossing, std::span<const Table> tables,
                               Effects& effects) {
  matrices_.push_back(advance(layer_, side_by_side(side, crossing), tables, effects, budget_));
  side_bytes_ = side.words_after * sizeof(uint64_t);
}

std::vector<HalfRowCompiler::Parts> HalfRowCompiler::split_states() {
  std::vector<Parts> states(layer_.size());
  for (uint32_t state = 0; state < layer_.size(); ++state) {
    const std::string_view key = layer_.key(state);
    states[state] = {parts_.side.intern(key.substr(0, side_bytes_)),
                     parts_.crossing.intern(key.substr(side_bytes_))};
  }
  return states;
}

// Groups are numbered by their least part, so that equal sets of states get equal layouts.
Layout HalfRowCompiler::group_outputs(const std::vector<CircuitBuilder>& builders,
                                      std::span<const Parts> states) const {
  std::vector<std::vector<Layout::Link>> partners(parts_.side.size());
  for (uint32_t group = 0; group < builders.size(); ++group) {
    for (const uint32_t state : builders[group].reached()) {
      partners[states[state].side].push_back({group, states[state].crossing});
    }
  }

  Layout after{.moving = before_.resting};
  std::map<std::vector<Layout::Link>, uint32_t> groups;
  for (uint32_t part = 0; part < partners.size(); ++part) {
    if (partners[part].empty()) continue;
    std::ranges::sort(partners[part]);
    const auto [entry, is_new] = groups.try_emplace(partners[part], after.resting.size());
    if (is_new) {
      after.resting.emplace_back();
      after.links.push_back(partners[part]);
    }
    after.resting[entry->second].push_back(part);
  }
  return after;
}

// Gives each circuit's outputs, and notes where their tiles go.
std::vector<std::vector<uint32_t>> HalfRowCompiler::place_outputs(const Layout& after,
                                                                  HalfRow& half_row) const {
  std::vector<std::vector<uint32_t>> outputs(half_row.tasks.size());
  uint64_t group_start = 0;
  for (size_t group = 0; group < after.resting.size(); ++group) {
    const uint64_t strips = blocks_of(after.resting[group]);
    const uint64_t stride = after.tiles_per_strip(group);

    uint64_t link_start = group_start;
    for (const Layout::Link& link : after.links[group]) {
      budget_.poll();
      for (const uint32_t part : after.resting[group]) {
        outputs[link.group].push_back(*layer_.find(key_of(part, link.crossing)));
      }
      pad(outputs[link.group]);
      for (uint64_t strip = 0; strip < strips; ++strip) {
        half_row.tasks[link.group].places.push_back(link_start + strip * stride);
      }
      link_start += blocks_of(after.moving[link.group]);
    }
    group_start += strips * stride;
  }
  return outputs;
}

// Each resting group has a circuit of its own, so they can be built side by side.
void HalfRowCompiler::for_each_group(const std::function<void(size_t)>& work) const {
  constexpr double kWorkWorthThreads = 2000;
  if (budget_.threads() > 1 && work_per_cell() > kWorkWorthThreads) {
    tbb::task_arena(budget_.threads()).execute([&] { tbb::parallel_for(size_t{0}, inputs_.size(), work); });
  } else {
    for (size_t group = 0; group < inputs_.size(); ++group) work(group);
  }
}

Layout HalfRowCompiler::finish(HalfRow& half_row) {
  std::vector<CircuitBuilder> builders;
  builders.reserve(inputs_.size());
  for (const std::vector<uint32_t>& inputs : inputs_) builders.emplace_back(inputs, input_count_);
  for_each_group([&](size_t group) {
    for (const Matrix& matrix : matrices_) {
      budget_.poll();
      builders[group].apply(matrix);
    }
  });

  Layout after = group_outputs(builders, split_states());
  half_row.tasks.resize(builders.size());
  const std::vector<std::vector<uint32_t>> outputs = place_outputs(after, half_row);

  for (size_t group = 0; group < builders.size(); ++group) {
    half_row.scalar_operations +=
        static_cast<double>(builders[group].entries_followed()) * before_.resting[group].size();
  }
  for_each_group([&](size_t group) {
    half_row.tasks[group].circuit = std::move(builders[group]).finish(outputs[group]);
  });

  for (size_t group = 0; group < half_row.tasks.size(); ++group) {
    HalfRow::Task& task = half_row.tasks[group];
    task.strips = blocks_of(before_.resting[group]);

    const Circuit& circuit = task.circuit;
    const double transfers = circuit.inputs.size() + circuit.outputs.size();
    half_row.vector_operations += task.strips * (circuit.operations.size() + kCostOfTransfer * transfers);
  }
  return after;
}

}  // namespace statesum::sweep
