// Sums the paths to a single sink of a graph without cycles, backwards. Each node reads its successors and is
// written once, which takes half the time of pushing weight forwards.
#pragma once

#include <algorithm>
#include <optional>

#include "chain/paths/path_problem.h"
#include "chain/paths/stored.h"

namespace statesum::chain {

// States are numbered breadth first, so going from the last node to the first finds most successors done.
// The others are searched in depth.
template <class Context>
class Pulling {
 public:
  Pulling(const Context& context, const PathProblem& problem, Budget& budget)
      : context_(context), problem_(problem), graph_(problem.graph), budget_(budget) {
    for (const Quantity& weight : problem.weights) weights_.push_back(context.from(weight));
    std::fill_n(marks_.extend(graph_.size()), graph_.size(), Mark::unseen);
    values_.extend(graph_.size());
  }

  // Gives nothing if the graph has a cycle.
  std::optional<Quantity> run() {
    for (NodeId node = graph_.size(); node-- > 0;) {
      if (marks_[node] == Mark::unseen && !search_from(node)) return std::nullopt;
    }

    std::optional<Number> sum;
    for (const Inflow& inflow : problem_.inflows) {
      budget_.poll();
      if (marks_[inflow.node] != Mark::leads_to_sink) continue;
      if (!sum) sum = Number();
      context_.add(*sum, context_.multiply(context_.from(inflow.weight), values_[inflow.node].get()));
    }
    return sum ? context_.to_quantity(*sum) : Quantity(0);
  }

 private:
  using Number = typename Context::Number;

  static constexpr size_t kNodesPerPoll = 4096;

  // A residue of 0 proves nothing, so the mark says whether there is a path.
  enum class Mark : uint8_t { unseen, on_path, leads_nowhere, leads_to_sink };

  struct Visit {
    NodeId node;
    uint32_t next_edge;
  };

  // False on meeting a cycle.
  bool search_from(NodeId start) {
    for (Visit visit = {start, 0};;) {
      const std::span<const Edge> edges = graph_.edges_from(visit.node);
      while (visit.next_edge < edges.size() && marks_[edges[visit.next_edge].target] > Mark::on_path)
        ++visit.next_edge;

      if (visit.next_edge < edges.size()) {
        const NodeId target = edges[visit.next_edge].target;
        marks_[visit.node] = Mark::on_path;
        if (marks_[target] == Mark::on_path) return false;
        path_.push_back(std::exchange(visit, {target, 0}));
        continue;
      }

      finish(visit.node, edges);
      if (path_.empty()) return true;
      visit = path_.back();
      path_.truncate(path_.size() - 1);
    }
  }

  // Edges of one weight share a product.
  void finish(NodeId node, std::span<const Edge> edges) {
    if (++finished_ % kNodesPerPoll == 0)
      budget_.progress("summing paths", static_cast<double>(finished_), graph_.size());

    const bool is_sink = node == problem_.sinks[0];
    Mark mark = is_sink ? Mark::leads_to_sink : Mark::leads_nowhere;
    Number total = is_sink ? context_.from(1) : Number();

    for (auto edge = edges.begin(); edge != edges.end();) {
      const LabelId label = edge->label;
      Number sum{};
      for (; edge != edges.end() && edge->label == label; ++edge) {
        mark = std::max(mark, marks_[edge->target]);
        context_.add(sum, values_[edge->target].get());
      }
      context_.add(total, context_.multiply(sum, weights_[label]));
    }
    values_[node].set(total);
    marks_[node] = mark;
  }

  Context context_;
  const PathProblem& problem_;
  const Graph& graph_;
  Budget& budget_;

  std::vector<Number> weights_;  // by label
  Buffer<Mark> marks_;
  Buffer<Stored<Number>> values_;
  Buffer<Visit> path_;
  uint64_t finished_ = 0;
};

}  // namespace statesum::chain
