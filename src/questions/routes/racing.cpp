#include "questions/routes/racing.h"

#include <algorithm>

#include "base/communicator.h"
#include "base/platform/fiber.h"
#include "base/platform/system.h"
#include "lattice/plain_draws.h"
#include "questions/answers/presenting.h"
#include "questions/routes/heading.h"

namespace statesum {
namespace {

// Of the machine, in seconds. A small model is left to it alone.
constexpr double kHeadStart = 0.01;
constexpr double kHeadStartIfLarge = 0.003;

// The tracer's time, for each second of the machine's. It gains by forgetting draws that the machine's states
// hold, so it has little to gain where those are small, and nothing where runs may be of any length.
double share_of_tracer(Budget::Outlook outlook, double seconds_so_far) {
  constexpr double kQuickTrace = 0.25;
  if (outlook.has_cycles) return 0;
  if (outlook.is_promising) return 0.125;
  return !outlook.is_exponential ? 1 : seconds_so_far < kQuickTrace ? 4 : 2;
}

// The machine gives no turns before its first draw, and that time earns the tracer nothing.
constexpr double kLongestTurnPaid = 0.02;

// The machine's own message for a fault is the better one, and it is given this long to find it.
constexpr double kSecondsForFault = 0.5;

// For the one attempt.
constexpr uint64_t kStepsOfAttempt = 5'000'000;
constexpr double kMostRowsOfAttempt = 2e9;

// It unwinds the machine, when the tracer has won or is sure to.
struct Overtaken {};

class Race {
 public:
  Race(const Inquiry& inquiry, const Parameters& parameters, const Query* query, Answer blank,
       const Answering& answering)
      : inquiry_(inquiry),
        budget_(inquiry.budget),
        parameters_(parameters),
        query_(query),
        blank_(std::move(blank)),
        answering_(answering) {}

  Answer run(ChosenRoute machine) {
    budget_.set_outlook({});
    if (goes_first() && attempt(UINT64_MAX) && is_fit_to_go_first()) finish_alone();
    if (has_network(machine) && attempt(kStepsOfAttempt) && draws_->is_sweep()) finish_alone();
    if (wants_picture() && attempt(kStepsOfAttempt) && draws_->has_picture()) finish_alone();
    if (answer_) return std::move(*answer_);

    try {
      return by_machine(std::move(machine));
    } catch (const Overtaken&) {
      release_free_memory();
      finish_alone();
    } catch (Failure& failure) {
      // What is too large in a single run is so for the tracer too.
      const bool is_for_states = budget_.outlook().is_large || budget_.outlook().is_exponential || draws_;
      if (is_for_states &&
          (failure.kind() == Failure::Kind::memory || failure.kind() == Failure::Kind::size)) {
        release_free_memory();
        finish_alone();
      }
      if (verdict_) throw Failure(*verdict_);
      if (query_ == nullptr && draws_ && !passages_.empty() && failure.is_time_or_memory())
        return explained(blank_);
      if (!answer_) throw;
    }
    if (answer_) return std::move(*answer_);
    if (verdict_ || limit_) throw Failure(verdict_ ? *verdict_ : *limit_);
    return by_machine(choose_route(inquiry_, parameters_, query_, inquiry_.instance(parameters_)));
  }

 private:
  bool goes_first() const {
    return !inquiry_.shortcuts().has(Shortcut::racing) ||
           (query_ != nullptr && query_->sweep != Query::Sweep::automatic);
  }
  // A plan that would take minutes is no reason to keep the machine from trying.
  bool is_fit_to_go_first() const {
    return draws_->is_sweep() || (query_ != nullptr && draws_->cost() < kMostRowsOfAttempt);
  }

  bool wants_picture() const { return query_ != nullptr && query_->wants_samples && !is_out_; }

  // The machine would need a state for every set of links.
  bool has_network(const ChosenRoute& machine) const {
    const Program& program = machine.instance->program();
    return !answer_ && (program.uses("statesum.subgraph") || program.uses("statesum.edges"));
  }

  bool goes_by_clock() const {
    const Communicator* ranks = budget_.communicator();
    return query_ != nullptr && !query_->wants_samples && budget_.checkpoint() == nullptr &&
           (ranks == nullptr || ranks->size() == 1);
  }

  Answer explained(Answer answer) const {
    const std::vector<Section> sections = sections_of(passages_);
    answer.sections.insert(answer.sections.end(), sections.begin(), sections.end());
    return answer;
  }

  // The route is let go before anything is thrown on, which frees the machine's states.
  Answer by_machine(ChosenRoute chosen) {
    const ChosenRoute machine = std::move(chosen);
    start_ = budget_.seconds_spent();
    const Scoped turns =
        budget_.taking_turns([this] { goes_by_clock() ? take_timed_turn() : take_only_turn(); });
    Answer answer = blank_;
    answering_(inquiry_, machine, answer);
    if (!draws_ && budget_.outlook().is_promising) passages_.clear();
    return explained(std::move(answer));
  }

  // Whatever stops the tracer puts it out of the race.
  template <class Work>
  void tracing(Work work) {
    try {
      work();
      return;
    } catch (const lattice::Declined& declined) {
      if (query_ == nullptr)
        passages_ = {{"Elimination", {describe("the draws cannot be traced", declined)}}};
    } catch (const Failure& failure) {
      if (failure.kind() == Failure::Kind::interrupted) throw;
      (failure.kind() == Failure::Kind::fault ? verdict_ : limit_) = failure;
    }
    drop_plans();
    is_out_ = true;
  }

