#include "engine/relay.h"

#include <array>

#include "base/platform/threads.h"
#include "engine/expander.h"

namespace statesum {
namespace {

// A round is long beside the few microseconds of a handover, and short enough to stay in the cache.
constexpr size_t kFewestStates = 256;
constexpr size_t kMostStates = 4096;
constexpr size_t kMostSuccessors = 1 << 15;
constexpr size_t kMostBytes = 1 << 20;

// Starting a thread takes about as long as expanding some thousand states.
constexpr size_t kFewestInAll = 1 << 15;

// Some states in a row, and their successors. The two threads work on different rounds, and on different
// lines of the cache.
class alignas(128) Round {
 public:
  // The keys are copied, since the table grows while the source reads them.
  void take_states(const StateTable& table, NodeId first, size_t count) {
    keys_.clear();
    const char* const start = table.key(first).data();
    size_t size = 0;
    for (NodeId node = first; node < first + count && size < kMostBytes; ++node)
      size += keys_.emplace_back(table.key(node)).size();

    bytes_.clear();
    bytes_.append({start, size});
    for (std::string_view& key : keys_) key = {bytes_.data() + (key.data() - start), key.size()};
  }

  // Gives how many of the states it has expanded.
  size_t expand(Source& source, Budget& budget) {
    size_t done = 0;
    size_t successors = 0;
    size_t bytes = 0;
    for (used_ = 0; done < keys_.size() && successors < kMostSuccessors && bytes < kMostBytes; ++used_) {
      if (used_ == batches_.size()) batches_.emplace_back();
      Transitions& batch = batches_[used_];
      expand_batch(source, std::span(keys_).subspan(done), batch);
      batch.find_hashes();
      budget.poll();

      done += batch.state_count();
      successors += batch.size();
      bytes += batch.bytes().size();
    }
    return done;
  }

  void number(StateTable& table, Graph& graph) {
    for (const Transitions& batch : std::span(batches_).first(std::exchange(used_, 0)))
      number_successors(batch, table, graph);
  }

 private:
  static void expand_batch(Source& source, std::span<const std::string_view> states, Transitions& batch) {
    batch.clear();
    states = states.first(std::min(states.size(), Expander::kBatch));
    const auto stop = std::ranges::find_if_not(states, goes_on);
    if (stop != states.begin()) return source.expand({states.begin(), stop}, batch);

    for (size_t i = 0; i < states.size() && !goes_on(states[i]); ++i) batch.finish_state();
  }

  Buffer<char> bytes_;
  std::vector<std::string_view> keys_;
  std::vector<Transitions> batches_;
  size_t used_ = 0;
};

}  // namespace

bool is_worth_relaying(const StateTable& table, const Graph& graph, const Budget& budget) {
  return budget.threads() > 1 && graph.size() >= kFewestInAll &&
         table.size() - graph.size() >= 4 * kFewestStates;
}

void expand_in_relay(Source& source, StateTable& table, Graph& graph, uint64_t most_states, Budget& budget) {
  std::array<Round, 2> rounds;
  Round* expanding = &rounds.front();
  Round* numbering = &rounds.back();

  ThreadPool pool(2);
  for (NodeId next = graph.size(); table.size() - next >= kFewestStates && next < most_states;) {
    budget.progress("finding states", table.size());

    // Half of those that wait are left for the next round, which begins before this one is numbered.
    const size_t count = std::min<uint64_t>({(table.size() - next) / 2, kMostStates, most_states - next});
    expanding->take_states(table, next, count);

    pool.run_beside([&] { numbering->number(table, graph); },
                    [&] { next += expanding->expand(source, budget); });
    std::swap(expanding, numbering);
  }
  numbering->number(table, graph);
}

}  // namespace statesum
