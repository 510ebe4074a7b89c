#include "questions/routes/listed_grids.h"

#include "process/process_method.h"
#include "program/model/outcomes.h"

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
    if (arithmetic.is_modular()) throw NoInverse{};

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
    const std::optional<Values> links = grid.size() > 4 ? std::optional(store_.items(grid[4])) : std::nullopt;
    if (totals.successes.is_zero()) {
      totals.cells.assign(rows, std::vector<std::vector<Totals::Share>>(cols));
      totals.links = links;
    }
    if (links != totals.links) {
      throw fault("`marginals` needs a network that has the same links in every run",
                  instance_.definition().span)
          .help("give a link that is not there the chance 0");
    }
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

}  // namespace

std::unique_ptr<Method> make_grid_listing(Instance& instance, const Query& query) {
  return std::make_unique<ListedGrids>(instance, query);
}

}  // namespace statesum
