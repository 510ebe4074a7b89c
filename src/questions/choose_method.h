#pragma once

#include <functional>
#include <memory>

#include "program/instance.h"
#include "program/method.h"

namespace statesum {

struct ChosenMethod {
  std::unique_ptr<Instance> instance;
  std::unique_ptr<Method> method;  // it refers to the instance, and goes first
  std::string obstacle;            // why the model's lattice is drawn cell by cell, if it is
};

using InstanceFactory = std::function<std::unique_ptr<Instance>()>;

// The cheapest method that can answer the query, which must outlive it. Without a query it can only explain.
ChosenMethod choose_method(const InstanceFactory& make_instance, const Query* query);

}  // namespace statesum
