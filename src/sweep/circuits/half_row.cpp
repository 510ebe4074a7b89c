#include "sweep/circuits/half_row.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <stdexcept>

#include "base/collections.h"

namespace statesum::sweep {
namespace {

// Moving a row of a tile in or out costs about as much as this many additions.
constexpr double kCostOfTransfer = 1.5;

void pad(std::vector<uint32_t>& states, uint32_t lanes) {
  while (states.size() % lanes != 0) states.push_back(kPadding);
}

// Takes a part off the front of the key. It is copied behind its image, where its words are aligned.
void append_image(const StateMap& map, std::string_view& key, std::vector<uint64_t>& words) {
  const size_t start = words.size();
  words.resize(start + map.words_after + map.words_before);
  uint64_t* part = words.data() + start + map.words_after;
  std::memcpy(part, key.data(), map.words_before * sizeof(uint64_t));
  key.remove_prefix(map.words_before * sizeof(uint64_t));

  if (!map.apply(part, words.data() + start)) throw std::logic_error("a state has no reflection");
  words.resize(start + map.words_after);
}

// Small whole numbers, which are the usual weights, need no bounds.
double at_least(const Quantity& weight) {
  constexpr uint64_t kBitsOfDouble = 53;
  if (weight.is_exact() && is_whole(weight.exact()) && bit_length(weight.exact()) <= kBitsOfDouble)
    return weight.exact().get_d();
  return weight.bounds().high_double();
}

}  // namespace

std::vector<Layout::Group> reflect_groups(std::vector<Layout::Group> groups, const StateMap& reflection,
                                          const StateTable& left, StateTable& right) {
  std::vector<uint32_t*> parts;
  for (Layout::Group& group : groups) {
    for (uint32_t& part : group) parts.push_back(&part);
  }
  std::ranges::sort(parts, {}, [](const uint32_t* part) { return *part; });

  std::vector<uint64_t> image;
  for (uint32_t* part : parts) {
    std::string_view key = left.key(*part);
    image.clear();
    append_image(reflection, key, image);
    *part = right.intern(as_key(image));
  }
  return groups;
}

HalfRowCompiler::HalfRowCompiler(const Layout& before, PartTables parts, Joint start, ThreadPool& threads,
                                 Budget& budget)
    : before_(before),
      parts_(parts),
      threads_(threads),
      budget_(budget),
      next_moving_(before.resting),
      layer_(budget) {
  std::map<Layout::Link, std::vector<uint32_t>> states_by_link;
  for (const std::vector<Layout::Link>& links : before.links) {
    std::vector<uint32_t>& inputs = inputs_.emplace_back();
    for (const Layout::Link& link : links) {
      budget.poll();
      std::vector<uint32_t>& states = states_by_link[link];
      if (states.empty()) {
        for (const uint32_t part : before.moving[link.group])
          states.push_back(
              layer_.intern(start.join(parts.side->key(part), parts.crossing->key(link.crossing))));
        pad(states, before.lanes);
      }
      inputs.insert(inputs.end(), states.begin(), states.end());
    }
  }

  double all_inputs = 0;
  for (const std::vector<uint32_t>& inputs : inputs_)
    all_inputs += inputs.size() - std::ranges::count(inputs, kPadding);
  circuits_per_state_ = all_inputs / std::max(layer_.size(), 1U);
}

void HalfRowCompiler::add_cell(const Step& side, const Step& crossing, std::span<const Table> tables,
                               Weightings& effects) {
  matrices_.emplace_back(advance(layer_, side_by_side(side, crossing), tables, effects, budget_));
}

// Reflecting twice gives a state back, so no two have one image, and they keep their numbers.
void HalfRowCompiler::reflect(const Reflection& reflection, StateTable& left_parts) {
  StateTable images(budget_);
  images.expect(layer_.size());
  std::vector<uint64_t> image;
  for (uint32_t state = 0; state < layer_.size(); ++state) {
    budget_.poll();
    std::string_view key = layer_.key(state);
    image.clear();
    for (const int part : {kRight, kCrossing}) append_image(reflection[part], key, image);
    if (images.intern(as_key(image)) != state) throw std::logic_error("two states have one reflection");
  }
  layer_ = std::move(images);

  next_moving_ = reflect_groups(before_.resting, reflection[kLeft], left_parts, *parts_.side);
  parts_.side = &left_parts;
}

std::vector<HalfRowCompiler::Parts> HalfRowCompiler::split_states(Joint& joint) {
  std::vector<Parts> states(layer_.size());
  for (uint32_t state = 0; state < layer_.size(); ++state) {
    budget_.poll();
    const Joint::Parts parts = joint.part(layer_.key(state));
    states[state] = {parts_.side->intern(parts.own), parts_.crossing->intern(parts.crossing), parts.fixed_by};
  }
  return states;
}

std::vector<HalfRowCompiler::Partners> HalfRowCompiler::find_partners(const Builders& builders,
                                                                      std::span<const Parts> states) const {
  std::vector<Partners> partners(parts_.side->size());
  for (uint32_t group = 0; group < builders.size(); ++group) {
    budget_.poll();
    const std::vector<uint32_t>& reached = builders[group]->reached();
    std::vector<std::pair<uint32_t, uint32_t>> by_crossing(reached.size());
    for (uint32_t index = 0; index < reached.size(); ++index)
      by_crossing[index] = {states[reached[index]].crossing, index};
    std::ranges::sort(by_crossing);

    for (const auto& [crossing, index] : by_crossing) {
      Partners& each = partners[states[reached[index]].side];
      each.links.push_back({group, crossing});
      each.outputs.push_back(index);
      each.fixed_by = states[reached[index]].fixed_by;
    }
  }
  return partners;
}

// Groups are numbered by their least part, so that equal sets of states get equal layouts.
Layout HalfRowCompiler::group_outputs(std::span<const Partners> partners) const {
  Layout after{.moving = next_moving_, .lanes = before_.lanes};
  std::map<std::pair<uint64_t, std::vector<Layout::Link>>, uint32_t> groups;
  for (uint32_t part = 0; part < partners.size(); ++part) {
    const std::vector<Layout::Link>& links = partners[part].links;
    if (links.empty()) continue;

    const auto [entry, is_new] = groups.try_emplace({partners[part].fixed_by, links}, after.resting.size());
    if (is_new) {
      after.resting.emplace_back();
      after.links.push_back(links);
    }
    after.resting[entry->second].push_back(part);
  }
  return after;
}

// Gives each circuit's outputs, and notes where their tiles go.
std::vector<std::vector<uint32_t>> HalfRowCompiler::place_outputs(const Layout& after,
                                                                  std::span<const Partners> partners,
                                                                  HalfRow& half_row) const {
  std::vector<std::vector<uint32_t>> outputs(half_row.tasks.size());
  uint64_t group_start = 0;
  for (size_t group = 0; group < after.resting.size(); ++group) {
    const uint64_t strips = after.blocks_of(after.resting[group]);
    const uint64_t stride = after.tiles_per_strip(group);

    uint64_t link_start = group_start;
    for (size_t index = 0; index < after.links[group].size(); ++index) {
      budget_.poll();
      const Layout::Link& link = after.links[group][index];
      for (const uint32_t part : after.resting[group])
        outputs[link.group].push_back(partners[part].outputs[index]);
      pad(outputs[link.group], after.lanes);
      for (uint64_t strip = 0; strip < strips; ++strip) {
        half_row.tasks[link.group].places.push_back(link_start + strip * stride);
      }
      link_start += after.blocks_of(after.moving[link.group]);
    }
    group_start += strips * stride;
  }
  return outputs;
}

// Each resting group has a circuit of its own, so they can be built side by side.
void HalfRowCompiler::for_each_group(const std::function<void(size_t)>& work) const {
  constexpr double kWorkWorthThreads = 2000;
  if (budget_.threads() > 1 && work_per_cell() > kWorkWorthThreads) {
    threads_.for_each(inputs_.size(), work);
  } else {
    for (size_t group = 0; group < inputs_.size(); ++group) work(group);
  }
}

Layout HalfRowCompiler::finish(HalfRow& half_row, Joint end, const Weightings& effects) {
  Builders builders(inputs_.size());
  for_each_group([&](size_t group) {
    builders[group] = std::make_unique<CircuitBuilder>(inputs_[group], matrices_, budget_);
  });

  const std::vector<Partners> partners = find_partners(builders, split_states(end));
  half_row.has_fixed_part = end.has_met_fixed_part();
  Layout after = group_outputs(partners);
  half_row.tasks.resize(builders.size());
  const std::vector<std::vector<uint32_t>> outputs = place_outputs(after, partners, half_row);

  for (size_t group = 0; group < builders.size(); ++group) {
    half_row.scalar_operations +=
        static_cast<double>(builders[group]->entries_followed()) * before_.resting[group].size();
  }
  const std::vector<double> weights =
      mapped(effects, [](const Weighting& effect) { return at_least(effect.weight); });
  for_each_group([&](size_t group) {
    half_row.tasks[group].circuit =
        std::move(*builders[group]).finish(outputs[group], before_.lanes, weights);
    builders[group].reset();
  });

  for (size_t group = 0; group < half_row.tasks.size(); ++group) {
    HalfRow::Task& task = half_row.tasks[group];
    task.strips = before_.blocks_of(before_.resting[group]);

    const Circuit& circuit = task.circuit;
    const double transfers = circuit.inputs.size() + circuit.outputs.size();
    half_row.vector_operations += task.strips * (circuit.size() + kCostOfTransfer * transfers);
    half_row.gain = std::max(half_row.gain, circuit.gain);
  }
  return after;
}

}  // namespace statesum::sweep
