#include "process/sums/staged_sums.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/collections.h"
#include "base/failure.h"
#include "chain/paths/long_run.h"
#include "chain/paths/paths.h"
#include "engine/clock/clock.h"
#include "engine/source.h"
#include "numbers/gmp_word.h"
#include "process/sums/cyclic_clock.h"
#include "sequence/clock_sequence.h"
#include "sequence/far_terms.h"

namespace statesum {
namespace {

constexpr size_t kMostPhases = 64;

// The weight at each of a stage's sinks.
using AtSinks = std::vector<Quantity>;

class Flowing {
 public:
  Flowing(const StagedGraph& staged, std::span<const StageNode> outputs, const Arithmetic& arithmetic,
          Budget& budget)
      : staged_(staged),
        outputs_(outputs),
        arithmetic_(arithmetic),
        budget_(budget),
        sinks_(staged.stages.size()) {
    // A stage's sinks are the nodes that the next is entered from, in that order, and then its outputs.
    for (size_t stage = 1; stage < sinks_.size(); ++stage) {
      for (const Stage::Entry& entry : staged.stages[stage]->entries) sinks_[stage - 1].push_back(entry.from);
    }
    for (const StageNode& output : outputs) {
      places_.push_back(sinks_[output.stage].size());
      sinks_[output.stage].push_back(output.node);
    }
  }

  StageSums run() {
    if (std::ranges::none_of(staged_.stages, &Stage::is_endless)) return {finish({})};

    StageSums flow;
    std::vector<AtSinks> results;
    std::vector<std::vector<AtSinks>> by_phase;
    for (size_t stage = 0; stage < sinks_.size(); ++stage) {
      for (std::vector<AtSinks>& phase : by_phase) phase.push_back(through(stage, phase.back()));
      const AtSinks entering = stage == 0 ? AtSinks{staged_.start} : results.back();
      if (!staged_.stages[stage]->is_endless()) {
        results.push_back(through(stage, entering));
        continue;
      }

      if (flow.oscillates)
        throw fault("a loop of infinite length follows one that oscillates, so there is no one limit");
      const std::vector<AtSinks> limits = in_the_long_run(stage, entering, flow.oscillates);
      for (size_t phase = 1; phase < limits.size(); ++phase)
        by_phase.emplace_back(results).push_back(limits[phase]);
      results.push_back(limits[0]);
    }

    flow.at_outputs = pick_outputs(results);
    for (const std::vector<AtSinks>& phase : by_phase) flow.phases.push_back(pick_outputs(phase));
    return flow;
  }

 private:
  std::vector<Quantity> pick_outputs(const std::vector<AtSinks>& results) const {
    const auto output = [&](size_t index) -> const Quantity& {
      return results[outputs_[index].stage][places_[index]];
    };
    std::vector<Quantity> picked;
    for (size_t index = 0; staged_.sums.empty() && index < outputs_.size(); ++index)
      picked.push_back(output(index));

    for (const std::vector<StagedGraph::Term>& terms : staged_.sums) {
      Quantity& sum = picked.emplace_back();
      for (const StagedGraph::Term& term : terms) {
        budget_.poll();
        sum += term.factor.is_one() ? output(term.output) : output(term.output) * term.factor;
      }
    }
    return picked;
  }

  // Goes through the stages that have no results yet.
  std::vector<Quantity> finish(std::vector<AtSinks> results) const {
    const AtSinks start = {staged_.start};
    while (results.size() < sinks_.size()) {
      const size_t index = results.size();
      const AtSinks& entering = index == 0 ? start : results.back();
      if (!staged_.stages[index]->is_clock()) {
        results.push_back(through(index, entering));
        continue;
      }

      std::optional<std::vector<Quantity>> sums;
      results.push_back(with_clock(index, entering, [&](const ClockProblem& problem) {
        sums = extrapolate(problem, results);
        return sums ? AtSinks() : through_clock(index, problem);
      }));
      if (sums) return *sums;
    }
    return pick_outputs(results);
  }

  // The sums obey a recurrence in the passes of a clock. Theirs is often far simpler than the clock's own:
  // the chance of each head after a million trials may have a million digits, where the mean of the trials
  // has three.
  std::optional<std::vector<Quantity>> extrapolate(const ClockProblem& problem,
                                                   const std::vector<AtSinks>& before) const {
    const bool applies = arithmetic_.is_exact() && !staged_.sums.empty() && staged_.clock_solver == nullptr;
    if (!applies || !sequence::has_far_end(problem, arithmetic_)) return std::nullopt;

    sequence::ClockSequence clock(problem, budget_);
    const Integer fewest = gmp_word(std::ranges::min(problem.inflows, {}, &TimedInflow::passes).passes);
    const size_t order = clock.order_bound() + 1;

    std::vector<sequence::SequenceTerms> terms(staged_.sums.size());
    for (size_t passes = 0; passes < 2 * order; ++passes) {
      std::vector<AtSinks> results = before;
      results.push_back(clock.outputs(passes - fewest, arithmetic_));
      const std::vector<Quantity> sums = finish(std::move(results));
      if (!std::ranges::all_of(sums, &Quantity::is_exact)) return std::nullopt;
      for (size_t sum = 0; sum < sums.size(); ++sum) terms[sum].push_back(sums[sum]);
    }

    return mapped(terms, [&](const sequence::SequenceTerms& each) {
      return sequence::extrapolate(each, order, fewest, budget_);
    });
  }

