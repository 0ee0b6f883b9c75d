// The rules about where control may go. They depend on a function's shape, and hardly on its types.
#pragma once

#include "frontend/check/info.h"
#include "frontend/diag/diagnostics.h"

namespace mgo::check {

// Checks labels, goto, break, continue and fallthrough. Function literals have their own, and are skipped.
void checkJumps(const ast::BlockStmt* body, Diagnostics& diagnostics);

// Whether control can never run off the statement's end, by the specification's rules.
bool isTerminating(const ast::Stmt* stmt, const Info& info);

}  // namespace mgo::check
