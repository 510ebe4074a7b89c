#include "lattice/method.h"

#include "lattice/explain.h"
#include "lattice/faults.h"
#include "lattice/orientation.h"
#include "lattice/tracer.h"

namespace statesum::lattice {
namespace {

// A frontier with fewer bits than this is swept sooner than the model is traced again.
constexpr double kBitsWorthTurning = 14;

// No frontier of more cells than this is worth a try.
constexpr int64_t kWidestTurned = 200;

class Sweeping : public Method {
 public:
  Sweeping(Instance& instance, const Query* query)
      : instance_(instance),
        only_explains_(query == nullptr),
        query_(query == nullptr ? Query{.statistic = Query::Statistic::distribution} : *query),
        session_(instance.program()) {}

  const Board& board() const { return session_.trace.board; }
  const sweep::Problem& problem() const { return summation_->plans()[0].problem(); }
  const std::optional<Declined>& declined() const { return declined_; }

  // The tracer also tries combinations that no run has, so a failure there proves nothing about the model.
  void prepare(Approach approach) {
    std::optional<Failure> fault;
    try {
      Tracer(session_, approach, {query_, instance_.gives_value()}).trace(instance_.machine().stack());
      if (only_explains_) ask_for_successes();
      fault = find_fault(session_.trace);
      if (!fault) summation_.emplace(session_.trace, query_);
    } catch (const Declined& declined) {
      declined_ = declined;
    } catch (const WrongGuess&) {
      declined_ = {"the model changes a value that was built before it was called"};
    } catch (const Failure& failure) {
      if (failure.kind() != Failure::Kind::fault && failure.kind() != Failure::Kind::size) throw;
      declined_ = {failure.message()};
    }
    if (fault) throw Failure(*fault);
  }

  Totals solve(const Arithmetic& arithmetic) override {
    try {
      return summation_->solve(arithmetic);
    } catch (Failure& failure) {
      if (failure.kind() != Failure::Kind::interrupted) failure.at(session_.trace.board_span);
      throw;
    }
  }

  std::vector<Passage> explain(bool with_table) override {
    std::vector<Passage> passages;
    if (with_table) passages = tabulate_lines(session_.trace, summation_->plans()[0]);
    passages.insert(passages.begin(), describe_sweep(session_.trace, *summation_));
    return passages;
  }

 private:
  // An explanation is of the sweep that counts the successes, or else the kept runs.
  void ask_for_successes() {
    Trace& trace = session_.trace;
    query_.statistic = Query::Statistic::successes;
    if (!trace.terms.is_boolean(trace.outcome)) trace.outcome = kTrue;
    trace.faults.clear();
  }

  Instance& instance_;
  bool only_explains_;
  Query query_;
  Session session_;
  std::optional<Summation> summation_;
  std::optional<Declined> declined_;
};

std::unique_ptr<Sweeping> attempt(Instance& instance, const Query* query, Approach approach) {
  auto sweeping = std::make_unique<Sweeping>(instance, query);
  sweeping->prepare(approach);
  return sweeping;
}

bool is_worth_turning(const Sweeping& sweeping) {
  const Board& board = sweeping.board();
  if (board.geometry.area() == 0 || board.extra_lines > 0 || board.lines() > kWidestTurned) return false;
  if (sweeping.declined()) return true;
  return frontier_bits(sweeping.problem()) > kBitsWorthTurning && looks_narrower_turned(sweeping.problem());
}

}  // namespace

bool may_apply(Instance& instance, const Query* query) {
  if (query != nullptr && query->goal != Query::Goal::none) return false;
  const Program& program = instance.program();
  return program.uses("statesum.grid") || program.uses("statesum.tiling") || program.uses("statesum.edges");
}

std::unique_ptr<Method> make_method(Instance& instance, const Query* query) {
  instance.start();
  instance.store().freeze();

  std::unique_ptr<Sweeping> best =
      attempt(instance, query, {.may_shorten = query == nullptr || !query->wants_cells});
  if (best->declined() && best->board().extra_lines > 0) best = attempt(instance, query, {});

  if (is_worth_turning(*best)) {
    std::unique_ptr<Sweeping> turned = attempt(instance, query, {.is_turned = true});
    const bool is_better = !turned->declined() && (best->declined() || frontier_bits(turned->problem()) <
                                                                           frontier_bits(best->problem()));
    if (is_better) best = std::move(turned);
  }
  if (best->declined()) throw Declined(*best->declined());
  return best;
}

}  // namespace statesum::lattice
