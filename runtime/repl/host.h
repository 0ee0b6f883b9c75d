// What the host of a prompt has been told by the compiler; see abi/repl.h.
#pragma once

#include <span>

#include "runtime/abi/repl.h"

namespace mgo::repl {

// Only the goroutine that serves the compiler's requests uses this.
inline constinit std::span<abi::PrivateVariable> privateVariables;

}  // namespace mgo::repl
