// From totals over runs to the numbers that answer a question.
#pragma once

#include <optional>
#include <string>

#include "program/method.h"

namespace statesum {

struct Results {
  std::optional<Quantity> number;
  std::vector<Quantity> parts;
  std::vector<std::pair<std::string, Quantity>> outcomes;
  std::optional<Quantity> rest;
  std::optional<Quantity> unfinished;
  std::optional<Quantity> runs;
};

// `top` keeps only that many of the likeliest outcomes. Throws NoInverse where residues cannot be ranked or
// divided.
Results work_out(Store& store, const Query& query, const Totals& totals, std::optional<uint64_t> top);

}  // namespace statesum
