#pragma once

#include <functional>
#include <memory>

#include "program/instance.h"
#include "program/method.h"

namespace statesum {

struct ChosenMethod {
  std::unique_ptr<Instance> instance;
  std::unique_ptr<Method> method;  // it refers to the instance, and goes first
};

using InstanceFactory = std::function<std::unique_ptr<Instance>()>;

// The cheapest method that can answer the query, which must outlive it. Without a query it can only explain.
ChosenMethod choose_method(const InstanceFactory& make_instance, const Query* query);

}  // namespace statesum
