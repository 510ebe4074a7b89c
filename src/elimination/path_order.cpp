#include "elimination/path_order.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <unordered_set>

#include "base/collections.h"
#include "base/hash.h"

namespace statesum::elimination {
namespace {

using Numbers = std::vector<uint32_t>;

// The states of a connection grow about so much with each vertex on the frontier.
constexpr double kGrowth = 3;

// An item in more nets than this goes first, and ties none of them together.
constexpr size_t kMostNetsOfItem = 32;

// In looks at a neighbor. A state costs fifty, but rules such as those of a path leave far fewer states.
constexpr double kLooksPerState = 2;
constexpr double kMostLooks = 3e8;

double states_at(size_t width) {
  constexpr size_t kWidest = 500;
  static const auto kStates =
      mapped(all_indexes<int>(kWidest + 1), [](int each) { return std::pow(kGrowth, each); });
  return kStates[std::min(width, kWidest)];
}

class Hypergraph {
 public:
  // A net within another adds nothing to the frontier.
  Hypergraph(uint32_t items, std::vector<Net> all) : nets_of_(items) {
    std::ranges::stable_sort(all, std::greater(), &Net::size);
    for (Net& net : all) {
      const auto holds_it = [&](uint32_t other) { return std::ranges::includes(nets_[other], net); };
      const auto count_of = [&](uint32_t item) { return nets_of_[item].size(); };
      if (net.size() < 2 || std::ranges::any_of(nets_of_[std::ranges::min(net, {}, count_of)], holds_it))
        continue;
      for (const uint32_t item : net) nets_of_[item].push_back(nets_.size());
      nets_.push_back(std::move(net));
    }

    for (Numbers& nets : nets_of_) {
      if (nets.size() > kMostNetsOfItem) nets.clear();
    }
    for (Net& net : nets_) {
      std::erase_if(net, [&](uint32_t item) { return nets_of_[item].empty(); });
      Numbers& near = neighbors_.emplace_back(1, neighbors_.size());
      for (const uint32_t item : net) near.insert(near.end(), nets_of_[item].begin(), nets_of_[item].end());
      std::ranges::sort(near);
      near.erase(std::ranges::unique(near).begin(), near.end());
    }
  }

  uint32_t size() const { return nets_.size(); }

  // The net itself is among them.
  const Numbers& neighbors(uint32_t net) const { return neighbors_[net]; }

  // The items of no net come first. Of a net's own, those go first whose other nets are completed sooner.
  Numbers items_along(const Numbers& order) const {
    Numbers place(size());
    for (uint32_t index = 0; index < size(); ++index) place[order[index]] = index + 1;

    const std::vector<Numbers> places = mapped(nets_of_, [&](const Numbers& nets) {
      Numbers own = mapped(nets, [&](uint32_t net) { return place[net]; });
      std::ranges::sort(own);
      return own;
    });
    Numbers items(nets_of_.size());
    std::iota(items.begin(), items.end(), 0);
    std::ranges::stable_sort(items, {}, [&](uint32_t item) -> const Numbers& { return places[item]; });
    return items;
  }

  double cost_of(const Numbers& items) const {
    Numbers left = mapped(nets_, [](const Net& net) { return static_cast<uint32_t>(net.size()); });
    size_t width = 0;
    double states = 0;
    for (const uint32_t item : items) {
      for (const uint32_t net : nets_of_[item]) {
        if (left[net] == nets_[net].size()) ++width;
        if (--left[net] == 0) --width;
      }
      states += states_at(width);
    }
    return states;
  }

 private:
  std::vector<Net> nets_;
  std::vector<Numbers> nets_of_;  // by item
  std::vector<Numbers> neighbors_;
};

class Beam {
 public:
  Beam(const Hypergraph& graph, size_t width, Budget& budget)
      : graph_(graph), width_(width), budget_(budget) {}

  // An order of the nets.
  Numbers run() {
    std::vector<Prefix> prefixes = {{.status = std::vector(graph_.size(), Status::untouched)}};
    for (uint32_t step = 0; step < graph_.size(); ++step) {
      budget_.poll();
      prefixes = best_extensions(prefixes);
    }

    Numbers order;
    for (uint32_t last = prefixes[0].last; order.size() < graph_.size(); last = steps_[last].first)
      order.push_back(steps_[last].second);
    std::ranges::reverse(order);
    return order;
  }

