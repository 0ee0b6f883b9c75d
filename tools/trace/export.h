// A timeline in the forms that browsers show.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "tools/trace/verdict.h"

namespace mgo::trace {

// Gives the text of a site's file, or nothing if that is not at hand.
using SourceReader = llvm::function_ref<std::string(const Site&)>;

// One HTML page that needs nothing else.
std::string toPage(const Recording& recording, const History& history, const Verdict& verdict, SourceReader readSource);

// The Trace Event format, which Perfetto and chrome://tracing open.
std::string toTraceEvents(const Recording& recording, const History& history);

}  // namespace mgo::trace
