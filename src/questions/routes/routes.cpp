#include "questions/routes/routes.h"

#include <fmt/format.h>

#include "lattice/method.h"
#include "process/process_method.h"
#include "questions/routes/lengths.h"
#include "questions/routes/listed_grids.h"
#include "script/outcome_mean.h"

namespace statesum {
namespace {

// A proof that a parameter is a length traces four of 12 or more, so it gains nothing below this.
constexpr int kShortLength = 24;

// Tracing a lattice whole has already taken a moment, and may take time in the square of its length.
uint64_t edges_for_proof(const Integer& length) {
  constexpr uint64_t kLeastEdges = 6'000'000;
  constexpr uint64_t kEdgesPerSquare = 200;
  constexpr unsigned long kLongest = 1 << 20;
  const uint64_t side = std::min<Integer>(length, kLongest).get_ui();
  return kLeastEdges + kEdgesPerSquare * side * side;
}

// A loop cannot count beyond this.
constexpr uint64_t kMostLoopBits = 61;

// One query, on its way down the list.
struct Request {
  const Inquiry& inquiry;
  const Parameters& parameters;
  const Query* query;

  // A route that runs it takes it, and leaves another if it declines.
  std::unique_ptr<Instance> fresh;

  // What the routes so far have found out.
  std::string obstacle;
  bool is_too_long_to_trace = false;
};

using Route = std::optional<ChosenRoute> (*)(Request&);

// The parameters that are integers of at least this size.
Parameters large_parameters(const Instance& instance, const Integer& least) {
  Parameters large = instance.parameters();
  std::erase_if(large, [&](const auto& parameter) {
    return parameter.second.find_first_not_of("0123456789") != std::string::npos ||
           Integer(parameter.second) < least;
  });
  return large;
}

std::optional<ChosenRoute> by_length_of_at_least(const Request& request, const Integer& least) {
  if (request.query == nullptr) return std::nullopt;

  for (const auto& [name, value] : large_parameters(*request.fresh, least)) {
    std::optional<Lengths> found = Lengths::attempt(request.inquiry, request.parameters, name, *request.query,
                                                    edges_for_proof(Integer(value)));
    if (!found || Integer(value) < gmp_word(found->first())) continue;

    const auto lengths = std::make_shared<Lengths>(std::move(*found));
    Progression& progression = lengths->at(Integer(value));
    return ChosenRoute{{lengths, &progression.instance()}, {lengths, &progression}};
  }
  return std::nullopt;
}

std::optional<ChosenRoute> sweep(Request& request, bool only_if_quick) {
  if (!request.obstacle.empty() || !lattice::may_apply(*request.fresh, request.query)) return std::nullopt;

  ChosenRoute chosen = {std::move(request.fresh)};
  try {
    chosen.method = lattice::make_method(*chosen.instance, request.query, only_if_quick);
    if (chosen.method) return chosen;
    request.is_too_long_to_trace = true;
  } catch (const lattice::Declined& declined) {
    request.obstacle = describe("the lattice cannot be swept", declined);
  }
  request.fresh = request.inquiry.instance(request.parameters);
  return std::nullopt;
}

std::optional<ChosenRoute> by_trials(Request& request) {
  const Inquiry& inquiry = request.inquiry;
  const bool applies = inquiry.question == Question::mean && request.query != nullptr &&
                       !request.query->takes_other_route && request.query->goal == Query::Goal::none &&
                       inquiry.shortcuts().has(Shortcut::trials) && script::may_have_trials(*request.fresh);
  std::unique_ptr<Method> method =
      applies ? script::mean_by_trials(inquiry.file, inquiry.settings(request.parameters), *request.query,
                                       inquiry.budget)
              : nullptr;
  if (!method) return std::nullopt;
  return ChosenRoute{std::move(request.fresh), std::move(method)};
}

std::optional<ChosenRoute> by_huge_length(Request& request) {
  return by_length_of_at_least(request, Integer(1) << kMostLoopBits);
}

// A long lattice that is costly to trace waits for the next route.
std::optional<ChosenRoute> by_quick_sweep(Request& request) {
  return sweep(request, request.query != nullptr && !request.inquiry.has_tried_lengths &&
                            Lengths::may_serve(request.inquiry, *request.query) &&
                            !large_parameters(*request.fresh, kShortLength).empty());
}

std::optional<ChosenRoute> by_length_of_lattice(Request& request) {
  return request.is_too_long_to_trace ? by_length_of_at_least(request, kShortLength) : std::nullopt;
}

std::optional<ChosenRoute> by_whole_sweep(Request& request) {
  return sweep(request, false);
}

std::optional<ChosenRoute> by_listing_grids(Request& request) {
  if (request.query == nullptr || !request.query->wants_cells) return std::nullopt;

  Settings settings = request.inquiry.settings(request.parameters);
  settings.lists_cells = ListsCells::yes;
  const auto instance = std::make_shared<Instance>(request.inquiry.file, settings, request.inquiry.budget);
  return ChosenRoute{instance, make_grid_listing(*instance, *request.query), request.obstacle, true};
}

std::optional<ChosenRoute> by_the_machine(Request& request) {
  const std::shared_ptr<Instance> instance = std::move(request.fresh);
  return ChosenRoute{instance, make_process_method(*instance, request.query), request.obstacle, true};
}

constexpr std::array<Route, 7> kRoutes = {
    by_trials,      by_huge_length,   by_quick_sweep, by_length_of_lattice,
    by_whole_sweep, by_listing_grids, by_the_machine};

}  // namespace

std::string describe(std::string_view what, const lattice::Declined& declined) {
  const Span span = declined.span;
  if (!span) return fmt::format("{}: {}", what, declined.reason);

  const int number = span.line();
  std::string_view line = span.file->line(number);
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return fmt::format("{} because of line {}, `{}`: {}", what, number, line, declined.reason);
}

ChosenRoute choose_route(const Inquiry& inquiry, const Parameters& parameters, const Query* query,
                         std::unique_ptr<Instance> fresh) {
  Request request = {inquiry, parameters, query, std::move(fresh)};
  for (const Route route : kRoutes) {
    if (std::optional<ChosenRoute> chosen = route(request)) return std::move(*chosen);
  }
  throw std::logic_error("the last route has declined");
}

}  // namespace statesum