  double looks() const { return looks_; }

 private:
  enum class Status : uint8_t { untouched, open, complete };

  struct Prefix {
    std::vector<Status> status;  // by net
    Numbers frontier;            // the oldest first
    double cost = 0;
    uint64_t hash = 0;  // of the complete nets
    uint32_t last = 0;  // of `steps_`
  };

  struct Extension {
    size_t width;
    double cost;
    uint32_t prefix;
    uint32_t net;
  };

  // The nets on the frontier and next to it, or all that are left if it is empty.
  void add_extensions(const Prefix& prefix, uint32_t index, std::vector<Extension>& extensions) {
    ++stamp_;
    const auto consider = [&](uint32_t net) {
      if (prefix.status[net] == Status::complete || std::exchange(seen_[net], stamp_) == stamp_) return;
      const Numbers& near = graph_.neighbors(net);
      const auto is_untouched = [&](uint32_t other) { return prefix.status[other] == Status::untouched; };
      const size_t width = prefix.frontier.size() + std::ranges::count_if(near, is_untouched) - 1;
      extensions.push_back({width, prefix.cost + states_at(width), index, net});
      looks_ += static_cast<double>(near.size()) + kLooksPerExtension;
    };

    std::ranges::for_each(prefix.frontier, consider);
    for (const uint32_t net : prefix.frontier) std::ranges::for_each(graph_.neighbors(net), consider);
    for (uint32_t net = 0; prefix.frontier.empty() && net < graph_.size(); ++net) consider(net);
  }

  std::vector<Prefix> best_extensions(const std::vector<Prefix>& prefixes) {
    std::vector<Extension> extensions;
    for (uint32_t index = 0; index < prefixes.size(); ++index)
      add_extensions(prefixes[index], index, extensions);
    std::ranges::stable_sort(extensions, {},
                             [](const Extension& each) { return std::pair(each.width, each.cost); });

    std::vector<Prefix> best;
    std::unordered_set<uint64_t> hashes;
    for (const Extension& extension : extensions) {
      if (best.size() == width_) break;
      const uint64_t hash = prefixes[extension.prefix].hash ^ mix(extension.net, 1);
      if (!hashes.insert(hash).second) continue;
      Prefix& prefix = best.emplace_back(prefixes[extension.prefix]);
      prefix.hash = hash;
      prefix.cost = extension.cost;
      complete(prefix, extension.net);
    }
    return best;
  }

  void complete(Prefix& prefix, uint32_t net) {
    for (const uint32_t other : graph_.neighbors(net)) {
      if (prefix.status[other] != Status::untouched) continue;
      prefix.status[other] = Status::open;
      prefix.frontier.push_back(other);
    }
    prefix.status[net] = Status::complete;
    std::erase(prefix.frontier, net);
    steps_.emplace_back(std::exchange(prefix.last, steps_.size()), net);
    looks_ += graph_.size() / kBytesPerLook;
  }

  static constexpr double kLooksPerExtension = 50;
  static constexpr double kBytesPerLook = 16;

  const Hypergraph& graph_;
  size_t width_;
  Budget& budget_;

  std::vector<std::pair<uint32_t, uint32_t>> steps_;  // the one before, and the net
  Numbers seen_ = Numbers(graph_.size());
  uint32_t stamp_ = 0;
  double looks_ = 0;
};

}  // namespace

std::vector<uint32_t> path_order(uint32_t items, std::vector<Net> nets, Budget& budget) {
  const Hypergraph graph(items, std::move(nets));
  Numbers best(items);
  std::iota(best.begin(), best.end(), 0);
  double least = graph.cost_of(best);

  constexpr size_t kWidening = 4;
  double looks = 0;
  for (size_t width = 1; graph.size() > 0 && kWidening * looks < std::min(kLooksPerState * least, kMostLooks);
       width *= kWidening) {
    Beam beam(graph, width, budget);
    Numbers order = graph.items_along(beam.run());
    looks += beam.looks();
    if (const double cost = graph.cost_of(order); cost < least)
      std::tie(best, least) = std::pair(std::move(order), cost);
  }
  return best;
}

}  // namespace statesum::elimination
