#include "questions/answers/solving.h"

#include <cmath>

#include <fmt/format.h>

#include "base/failure.h"
#include "program/values/numeric.h"
#include "questions/answers/presenting.h"

namespace statesum {
namespace {

class Solving {
 public:
  Solving(Method& method, Store& store, const Query& query, const Options& options, Answer& answer)
      : method_(method), store_(store), query_(query), options_(options), answer_(answer) {}

  void run() {
    if (options_.floating) {
      within_bounds();
    } else {
      without_bounds();
    }

    answer_.within_tolerance = is_done();
    answer_.notes.insert(answer_.notes.end(), notes_.begin(), notes_.end());
    if (options_.stats)
      answer_.notes.push_back(fmt::format("route: {}; states: {:.0f}", work_.route, work_.states));
    present(*best_, options_, store_.budget(), answer_);
  }

 private:
  void attempt(const Arithmetic& arithmetic) {
    const Totals totals = method_.solve(arithmetic);
    Results results = work_out(store_, query_, totals, options_.top);
    if (results.number && results.number->is_bounds() && !arithmetic.is_bounded()) {
      throw NeedsBounds{"the model computes with real numbers"};
    }
    best_ = std::move(results);
    is_endless_ = totals.is_endless;
    notes_ = method_.notes();
    if (options_.stats) work_ = method_.work();
  }

  bool is_done() const { return best_ && is_within_tolerance(*best_, options_, is_endless_); }

  void without_bounds() {
    try {
      try {
        attempt(options_.modulus ? Arithmetic::modular(*options_.modulus) : Arithmetic::exact());
      } catch (const NoInverse&) {
        attempt(Arithmetic::exact());
      }
    } catch (const NeedsBounds& need) {
      if (options_.exact || options_.modulus) {
        throw fault(fmt::format("there is no exact answer, since {}", need.reason))
            .help(fmt::format("leave out {} to get guaranteed bounds", options_.exact ? "--exact" : "--mod"));
      }
      answer_.notes.push_back(fmt::format("the answer comes as bounds, since {}", need.reason));
      can_be_exact_ = false;
      within_bounds();
    }
  }

  // Bounds that are in hand are still worth printing when a limit stops the search for narrower ones.
  void within_bounds() {
    try {
      narrow_bounds();
    } catch (const Failure& failure) {
      if (!best_ || failure.kind() == Failure::Kind::fault || failure.kind() == Failure::Kind::interrupted)
        throw;
      notes_.push_back("narrowing the bounds stopped: " + failure.message());
    }
    if (!best_)
      throw Failure(Failure::Kind::precision,
                    "no bounds could be found: the sums are too close to zero or to diverging");
  }

  void narrow_bounds() {
    const int needed = static_cast<int>(-std::log2(options_.tolerance));
    double tolerance = options_.tolerance / 4;
    for (const int bits : {Arithmetic::kMachineBits, needed + 96, needed + kRealBits}) {
      if (bits < needed + 10) continue;
      try {
        do {
          attempt(Arithmetic::bounded(bits, tolerance));
        } while (!is_done() && method_.refine());
      } catch (const PrecisionLost&) {
        if (method_.refine()) return narrow_bounds();
      }
      if (is_done() || method_.is_cut_short()) return;
      tolerance = std::max(std::ldexp(tolerance, -80), 1e-300);
    }

    try {
      if (can_be_exact_) attempt(Arithmetic::exact());
    } catch (const NeedsBounds&) {
      can_be_exact_ = false;
    }
  }

  Method& method_;
  Store& store_;
  const Query& query_;
  const Options& options_;
  Answer& answer_;

  std::optional<Results> best_;
  std::vector<std::string> notes_;
  Work work_;
  bool is_endless_ = false;
  bool can_be_exact_ = true;
};

}  // namespace

void solve(Method& method, Store& store, const Query& query, const Options& options, Answer& answer) {
  Solving(method, store, query, options, answer).run();
}

}  // namespace statesum
