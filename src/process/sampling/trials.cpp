#include "process/sampling/trials.h"

#include "base/collections.h"
#include "process/sampling/random_runs.h"
#include "program/model/outcomes.h"

namespace statesum {
namespace {

using End = RandomRuns::Run::End;
using Real = Trials::Real;

// The same frozen outcome, in another store.
Value carried(Store& to, const Store& from, Value value) {
  if (value.is(Type::string)) return to.string(from.text(value));
  if (value.is_finite() && !value.is_word() && !value.is(Type::rough))
    return to.number(from.to_quantity(value));
  if (!value.is_object()) return value;

  const Values items = mapped(from.items(value), [&](Value item) { return carried(to, from, item); });
  return to.constant(value.type(), items, from.object(value).tag);
}

void add_powers(std::span<Real> sums, Real factor, Real number) {
  for (Real& sum : sums) sum += std::exchange(factor, factor * number);
}

class Tallier {
 public:
  Tallier(const Query& query, Store& store) : query_(query), store_(store) {}

  Trials run(RandomRuns runs, uint64_t seed, Allowance allowance) {
    Budget& budget = store_.budget();
    const double start = budget.seconds_spent();
    const double total = allowance.trials == UINT64_MAX ? 0 : static_cast<double>(allowance.trials);
    const Program& program = runs.instance().program();
    trials_.may_be_weighted = program.uses("statesum.weigh") || program.uses("statesum.tiling");
    do {
      budget.progress("trials", static_cast<double>(trials_.count), total);
      add(runs.run(Dice(seed, trials_.count)), runs.instance());
    } while (trials_.count < allowance.trials && runs.steps_taken() < allowance.steps &&
             budget.seconds_spent() - start < allowance.seconds);
    return std::move(trials_);
  }

 private:
  void add(const RandomRuns::Run& run, Instance& instance) {
    Trials::Group& group = trials_.groups[trials_.count++ % trials_.groups.size()];
    if (run.end == End::dropped) return;

    if (run.end == End::cut_off) {
      group.has_cut_off = true;
      return trials_.cut_off.add(run.weight);
    }

    const Value outcome = outcome_of(instance);
    if (query_.statistic == Query::Statistic::moments) {
      add_moments(instance, outcome, run.weight, group);
    } else {
      const Value own = carried(store_, instance.store(), outcome);
      trials_.outcomes.try_emplace(store_.key(own).bits(), own).first->second.runs.add(run.weight);
    }
    trials_.ended.add(run.weight);
    ++group.ended;
  }

  Value outcome_of(Instance& instance) const {
    if (!instance.gives_value()) return Value::boolean(true);

    const Machine& machine = instance.machine();
    try {
      const Value outcome = freeze_outcome(instance.store(), machine.result());
      check_outcome(instance.store(), query_, outcome, machine.result_span());
      return outcome;
    } catch (Failure& failure) {
      failure.at(machine.result_span());
      throw;
    }
  }

  void add_moments(Instance& instance, Value outcome, Real weight, Trials::Group& group) {
    const Values parts = outcome_parts(instance.store(), outcome);
    if (trials_.ended.count == 0) {
      trials_.is_tuple = has_parts(outcome);
      for (const Value part : parts) trials_.parts.push_back({approximately(instance.store(), part)});
    }
    if (has_parts(outcome) != trials_.is_tuple || parts.size() != trials_.parts.size()) {
      throw fault("`" + query_.question + "` needs outcomes of one shape, but those of two runs differ",
                  instance.machine().result_span());
    }

    group.sums.resize(parts.size());
    for (size_t index = 0; index < parts.size(); ++index) {
      Trials::Moments& moments = trials_.parts[index];
      const Real offset = approximately(instance.store(), parts[index]) - moments.origin;
      add_powers(moments.by_weight, weight, offset);
      add_powers(moments.by_squared_weight, weight * weight, offset);
      group.sums[index] += offset;
    }
  }

  const Query& query_;
  Store& store_;
  Trials trials_;
};

}  // namespace

Trials run_trials(const std::function<std::unique_ptr<Instance>()>& make_instance, const Query& query,
                  uint64_t seed, Allowance allowance, Store& store) {
  return Tallier(query, store).run(RandomRuns(make_instance()), seed, allowance);
}

}  // namespace statesum
