#pragma once

#include <functional>
#include <memory>

#include "program/instance.h"
#include "program/method.h"

namespace statesum {

struct ChosenMethod {
  std::unique_ptr<Instance> instance;
  std::unique_ptr<Method> method;  // it refers to the instance, and goes first
  bool is_swept = false;
  std::string obstacle;  // why the model's lattice is drawn cell by cell, if it is
};

using InstanceFactory = std::function<std::unique_ptr<Instance>()>;

// The cheapest method that can answer the query, which must outlive it. Without a query it can only explain.
// With `only_if_short` there is no method where a very long lattice would have to be traced whole.
ChosenMethod choose_method(std::unique_ptr<Instance> fresh, const InstanceFactory& make_instance,
                           const Query* query, bool only_if_short);

}  // namespace statesum
