#include "script/output/showing.h"

#include "numbers/decimal.h"
#include "program/containers/arrays.h"
#include "program/containers/sequences.h"
#include "program/values/orders.h"
#include "program/values/printing.h"
#include "program/values/scalars.h"
#include "script/estimates/histograms.h"
#include "script/estimates/key_loops.h"
#include "script/estimates/script_kinds.h"
#include "script/estimates/written_count.h"
#include "script/values/decimals.h"

namespace statesum::script {
namespace {

// A longer fraction stands in the text as a decimal.
constexpr size_t kLongestFraction = 24;

Span span_of(const Frame& frame) {
  return frame.code->spans[frame.pc];
}

std::string text_of(Store& store, const Figure& figure) {
  if (figure.is_tied) {
    const Interval bounds = figure.value.bounds();
    return fmt::format("{:g}..{:g}", bounds.low_double(), bounds.high_double());
  }

  const Value number = store.number(figure.value);
  if (figure.noise) return fmt::format("{:.6g}", store.to_double(number));
  const bool is_short = number.is_rational() && bit_length(figure.value.exact()) < 4 * kLongestFraction &&
                        to_repr(store, number).size() <= kLongestFraction;
  return is_short ? to_repr(store, number) : decimal_text(store, number);
}

// For the containers that the machine cannot write itself: what stands before their items, and what after.
std::optional<std::pair<std::string_view, std::string_view>> brackets_of(const Store& store,
                                                                         Value container) {
  const Flavor flavor = store.object(container).flavor;
  if (flavor == Flavor::counter) return {{"Counter(", ")"}};
  if (flavor == Flavor::default_dict) return {{"defaultdict(", ")"}};
  if (container.is(Type::view))
    return {{flavor == Flavor::keys     ? "dict_keys("
             : flavor == Flavor::values ? "dict_values("
                                        : "dict_items(",
             ")"}};
  if (container.is(Type::array)) return {{"", ""}};
  return std::nullopt;
}

}  // namespace

std::optional<size_t> Showing::count_time(Span operand) {
  const Key own = {operand.file, operand.begin, operand.end};
  if (!keeps_step_with_runs(estimates_)) out_of_step_.insert(own);
  const bool is_lost = out_of_step_.contains(own) || std::ranges::any_of(left_out_, [&](const Key& key) {
                         const Span text = {std::get<0>(key), std::get<1>(key), std::get<2>(key)};
                         return text.holds(operand) && operand != text;
                       });
  return is_lost ? std::nullopt : std::optional(times_[own]++);
}

void Showing::note_left_out(const std::vector<Span>& text) {
  for (const Span span : text) left_out_.emplace(span.file, span.begin, span.end);
}

Value Showing::shown(Machine& machine, Value value, bool as_items) {
  Runtime& runtime = machine.runtime();
  const bool is_plain = !depends_on_run(value);
  value = listed(store_, value);
  const bool is_unknown = value.is(Type::unknown) || is_scrambled(store_, value) || value.is(Type::sample);
  if (as_items && !is_unknown && value.is_on_heap()) {
    if (!runtime.settle(value, Need::items)) return runtime.wait();
    value = store_.list(elements(store_, value));
  }

  const Stack& stack = machine.stack();
  Operand operand = {span_of(stack.user_frame()), stack.frames.size()};
  operand.is_plain = is_plain;
  if (!stack.frames.back().code->is_prelude) operand.time = count_time(operand.span);
  Value result = show(value, operand);

  if (as_items && result.is_object()) {
    Values items = result.is(Type::figure) ? Values{result} : store_.items(result);
    for (Value& item : items)
      item = item.is(Type::figure) && store_.items(item)[0].is(Type::none) ? store_.items(item)[1] : item;
    if (result.is(Type::figure) || result.is(Type::list)) result = store_.list(items);
  }
  if (!operand.is_plain) pending_.push_back(std::move(operand));
  return result;
}

// The text of such a listing may be printed, but is not that of any one run.
bool Showing::depends_on_run(Value value) {
  if (value.is(Type::array)) value = store_.items(value)[0];
  if (!value.is(Type::histogram)) return false;
  if (listing_of(store_, value) == Listing::growing) estimates_.give_up(estimates_.drawn());
  return !is_complete(estimates_, value) || !has_sure_order(estimates_, value);
}

Value Showing::show(Value value, Operand& operand) {
  operand.is_plain &= !depends_on_run(value);
  value = listed(store_, value);
  if (value.is(Type::statistic)) return show_statistic(value, operand);
  if (value.is(Type::unknown)) return show_unknown(value, operand);
  if (is_scrambled(store_, value)) return show_unknown(estimates_.drawn(), operand);

  if (value.is(Type::phrase)) {
    operand.is_plain = false;
    operand.figures.insert(operand.figures.end(), store_.items(value).begin() + 1, store_.items(value).end());
    return text_in(store_, value);
  }
  if (value.is(Type::sample) || (value.is(Type::array) && store_.items(value)[0].is(Type::sample))) {
    legends_.emplace("[...]", "a list with the results of all trials");
    return stand_for("[...]", operand);
  }

  const bool is_container = value.is(Type::list) || value.is(Type::tuple) || value.is(Type::dict) ||
                            value.is(Type::view) || value.is(Type::array);
  if (is_container) return show_items(value, operand);
  return in_decimals(store_, estimates_.program,
                     is_scalar_of(store_, value, ScalarKind::floating) ? bare(store_, value) : value);
}

Value Showing::show_items(Value container, Operand& operand) {
  expect_shallow(static_cast<int>(operand.path.size()));
  const bool is_dict = container.is(Type::dict);
  const Value list = container.is(Type::array) ? listed(store_, bare_list_of(store_, container)) : container;
  if (is_scrambled(store_, list)) return show_unknown(estimates_.drawn(), operand);

  const Values before = list.is(Type::view) ? elements(store_, list) : store_.items(list);
  Values items = before;
  const size_t length = operand.subscripts.size();
  for (size_t place = is_dict ? 1 : 0; place < items.size(); place += is_dict ? 2 : 1) {
    if (items[place].is_small() || items[place].is(Type::string)) continue;
    operand.path.push_back(is_dict ? place / 2 : place);
    operand.subscripts +=
        fmt::format("[{}]", is_dict ? brief(store_, items[place - 1]) : std::to_string(place));
    items[place] = show(items[place], operand);
    operand.subscripts.resize(length);
    operand.path.pop_back();
  }

  const auto brackets = brackets_of(store_, container);
  if (!brackets && items == before) return container;
  const Value copy = container.is(Type::tuple) ? store_.tuple(items)
                                               : store_.allocate(is_dict ? Type::dict : Type::list, items);
  if (!brackets) return copy;

  std::vector<std::string> texts;
  for (const Value item : container.is(Type::array) ? items : Values())
    texts.push_back(to_repr(store_, item));
  return stand_for(container.is(Type::array)
                       ? fmt::format("[{}]", joined(texts, " "))
                       : fmt::format("{}{}{}", brackets->first, to_repr(store_, copy), brackets->second),
                   operand);
}

Value Showing::stand_for(std::string_view text, Operand& operand) {
  operand.is_plain = false;
  return make_figure(store_, Value::none(), text);
}

std::optional<Figure> Showing::figure_of(Value statistic) {
  const Statistic& it = estimates_.statistics[statistic];
  if (is_running_sum(estimates_, statistic)) return std::nullopt;
  const bool is_limit = !it.is_mean || estimates_.has_taken_limit();
  if (it.is_mean || estimates_.statistics.is_limit(statistic))
    return Figure{
        .value = store_.to_quantity(it.is_mean ? it.value : estimates_.statistics.limit_of(statistic)),
        .is_limit = is_limit,
        .is_tied = it.is_tied,
        .noise = it.noise,
        .statistic = statistic};

  return estimates_.has_taken_limit() ? std::nullopt : mean_at_written_count(estimates_, statistic);
}

// A share that is rounded only to be shown is the estimate itself.
Value Showing::show_statistic(Value statistic, Operand& operand) {
  const Statistic& it = estimates_.statistics[statistic];
  Value estimate = statistic;
  while (estimates_.statistics[estimate].is_rounded_share)
    estimate = estimates_.statistics[estimate].operands[0];

  const std::optional<Figure> figure = figure_of(estimate);
  if (!figure) return show_by_watching(operand);
  const bool is_at_limit = !estimates_.statistics[estimate].is_mean && it.limit.is_number();
  const bool keeps_rounding = estimate != statistic && figure->statistic.is_bound();
  return add_figure(*figure, operand, !keeps_rounding ? Value() : is_at_limit ? it.limit : it.value);
}

Value Showing::add_figure(Figure figure, Operand& operand, Value in_text) {
  figure.span = operand.span;
  figure.subscripts = operand.subscripts;
  const std::string text = in_text.is_bound() ? decimal_text(store_, in_text) : text_of(store_, figure);
  // Bounds could not be rounded at a tie.
  const Value number = store_.number(figure.value);
  if (!in_text.is_bound())
    in_text = figure.is_tied          ? Value::none()
              : number.is(Type::real) ? store_.rational(to_rational(figure.value.bounds().low_dyadic()))
                                      : number;

  operand.is_plain = false;
  operand.figures.push_back(Value::small(std::ssize(estimates_.figures)));
  estimates_.figures.push_back(std::move(figure));
  return make_figure(store_, in_text, text);
}

Value Showing::show_unknown(Value unknown, Operand& operand) {
  if (estimates_.is_drawn(unknown)) return show_by_watching(operand);

  const Failure& cause = store_.cause_of(unknown);
  if (lost_estimates.contains(unknown.bits()) && !failure_) failure_ = cause;
  legends_.emplace("?", "a value that is not known: " + cause.in_brief());
  return stand_for("?", operand);
}

Value Showing::show_by_watching(Operand& operand) {
  const Watched nothing;
  const Watched* watched = &nothing;
  const bool may_be_estimate = estimates_.parts.may_hold_numbers(operand.span);
  try {
    if (may_be_estimate && out_of_step_.contains({operand.span.file, operand.span.begin, operand.span.end})) {
      throw unsupported(
          "this estimate for each key of a histogram, whose keys or order differ from run to run",
          operand.span)
          .help("go through the keys themselves, as in `for face in range(1, 7)`");
    }
    if (may_be_estimate && !operand.time && estimates_.parts.is_number(operand.span))
      throw unsupported("an estimate at a place that is reached in some runs only", operand.span);
    if (may_be_estimate && operand.time) watched = &watching_.watch(operand.span, *operand.time);
  } catch (Failure& failure) {
    if (failure.kind() == Failure::Kind::interrupted) throw;
    if (!failure_)
      failure_ = failure.at(operand.span)
                     .note(fmt::format("so `{}` at line {} is not known", shortened(operand.span.text(), 48),
                                       line_of(operand.span)));
    return stand_for("?", operand);
  }

  for (const size_t place : operand.path)
    watched = place < watched->items.size() ? &watched->items[place] : &nothing;
  return show_watched(*watched, operand);
}

Value Showing::show_watched(const Watched& watched, Operand& operand) {
  if (watched.kind == Watched::Kind::number)
    return add_figure({.value = watched.mean, .noise = watched.noise}, operand);
  if (watched.kind == Watched::Kind::other || watched.kind == Watched::Kind::unseen) {
    legends_.emplace("?", "what depends on draws, and is no number");
    return stand_for("?", operand);
  }

  Values items;
  const size_t length = operand.subscripts.size();
  for (size_t place = 0; place < watched.items.size(); ++place) {
    if (!watched.keys.empty()) items.push_back(make_figure(store_, Value::none(), watched.keys[place]));
    operand.subscripts +=
        fmt::format("[{}]", watched.keys.empty() ? std::to_string(place) : watched.keys[place]);
    items.push_back(show_watched(watched.items[place], operand));
    operand.subscripts.resize(length);
  }
  return watched.kind == Watched::Kind::tuple
             ? store_.tuple(items)
             : store_.allocate(watched.kind == Watched::Kind::dict ? Type::dict : Type::list, items);
}

// The figures of the operands of the running call. Nothing if all were plain.
std::optional<Values> Showing::take_pending(Machine& machine) {
  const Stack& stack = machine.stack();
  const Span call = span_of(stack.user_frame());
  const auto is_others = [&](const Operand& operand) {
    return operand.depth < stack.frames.size() || !call.holds(operand.span);
  };
  const auto first = std::find_if(pending_.rbegin(), pending_.rend(), is_others).base();
  if (first == pending_.end()) return std::nullopt;

  Values figures;
  for (const Operand& operand : std::span(first, pending_.end()))
    std::ranges::copy(operand.figures, std::back_inserter(figures));
  pending_.erase(first, pending_.end());
  return figures;
}

void Showing::abandon(const Parts::Running& running) {
  const size_t depth = running.level + 1;
  std::erase_if(pending_, [&](const Operand& operand) {
    return operand.depth > depth || (operand.depth == depth && running.part.span.holds(operand.span));
  });
}

Value Showing::reported(Machine& machine, Value text) {
  const std::optional<Values> figures = take_pending(machine);
  if (!figures || !text_in(store_, text).is(Type::string)) return text;

  Values items = text.is(Type::phrase) ? store_.items(text) : Values{text};
  items.insert(items.end(), figures->begin(), figures->end());
  return store_.allocate(Type::phrase, items);
}

// The estimates go with the last line of the text that is not blank.
void Showing::write(Machine& machine, Value text) {
  Values figures;
  const Frame& caller = machine.stack().user_frame();
  const auto depth = static_cast<size_t>(&caller - machine.stack().frames.data()) + 1;
  std::erase_if(pending_, [&](const Operand& operand) {
    const bool is_own = operand.depth == depth && span_of(caller).holds(operand.span);
    if (is_own) std::ranges::copy(operand.figures, std::back_inserter(figures));
    return is_own;
  });
  if (text.is(Type::phrase))
    figures.insert(figures.end(), store_.items(text).begin() + 1, store_.items(text).end());

  std::erase_if(legends_, [&](const auto& legend) {
    const bool is_written = store_.text(text_in(store_, text)).find(legend.first) != std::string_view::npos;
    if (is_written) estimates_.note(fmt::format("`{}` stands for {}", legend.first, legend.second));
    return is_written;
  });

  for (std::string_view rest = store_.text(text_in(store_, text));;) {
    const size_t end = std::min(rest.find('\n'), rest.size());
    line_.text += rest.substr(0, end);
    if (rest.find_first_not_of('\n', end) == std::string_view::npos) {
      figures_written_ += figures.size();
      for (const Value figure : std::exchange(figures, {}))
        line_.figures.push_back(estimates_.figures[figure.as_small()]);
    }
    if (end == rest.size()) return;
    on_line_(std::exchange(line_, {}));
    rest.remove_prefix(end + 1);
  }
}

void Showing::finish() {
  if (!line_.text.empty() || !line_.figures.empty()) on_line_(std::exchange(line_, {}));
}

}  // namespace statesum::script
