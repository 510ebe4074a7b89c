#include "process/games/survey.h"

#include "base/collections.h"
#include "process/explore/variables.h"
#include "process/games/freezer.h"
#include "process/games/rules.h"
#include "program/containers/sequences.h"

namespace statesum {
namespace {

// Whether a later frame is a call of a function of the same name.
bool is_outer(const Stack& stack, const Frame* frame) {
  return frame != nullptr &&
         std::any_of(frame + 1, stack.frames.data() + stack.frames.size(),
                     [&](const Frame& later) { return later.code->name == frame->code->name; });
}

Value source_of_loop(const Stack& stack, const Variable& position) {
  return stack
      .registers[position.frame->base + (position.place - position.frame->code->registers.data()) - 1];
}

// Python could not tell which call an outer variable belongs to, and a state may hold only the rest of a list
// that a loop goes through. Those get no path.
Column column_for(const Variable& variable, bool is_outer) {
  if (variable.frame == nullptr)
    return {.name = variable.name, .path = variable.name, .function = "<global>"};
  if (is_outer) return {.name = variable.name + " of an outer call"};

  const std::string& function = variable.frame->code->name;
  Column column = {
      .name = variable.name, .path = variable.name, .function = function == kModelName ? "" : function};
  const Register::Role role = variable.place->role;
  if (role != Register::Role::loop_source && role != Register::Role::loop_position) return column;

  const char* part = role == Register::Role::loop_position ? "position"
                     : variable.value.is_number()          ? "left"
                     : variable.value.is(Type::range)      ? "items"
                                                           : nullptr;
  column.kind = variable.value.is(Type::iterator) ? Column::Kind::iterator : Column::Kind::loop;
  column.path = part == nullptr ? "" : fmt::format("<{}> {}", part, variable.place->name);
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
      for (Column& column : decision.columns) {
        column.cells.resize(decision.nodes.size());
        // A variable that some states lack may still hold something in Python.
        if (!std::ranges::all_of(column.cells, &Value::is_bound)) column.path.clear();
      }
    }
    return std::move(survey_);
  }

 private:
  struct Source {
    const Register* place = nullptr;
    std::string name;
    bool is_outer = false;

    bool operator==(const Source&) const = default;
  };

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
      for (const Variable& variable : variables_of_state(machine_)) fill_variable(index, variable);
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

  void fill_variable(uint32_t index, const Variable& variable) {
    const Stack& stack = machine_.stack();
    const Source source = {variable.place, variable.name, is_outer(stack, variable.frame)};
    std::vector<Source>& sources = sources_[index];
    const size_t place = std::ranges::find(sources, source) - sources.begin();
    if (place == sources.size()) {
      sources.push_back(source);
      survey_.decisions[index].columns.push_back(column_for(variable, source.is_outer));
    }

    const bool is_position =
        variable.place != nullptr && variable.place->role == Register::Role::loop_position;
    fill(survey_.decisions[index], place, variables_,
         is_position ? plain_position(source_of_loop(stack, variable), variable.value) : variable.value);
  }

  static void fill(Decision& decision, size_t place, Freezer& freezer, Value value) {
    Column& column = decision.columns[place];
    column.cells.resize(decision.nodes.size());
    column.cells.back() = freezer.freeze(value);
    const Freezer::Findings found = freezer.take_findings();
    column.is_unordered |= found.shape != 0;
    column.has_counter |= found.has_counter;
  }

  // An option that its value would not identify goes by its place. The first of two equal lists need not.
  Value names_of(const Values& options) {
    if (options == last_options_) return last_names_;
    Values names = options;
    std::unordered_map<uint64_t, Value> named;
    for (size_t place = 0; place < names.size(); ++place) {
      names[place] = variables_.freeze(options[place]);
      const Freezer::Findings found = variables_.take_findings();
      const bool has_twin =
          named.try_emplace(names[place].bits(), options[place]).first->second != options[place];
      if (found.has_object || found.has_counter || found.shape != 0 || has_twin)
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
  std::vector<std::vector<Source>> sources_;  // by decision and column
  StateTable sights_;
  Values last_options_;
  Value last_names_;
};

}  // namespace

Survey take_survey(Exploration& exploration) {
  return Surveyor(exploration).run();
}

}  // namespace statesum
