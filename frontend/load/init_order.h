// The order in which a program's packages are initialised.
#pragma once

#include "frontend/load/loader.h"

namespace mgo::load {

// All that `package` depends on, directly or not. As the specification has it, each step takes the first
// package, by import path, whose imports are all initialised.
std::vector<const Package*> dependenciesInOrder(const Package& package);

}  // namespace mgo::load
