#include "process/games/best_play.h"

#include "base/text.h"
#include "chain/decisions/decisions.h"

namespace statesum {

bool BestPlay::prepare() {
  beliefs_.reset();
  try {
    payoffs_ = payoffs_of(exploration_, *stages_of(exploration_)[0], exploration_.source().labels());
  } catch (const WrongGuess& guess) {
    exploration_.withdraw(guess);
    return false;
  }

  survey_ = take_survey(exploration_);
  if (survey_.sights.empty()) return true;

  beliefs_ = game_of_beliefs(problem(), survey_.sights, exploration_.store().budget());
  if (!beliefs_) {
    throw fault("`sees=` needs a bound on the number of decisions, and these can go on for ever",
                exploration_.instance().program().span_of(*exploration_.source().decisions().hidden))
        .help("end the game after some number of rounds");
  }
  if (is_blur_harmless()) return true;
  exploration_.instance().guesses().blurs_sights = false;
  exploration_.restart();
  return false;
}

// To know the state is the most that any sight could give. But the form in which a state keeps a list must
// not give anything away either.
bool BestPlay::is_blur_harmless() const {
  if (!survey_.has_blurred) return true;
  for (NodeId node = beliefs_->start; node < beliefs_->graph.size(); ++node) {
    std::map<uint32_t, uint64_t> shapes;  // by decision
    for (const Edge& edge : beliefs_->graph.edges_from(node)) {
      if (beliefs_->owners[edge.target] == Owner::chance) continue;
      const Survey::Seat seat = survey_.seats[beliefs_->example_of(edge.target)];
      if (shapes.try_emplace(seat.decision, seat.shape).first->second != seat.shape) return false;
    }
  }
  return !beliefs_->has_doubt;
}

DecisionProblem BestPlay::problem() const {
  const DecisionProblem open = payoffs_.problem(stages_of(exploration_)[0]->graph, survey_.owners, query_);
  if (!beliefs_) return open;
  return {beliefs_->graph, beliefs_->owners, beliefs_->weights, beliefs_->rewards, open.ends,
          beliefs_->start, open.maximize,    open.endless,      open.keeps_values};
}

std::optional<Totals> BestPlay::solve(const Arithmetic& arithmetic) {
  is_prepared_ = is_prepared_ || prepare();
  if (!is_prepared_) return std::nullopt;

  expect_fit(payoffs_, arithmetic);
  strategy_ = best_strategy(problem(), arithmetic, exploration_.store().budget());
  if (strategy_.is_deadlocked) {
    throw fault(
        "the players can hold the game up for ever, and no mean can be given that holds whoever gives in",
        first_place())
        .help(
            "end the game when both pass or a position repeats; or ask for `prob`, which scores an endless "
            "run as a failure");
  }
  if (!strategy_.value) {
    throw fault("whatever the player does, some runs never end, so there is no mean")
        .help("`prob` scores such runs as failures");
  }
  return totals_of_game(*strategy_.value);
}

std::vector<std::string> BestPlay::notes() const {
  std::vector<std::string> notes;
  if (beliefs_) {
    notes.emplace_back(
        "where `decide` has `sees=`, the player sees only that and the options, and remembers them");
  } else {
    const bool has_two = std::ranges::count(survey_.owners, Owner::player) > 0 &&
                         std::ranges::count(survey_.owners, Owner::opponent) > 0;
    const std::vector<std::string> names =
        variables_used(exploration_.store(), {survey_, problem(), strategy_, nullptr});
    notes.push_back(fmt::format("{} every draw made so far{}{}",
                                has_two ? "both players see" : "the player sees",
                                names.empty() ? "" : "; the best picks use ", joined(names, ", ")));
  }
  if (query_.wants_values && !std::ranges::all_of(payoffs_.rewards, &Quantity::is_zero))
    notes.emplace_back("an option's value leaves out what the totals that are only added to hold already");
  return notes;
}

std::vector<PickTable> BestPlay::policy() const {
  if (!is_prepared_) return {};
  return policy_of(exploration_.store(), {survey_, problem(), strategy_, beliefs_ ? &*beliefs_ : nullptr});
}

}  // namespace statesum
