// Runs a model many times with random draws, as Python would, and adds up what the runs give.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>

#include "program/model/instance.h"
#include "program/model/method.h"

namespace statesum {

// The trials end at the first of these that is reached. There is always at least one.
struct Allowance {
  uint64_t trials = UINT64_MAX;
  // Draws, and a share of the passes of loops. Unlike time, it repeats with the seed.
  uint64_t steps = UINT64_MAX;
  double seconds = 1e100;
};

struct Trials {
  using Real = long double;

  struct Runs {
    uint64_t count = 0;
    Real weight = 0;
    Real squared_weight = 0;

    void add(Real more) { *this = {count + 1, weight + more, squared_weight + more * more}; }
  };

  struct Share {
    Value outcome;
    Runs runs;
  };

  // Of the powers of d = outcome - origin, which keeps a large mean from swamping its variance.
  struct Moments {
    Real origin = 0;
    std::array<Real, 3> by_weight = {};
    std::array<Real, 5> by_squared_weight = {};
  };

  // The trials are dealt to the groups in turn, so each group is a small simulation of its own.
  struct Group {
    uint64_t ended = 0;
    bool has_cut_off = false;
    std::vector<Real> sums;  // of d, by part, without weights
  };

  uint64_t count = 0;
  Runs ended;  // kept, and with an outcome
  Runs cut_off;
  bool may_be_weighted = false;  // by any run, seen or not

  // For a query about moments.
  bool is_tuple = false;
  std::vector<Moments> parts;
  std::array<Group, 32> groups;

  // For any other, by the bits of the outcome's key.
  std::map<uint64_t, Share> outcomes;
};

// The outcomes are values of `store`, and its budget pays. The instances must be free of shortcuts. Throws
// the Failure that a run meets.
Trials run_trials(const std::function<std::unique_ptr<Instance>()>& make_instance, const Query& query,
                  uint64_t seed, Allowance allowance, Store& store);

}  // namespace statesum
