#include "questions/listed_grids.h"

#include <fmt/format.h>

#include "process/process_method.h"
#include "program/compiler/names.h"
#include "program/outcomes.h"

namespace statesum {
namespace {

// The instance's outcome is the result, and with a success the grid's rows, columns and items.
class ListedGrids : public Method {
 public:
  ListedGrids(Instance& instance, const Query& query)
      : instance_(instance),
        store_(instance.store()),
        query_(query),
        method_(make_process_method(instance, &listing_)) {}

  Totals solve(const Arithmetic& arithmetic) override {
    if (arithmetic.kind == Arithmetic::Kind::modular) throw NoInverse{};

    Totals totals;
    for (const auto& [outcome, weight] : method_->solve(arithmetic).outcomes) {
      const Values& parts = store_.items(outcome);
      check_outcome(store_, query_, parts[0], instance_.definition().span);
      if (parts[0].as_word() == 1) add_grid(totals, store_.items(parts[1]), weight);
    }
    return totals;
  }

  Work work() const override { return method_->work(); }
  std::string route() const override { return method_->route(); }

  std::vector<Passage> explain(bool with_table) override { return method_->explain(with_table); }

 private:
  void add_grid(Totals& totals, const Values& grid, const Quantity& weight) const {
    const auto rows = static_cast<size_t>(grid[0].as_small());
    const auto cols = static_cast<size_t>(grid[1].as_small());
    if (totals.successes.is_zero()) totals.cells.assign(rows, std::vector<std::vector<Totals::Share>>(cols));
    if (rows != totals.cells.size() || (rows > 0 && cols != totals.cells[0].size())) {
      throw fault("`marginals` needs a grid that has the same size in every run",
                  instance_.definition().span);
    }

    totals.successes += weight;
    for (const Value item : store_.items(grid[2])) {
      const Values& position = store_.items(store_.items(item)[0]);
      totals.cells[position[0].as_small()][position[1].as_small()].push_back({store_.items(item)[1], weight});
    }
  }

  Instance& instance_;
  Store& store_;
  const Query& query_;
  Query listing_ = {.question = query_.question, .statistic = Query::Statistic::distribution};
  std::unique_ptr<Method> method_;
};

std::string name_of_grid(const Node& model) {
  std::vector<std::string> names;
  walk_scope(model[1], [&](const Node& node) {
    if (node.is(Kind::assign) && node[0].is(Kind::name) && node[1].is(Kind::call) &&
        node[1][0].text == "grid")
      names.push_back(node[0].text);
  });
  if (names.size() == 1) return names[0];

  throw fault("`marginals` is about the cells of one grid", model.span)
      .help("draw it in the model's own function, as in `board = grid(rows, cols)`");
}

}  // namespace

void list_grids_instead(const Inquiry& inquiry, const Parameters& parameters, const Query& query,
                        ChosenMethod& chosen) {
  const std::string result = !inquiry.options.outcome.empty() ? inquiry.options.outcome
                             : chosen.instance->gives_value() ? "result"
                                                              : "True";
  const std::string outcome = fmt::format(
      "[(ok_, (len({0}.rows()), len({0}.cols()), {0}.items()) if ok_ else None) for ok_ in [{1}]][0]",
      name_of_grid(chosen.instance->definition()), result);

  chosen.method.reset();
  chosen.instance = std::make_unique<Instance>(
      inquiry.file, Settings{parameters, outcome, inquiry.shortcuts()}, inquiry.budget);
  chosen.method = std::make_unique<ListedGrids>(*chosen.instance, query);
}

}  // namespace statesum
