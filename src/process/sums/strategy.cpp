#include "process/sums/strategy.h"

#include "base/collections.h"
#include "base/text.h"
#include "chain/decisions/decisions.h"
#include "process/explore/variables.h"
#include "process/states/header.h"
#include "process/sums/counters.h"
#include "process/sums/summing.h"
#include "program/model/outcomes.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

std::vector<bool> deciding_nodes(const Graph& graph, const Labels& labels) {
  std::vector<bool> decides(graph.size());
  for (NodeId node = 0; node < graph.size(); ++node) {
    decides[node] = !graph.edges_from(node).empty() && labels[graph.edges_from(node)[0].label].is_option;
  }
  return decides;
}

std::vector<EndValue> end_values(Exploration& exploration, const Stage& stage) {
  const Store& store = exploration.store();
  return mapped(stage.ends, [&](const Stage::End& end) {
    const Value outcome = outcome_of_end(end.state);
    if (has_parts(outcome))
      throw fault("a player needs one number to maximize or minimize, not a tuple",
                  exploration.place_of_outcome(outcome));
    return EndValue{end.node, store.to_quantity(linear_form(store, outcome).constant)};
  });
}

// The states in which the player picks, in the order in which best play meets them.
std::vector<NodeId> decisions_on_the_way(const Graph& graph, const std::vector<bool>& decides,
                                         const std::vector<uint32_t>& picks) {
  std::vector<NodeId> queue = {0};
  std::vector<bool> is_seen(graph.size());
  is_seen[0] = true;
  for (size_t i = 0; i < queue.size(); ++i) {
    std::span<const Edge> edges = graph.edges_from(queue[i]);
    if (decides[queue[i]])
      edges = picks[queue[i]] == Strategy::kNoPick ? edges.first(0) : edges.subspan(picks[queue[i]], 1);
    for (const Edge& edge : edges) {
      if (!is_seen[edge.target]) queue.push_back(edge.target);
      is_seen[edge.target] = true;
    }
  }
  std::erase_if(queue, [&](NodeId node) { return !decides[node] || picks[node] == Strategy::kNoPick; });
  return queue;
}

// Lays rows of named values out as a table, without the columns that never change.
std::vector<std::vector<std::string>> tabulate(
    const std::vector<std::vector<std::pair<std::string, std::string>>>& rows) {
  std::vector<std::string> names;
  std::map<std::string, std::set<std::string>> values;
  for (const auto& row : rows) {
    for (const auto& [name, value] : row) {
      if (!values.contains(name)) names.push_back(name);
      values[name].insert(value);
    }
  }
  std::erase_if(names, [&](const std::string& name) {
    return name == "pick" || (rows.size() > 1 && values[name].size() == 1);
  });
  names.emplace_back("pick");

  std::vector<std::vector<std::string>> table = {names};
  for (const auto& row : rows) {
    std::vector<std::string>& line = table.emplace_back();
    for (const std::string& name : names) {
      const auto cell =
          std::find_if(row.rbegin(), row.rend(), [&](const auto& entry) { return entry.first == name; });
      line.push_back(cell == row.rend() ? "" : cell->second);
    }
  }
  return table;
}

}  // namespace

void check_decisions(Exploration& exploration, const Query& query) {
  if (exploration.source().decisions().empty()) return;

  const Span place = exploration.instance().program().span_of(*exploration.source().decisions().begin());
  if (query.question != "prob" && query.question != "mean") {
    throw fault(fmt::format("a model that decides answers `prob` and `mean`, not `{}`", query.question),
                place);
  }
  if (query.goal == Query::Goal::none) {
    throw fault("the player has a decision to make, and no goal", place).help("add --maximize or --minimize");
  }

  const Runtime& runtime = exploration.instance().machine().runtime();
  const char* other = runtime.seen.has_required   ? "require"
                      : runtime.seen.has_weighed  ? "weigh"
                      : runtime.seen.has_shuffled ? "shuffle"
                                                  : nullptr;
  if (other != nullptr) {
    throw fault(fmt::format("`decide` cannot be used together with `{}`", other), place)
        .help(runtime.seen.has_shuffled
                  ? "the player would see the whole order; draw each card with choice or choices as it is "
                    "turned"
                  : "the player could then steer which runs count; return a low score for such runs instead");
  }
}