  std::vector<Inflow> inflows(const Stage& stage, const AtSinks& entering) const {
    std::vector<Inflow> inflows;
    inflows.reserve(stage.entries.size());
    for (size_t i = 0; i < stage.entries.size(); ++i) {
      if (!entering[i].is_zero()) inflows.push_back({stage.entries[i].to, entering[i]});
    }
    return inflows;
  }

  AtSinks through(size_t index, const AtSinks& entering) const {
    const Stage& stage = *staged_.stages[index];
    if (!stage.is_clock()) {
      return sum_paths({stage.graph, staged_.weights, inflows(stage, entering), sinks_[index]}, arithmetic_,
                       budget_);
    }

    return with_clock(index, entering,
                      [&](const ClockProblem& problem) { return through_clock(index, problem); });
  }

  AtSinks with_clock(size_t index, const AtSinks& entering,
                     const std::function<AtSinks(const ClockProblem&)>& solve) const {
    const Stage& stage = *staged_.stages[index];
    std::vector<TimedInflow> timed;
    for (size_t i = 0; i < stage.entries.size(); ++i) {
      if (!entering[i].is_zero())
        timed.push_back({stage.entries[i].to, stage.entries[i].passes, entering[i]});
    }

    const ClockProblem problem = {stage.graph, stage.is_head, staged_.weights,
                                  timed,       sinks_[index], stage.positions};
    if (!stage.has_cycles) return solve(problem);

    auto passes = solved_passes_.find(index);
    if (passes == solved_passes_.end())
      passes = solved_passes_.emplace(index, solve_passes(problem, arithmetic_, budget_)).first;
    return solve({passes->second.graph, stage.is_head, passes->second.weights, timed, sinks_[index]});
  }

  AtSinks through_clock(size_t index, const ClockProblem& problem) const {
    if (staged_.clock_solver != nullptr && staged_.clock_solver->stage == index)
      return staged_.clock_solver->solve(problem);
    if (sequence::has_far_end(problem, arithmetic_))
      return sequence::ClockSequence(problem, budget_).outputs(0, arithmetic_);

    const std::vector<size_t> pools = pools_after(index);
    ClockProblem pooled = problem;
    pooled.pools = pools;
    return run_clock(pooled, arithmetic_, budget_);
  }

  // Heads have one future if they go on by the same one edge, as where the code after the loop reads little
  // of what the loop has changed. The first of them takes the weight of all.
  std::vector<size_t> pools_after(size_t index) const {
    if (index + 1 == staged_.stages.size() || staged_.stages[index + 1]->is_clock()) return {};
    const Stage& next = *staged_.stages[index + 1];

    std::vector<size_t> pools = all_indexes<size_t>(sinks_[index].size());
    std::unordered_map<uint64_t, size_t> first_by_edge;
    for (size_t entry = 0; entry < next.entries.size(); ++entry) {
      const std::span<const Edge> edges = next.graph.edges_from(next.entries[entry].to);
      if (edges.size() != 1 || !staged_.stages[index]->is_head[next.entries[entry].from]) continue;
      const uint64_t edge = uint64_t{edges[0].target} << 32 | edges[0].label;
      pools[entry] = first_by_edge.try_emplace(edge, entry).first->second;
    }
    return pools;
  }

  // The average, then the phases.
  std::vector<AtSinks> in_the_long_run(size_t index, const AtSinks& entering, bool& oscillates) const {
    const Stage& stage = *staged_.stages[index];
    const std::vector<NodeId> heads = marked_nodes(stage.is_head);
    std::vector<NodeId> exits = sinks_[index];
    std::erase_if(exits, [&](NodeId node) { return stage.is_head[node]; });

    LongRun limit = long_run(
        {{stage.graph, staged_.weights, inflows(stage, entering), exits}, heads, staged_.has_chances_only},
        arithmetic_, budget_);
    oscillates = limit.oscillates;
    if (limit.phases.size() > kMostPhases) limit.phases.clear();
    limit.phases.insert(limit.phases.begin(), limit.at_heads);

    std::vector<AtSinks> results;
    for (const std::vector<Quantity>& at_heads : limit.phases) {
      AtSinks& result = results.emplace_back();
      size_t next_exit = 0;
      for (const NodeId node : sinks_[index]) {
        result.push_back(stage.is_head[node] ? at_heads[std::ranges::lower_bound(heads, node) - heads.begin()]
                                             : limit.at_sinks[next_exit++]);
      }
    }
    return results;
  }

  const StagedGraph& staged_;
  std::span<const StageNode> outputs_;
  const Arithmetic& arithmetic_;
  Budget& budget_;
  std::vector<std::vector<NodeId>> sinks_;
  mutable std::map<size_t, SolvedPasses> solved_passes_;  // by stage
  std::vector<size_t> places_;                            // of each output among its stage's sinks
};

}  // namespace

StageSums sum_through_stages(const StagedGraph& staged, std::span<const StageNode> outputs,
                             const Arithmetic& arithmetic, Budget& budget) {
  return Flowing(staged, outputs, arithmetic, budget).run();
}

}  // namespace statesum