  void drop_plans() {
    draws_.reset();
    instance_.reset();
    release_free_memory();
  }

  void make_plans(uint64_t most_steps) {
    Settings settings = inquiry_.settings(parameters_);
    if (query_ != nullptr && query_->wants_samples) settings.lists_cells = ListsCells::if_any;
    if (query_ != nullptr && query_->wants_cells) settings.lists_cells = ListsCells::yes;
    instance_ = std::make_shared<Instance>(inquiry_.file, settings, own_budget());
    draws_ = std::make_shared<lattice::PlainDraws>(*instance_, query_, most_steps);
  }

  void solve() {
    Inquiry own = {inquiry_.file, inquiry_.question, inquiry_.options, own_budget(), inquiry_.other_route};
    Answer answer = blank_;
    answering_(own, {instance_, {draws_, &draws_->method()}}, answer);
    answer_ = std::move(answer);
  }

  Budget& own_budget() {
    if (!own_budget_) own_budget_ = budget_.for_rival();
    return *own_budget_;
  }

  // Whether there are plans.
  bool attempt(uint64_t most_steps) {
    if (!draws_ && !is_out_) tracing([&] { make_plans(most_steps); });
    if (verdict_) throw Failure(*verdict_);
    return draws_ != nullptr;
  }

  void take_only_turn() {
    if (!budget_.outlook().has_many_states || std::exchange(has_had_turn_, true) || !attempt(kStepsOfAttempt))
      return;
    if (query_ == nullptr && !draws_->is_sweep()) {
      passages_ = draws_->method().explain(inquiry_.options.table);
    } else if (draws_->cost() < kMostRowsOfAttempt) {
      throw Overtaken{};
    }
  }

  void take_timed_turn() {
    const double now = budget_.seconds_spent();
    const double machine_seconds = now - start_ - own_seconds_;
    if (verdict_ && machine_seconds > kSecondsForFault) throw Overtaken{};
    if (is_out_ || is_waiting_ || budget_.outlook().is_near_end ||
        machine_seconds < (budget_.outlook().is_large ? kHeadStartIfLarge : kHeadStart))
      return;

    // It must not take the memory that the machine would have done with.
    const auto left = static_cast<double>(budget_.memory_left());
    const auto limit = static_cast<double>(budget_.memory_limit());
    if (left < limit / 4 && own_bytes_ > limit / 16) return withdraw();

    earned_ += share_of_tracer(budget_.outlook(), own_seconds_) *
               std::min(machine_seconds - std::exchange(paid_for_, machine_seconds), kLongestTurnPaid);
    if (earned_ <= own_seconds_) return;
    end_of_turn_ = now + earned_ - own_seconds_;
    resume();
    own_seconds_ += budget_.seconds_spent() - now;
    own_bytes_ += left - static_cast<double>(budget_.memory_left());

    if (answer_ || (draws_ && draws_->is_sweep())) throw Overtaken{};
    if (limit_ && limit_->kind() == Failure::Kind::memory) withdraw();
  }

  // It starts again if the machine runs out of memory.
  void withdraw() {
    fiber_.reset();
    drop_plans();
    limit_.reset();
    is_out_ = false;
    is_waiting_ = true;
  }

  void resume() {
    if (!fiber_) fiber_.emplace([this] { tracing([this] { work_in_turns(); }); });
    fiber_->resume();
  }

  // A sweep is left to the owner's thread, where it may start threads of its own.
  void work_in_turns() {
    const Scoped turns = own_budget().taking_turns([this] {
      if (budget_.seconds_spent() >= end_of_turn_) fiber_->pause();
    });
    make_plans(UINT64_MAX);
    if (!draws_->is_sweep()) solve();
  }

  void finish_alone() {
    own_budget().speak_up();
    end_of_turn_ = HUGE_VAL;
    if (fiber_) fiber_->resume();
    if (answer_ || is_out_) return;
    tracing([this] {
      if (!draws_) make_plans(UINT64_MAX);
      solve();
    });
    if (verdict_) throw Failure(*verdict_);
  }

  const Inquiry& inquiry_;
  Budget& budget_;
  const Parameters& parameters_;
  const Query* query_;
  const Answer blank_;
  const Answering& answering_;

  // The tracer's. Each refers to those before it.
  std::unique_ptr<Budget> own_budget_;
  std::shared_ptr<Instance> instance_;
  std::shared_ptr<lattice::PlainDraws> draws_;

  // What has come of it.
  std::optional<Answer> answer_;
  std::optional<Failure> verdict_;  // the model's fault
  std::optional<Failure> limit_;
  std::vector<Passage> passages_;
  bool is_out_ = false;
  bool is_waiting_ = false;
  bool has_had_turn_ = false;

  // In seconds.
  double start_ = 0;
  double paid_for_ = 0;  // of the machine's time
  double earned_ = 0;
  double own_seconds_ = 0;
  double end_of_turn_ = 0;
  double own_bytes_ = 0;

  std::optional<Fiber> fiber_;  // it uses all the rest, and so goes first
};

}  // namespace

Answer race(const Inquiry& inquiry, const Parameters& parameters, const Query* query, ChosenRoute machine,
            Answer blank, const Answering& answering) {
  return Race(inquiry, parameters, query, std::move(blank), answering).run(std::move(machine));
}

}  // namespace statesum