std::optional<BestPlay> play_best(Exploration& exploration, const Query& query,
                                  const Arithmetic& arithmetic) {
  Store& store = exploration.store();
  const Labels& labels = exploration.source().labels();
  const std::vector<const Stage*> stages = stages_of(exploration);
  const Stage& stage = *stages[0];
  const std::vector<EndValue> ends = end_values(exploration, stage);

  // The player needs each edge's reward now, so every counter must be worth the same however the run goes on.
  const CounterFlow counters(store, labels, stages);
  if (const std::optional<CounterId> uneven = counters.find_uneven_counter()) {
    exploration.withdraw(counter_is_read(*uneven));
    return std::nullopt;
  }
  std::vector<Quantity> rewards;
  rewards.reserve(labels.size());
  for (LabelId label = 0; label < labels.size(); ++label)
    rewards.push_back(store.to_quantity(counters.reward(label)));

  expect_rational(exploration, query, arithmetic);
  const bool is_chance = query.statistic == Query::Statistic::successes;
  Strategy strategy = best_strategy(
      {stage.graph, deciding_nodes(stage.graph, labels), labels.weights(), rewards, ends, 0,
       query.goal == Query::Goal::maximize,
       is_chance ? DecisionProblem::Endless::scores_zero : DecisionProblem::Endless::follows_rewards},
      arithmetic, store.budget());
  if (!strategy.value) {
    throw fault("whatever the player does, some runs never end, so there is no mean")
        .help("`prob` scores such runs as failures");
  }
  return BestPlay{{.kept = 1, .successes = *strategy.value, .parts = {{*strategy.value, 0}}},
                  std::move(strategy.picks)};
}

std::string what_the_player_sees(Exploration& exploration) {
  constexpr size_t kSampled = 1000;
  const Graph& graph = stages_of(exploration)[0]->graph;
  const std::vector<bool> decides = deciding_nodes(graph, exploration.source().labels());

  std::set<std::string> names;
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (!decides[node] || (node > kSampled && node % (graph.size() / kSampled) != 0)) continue;
    exploration.source().load(exploration.explorer().table().key(node));
    for (const Variable& variable : variables_of_state(exploration.instance().machine()))
      names.insert(variable.name);
  }
  return "the player sees every draw made so far" +
         (names.empty() ? "" : "; the picks can depend on " + joined({names.begin(), names.end()}, ", "));
}

std::vector<Passage> describe_policy(Exploration& exploration, const std::vector<uint32_t>& picks) {
  Machine& machine = exploration.instance().machine();
  const Store& store = exploration.store();
  const Graph& graph = stages_of(exploration)[0]->graph;

  std::map<Site, std::vector<std::vector<std::pair<std::string, std::string>>>> rows_by_site;
  for (const NodeId node :
       decisions_on_the_way(graph, deciding_nodes(graph, exploration.source().labels()), picks)) {
    store.budget().poll();
    exploration.source().load(exploration.explorer().table().key(node));
    while (machine.run() != Stop::draw) {
    }

    auto& row = rows_by_site[machine.stack().user_frame().site()].emplace_back();
    for (const auto& [name, value] : variables_of_state(machine)) {
      if (!value.is(Type::linear)) row.emplace_back(name, brief(store, value));
    }
    row.emplace_back("pick", brief(store, machine.runtime().pending.draw.items[picks[node]]));
  }

  std::vector<Passage> passages;
  for (const auto& [site, rows] : rows_by_site) {
    const Span span = machine.program().span_of(site);
    passages.push_back({fmt::format("Best picks at line {}", span.line()), {}, tabulate(rows)});
  }
  return passages;
}

}  // namespace statesum
