#include "process/games/survey.h"

#include "base/collections.h"
#include "process/explore/variables.h"
#include "process/games/freezer.h"
#include "process/games/rules.h"

namespace statesum {
namespace {

Column column_for(const Variable& variable) {
  Column column = {.name = variable.name, .path = variable.name};
  if (variable.code == nullptr) return column;

  column.function = variable.code->name == kModelName ? "" : variable.code->name;
  const Register::Role role = variable.place->role;
  if (role == Register::Role::loop_source || role == Register::Role::loop_position) {
    const char* part = role == Register::Role::loop_position ? "position"
                       : variable.value.is_number()          ? "left"
                                                             : "items";
    column.kind = Column::Kind::loop;
    column.path = fmt::format("<{}> {}", part, variable.place->name);
  }
  return column;
}

class Surveyor {
 public:
  explicit Surveyor(Exploration& exploration)
      : exploration_(exploration),
        machine_(exploration.instance().machine()),
        store_(machine_.store()),
        hides_(exploration.source().decisions().hidden.has_value()),
        sights_(store_.budget()) {}

  Survey run() && {
    const Graph& graph = stages_of(exploration_)[0]->graph;
    survey_.owners.resize(graph.size());
    survey_.seats.resize(hides_ ? graph.size() : 0);
    survey_.sights.resize(survey_.seats.size());
    for (NodeId node = 0; node < graph.size(); ++node) {
      const std::span<const Edge> edges = graph.edges_from(node);
      if (edges.empty() || !exploration_.source().labels()[edges[0].label].is_option) continue;
      store_.budget().progress("looking at the decisions", node, graph.size());
      try {
        visit(node);
      } catch (Failure& failure) {
        failure.at(place_now());
        throw;
      }
    }
    for (Decision& decision : survey_.decisions) {
      for (Column& column : decision.columns) column.cells.resize(decision.nodes.size());
    }
    return std::move(survey_);
  }

 private:
  Span place_now() const { return machine_.program().span_of(machine_.stack().user_frame().site()); }

  void visit(NodeId node) {
    exploration_.source().load(exploration_.explorer().table().key(node));
    while (machine_.run() != Stop::draw) {
    }
    const Draw& draw = machine_.runtime().pending.draw;
    survey_.owners[node] = owner_for(draw.player);

    const uint32_t index = decision_for(draw);
    Decision& decision = survey_.decisions[index];
    if (hides_) identify(node, draw, index);
    decision.nodes.push_back(node);
    decision.options.push_back(names_of(draw.items));
    fill(decision, 0, variables_, store_.tuple(draw.items));
    if (decision.is_hidden) {
      fill(decision, 1, shown_, draw.sight);
    } else {
      for (const Variable& variable : variables_of_state(machine_))
        fill(decision, place_of(index, variable), variables_, variable.value);
    }
  }

  uint32_t decision_for(const Draw& draw) {
    const Span place = place_now();
    std::vector<Decision>& all = survey_.decisions;
    const size_t index = std::ranges::find_if(all,
                                              [&](const Decision& each) {
                                                return each.place == place && each.player == draw.player &&
                                                       each.is_hidden == draw.sight.is_bound();
                                              }) -
                         all.begin();
    if (index < all.size()) return index;

    all.push_back({place, draw.player, draw.sight.is_bound()});
    all.back().columns = {{Column::Kind::options, "options", "options", "<call>"}};
    if (draw.sight.is_bound()) all.back().columns.push_back({Column::Kind::sight, "sees", "sees", "<call>"});
    sources_.emplace_back(all.back().columns.size());
    return index;
  }

  size_t place_of(uint32_t decision, const Variable& variable) {
    std::vector<Column>& columns = survey_.decisions[decision].columns;
    for (size_t place = 1; place < columns.size(); ++place) {
      if (sources_[decision][place] == variable.place && columns[place].name == variable.name) return place;
    }
    sources_[decision].push_back(variable.place);
    columns.push_back(column_for(variable));
    return columns.size() - 1;
  }

  // In a recursion, the innermost call has the last word.
  static void fill(Decision& decision, size_t place, Freezer& freezer, Value value) {
    Column& column = decision.columns[place];
    column.cells.resize(decision.nodes.size());
    column.cells.back() = freezer.freeze(value);
    const Freezer::Findings found = freezer.take_findings();
    column.is_unordered |= found.shape != 0;
    column.has_counter |= found.has_counter;
  }

  // An option that its value would not identify goes by its place.
  Value names_of(const Values& options) {
    if (options == last_options_) return last_names_;
    Values names = options;
    for (size_t place = 0; place < names.size(); ++place) {
      names[place] = variables_.freeze(options[place]);
      const Freezer::Findings found = variables_.take_findings();
      if (found.has_object || found.has_counter || found.shape != 0)
        names[place] = store_.constant(Type::module, std::array{Value::small(static_cast<int64_t>(place))});
    }
    last_options_ = std::ranges::all_of(options, &Value::is_constant) ? options : Values();
    return last_names_ = store_.tuple(names);
  }

  // A player who sees every draw knows the node.
  void identify(NodeId node, const Draw& draw, uint32_t decision) {
    Values parts = {Value::small(decision), Value::small(node)};
    if (draw.sight.is_bound()) parts[1] = identities_.freeze(draw.sight);
    const Freezer::Findings found = identities_.take_findings();
    survey_.has_blurred |= found.has_blurred;
    survey_.seats[node] = {decision, static_cast<uint32_t>(survey_.decisions[decision].nodes.size()),
                           found.shape};

    for (const Value option : draw.sight.is_bound() ? ValueSpan(draw.items) : ValueSpan())
      parts.push_back(options_.freeze(option));
    survey_.sights[node] =
        sights_.intern({reinterpret_cast<const char*>(parts.data()), parts.size() * sizeof(Value)});
  }

  Exploration& exploration_;
  Machine& machine_;
  Store& store_;
  bool hides_;
  bool blurs_ = machine_.runtime().guesses.blurs_sights;
  Freezer variables_ = Freezer(machine_, Freezer::Purpose::showing, false);
  Freezer shown_ = Freezer(machine_, Freezer::Purpose::showing, blurs_);
  Freezer identities_ = Freezer(machine_, Freezer::Purpose::comparing, blurs_);
  Freezer options_ = Freezer(machine_, Freezer::Purpose::comparing, false);

  Survey survey_;
  std::vector<std::vector<const Register*>> sources_;  // by decision and column
  StateTable sights_;
  Values last_options_;
  Value last_names_;
};

}  // namespace

Survey take_survey(Exploration& exploration) {
  return Surveyor(exploration).run();
}

}  // namespace statesum
