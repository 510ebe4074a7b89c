#include "sweep/general/repetition.h"

#include <algorithm>
#include <map>

#include "base/collections.h"
#include "sweep/steps/layer.h"

namespace statesum::sweep {
namespace {

using Kinds = std::vector<uint32_t>;  // by row

// Numbers the rows of several problems, so that rows with the same steps get the same number.
class RowNames {
 public:
  Kinds name_rows(const Problem& problem, Budget& budget) {
    std::vector<uint32_t> tables;
    for (Table table : problem.tables) {
      for (Move& move : table.moves) move.effect = effects_.intern(problem.effects[move.effect]);
      tables.push_back(tables_.try_emplace(std::move(table), tables_.size()).first->second);
    }

    const Schedule schedule(problem, budget);
    Kinds kinds;
    for (uint32_t row = 0; row < problem.rows; ++row) {
      std::vector<Step> steps;
      for (uint32_t col = 0; col < problem.cols; ++col) {
        Step& step = steps.emplace_back(schedule.step_at(row, col));
        for (Step::Touch& touch : step.touches) touch.table = tables[touch.table];
        for (LinkStep& link : step.links) link.rule.tick = effects_.intern(problem.effects[link.rule.tick]);
      }
      kinds.push_back(rows_.try_emplace(std::move(steps), rows_.size()).first->second);
    }
    return kinds;
  }

 private:
  Weightings effects_;
  std::map<Table, uint32_t> tables_;
  std::map<std::vector<Step>, uint32_t> rows_;
};

bool repeats_at(const std::vector<Kinds>& all, Block block) {
  Kinds kinds = all[0];
  if (block.first < block.rows || block.first + 2 * block.rows > kinds.size()) return false;

  const auto start = kinds.begin() + block.first;
  if (!std::equal(start - block.rows, start + block.rows, start)) return false;

  const Kinds repeated(start, start + block.rows);
  return std::all_of(all.begin() + 1, all.end(), [&](const Kinds& longer) {
    kinds.insert(kinds.begin() + block.first, repeated.begin(), repeated.end());
    return kinds == longer;
  });
}

}  // namespace

std::optional<Block> find_repeated_block(std::span<const Problem* const> problems, Budget& budget) {
  const uint32_t rows = problems[0]->rows;
  if (problems[1]->rows <= rows) return std::nullopt;

  RowNames names;
  const auto kinds = mapped(problems, [&](const Problem* each) { return names.name_rows(*each, budget); });

  // The later the block, the fewer rows the finish has.
  for (uint32_t first = rows; first-- > 0;) {
    if (const Block block = {first, problems[1]->rows - rows}; repeats_at(kinds, block)) return block;
  }
  return std::nullopt;
}

Unrolled unroll(const Problem& problem, Block block, Budget& budget) {
  const Schedule schedule(problem, budget);
  const auto step_at = [&](uint32_t cell) -> const Step& {
    return schedule.step_at(cell / problem.cols, cell % problem.cols);
  };
  const uint32_t first_cell = block.first * problem.cols;
  const uint32_t cells = block.rows * problem.cols;

  Unrolled result{problem.effects};
  std::vector<StateTable> layers;
  layers.reserve(cells);
  layers.push_back(first_layer(budget));
  for (uint32_t cell = 0; cell < first_cell; ++cell) {
    result.before.push_back(advance(layers[0], step_at(cell), problem.tables, result.effects, budget));
  }

  while (layers.size() < cells) layers.emplace_back(budget);
  result.block.resize(cells);
  do {
    budget.progress("finding states", layers[0].size());
    for (uint32_t index = 0; index < cells; ++index) {
      extend(result.block[index], layers[index], layers[(index + 1) % cells], step_at(first_cell + index),
             problem.tables, result.effects, budget);
    }
  } while (result.block[0].sources < layers[0].size());
  result.before.back().targets = layers[0].size();

  layers.erase(layers.begin() + 1, layers.end());
  for (uint32_t cell = first_cell; cell < problem.choices.size(); ++cell) {
    result.after.push_back(advance(layers[0], step_at(cell), problem.tables, result.effects, budget));
  }
  result.after.back().targets = 1;
  return result;
}

}  // namespace statesum::sweep
