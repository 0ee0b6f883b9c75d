// A timeline in the forms that browsers show.
#pragma once

#include "tools/trace/sources.h"
#include "tools/trace/verdict.h"

namespace mgo::trace {

// One HTML page that needs nothing else.
std::string toPage(const Recording& recording, const History& history, const Verdict& verdict, Sources& sources);

// The Trace Event format, which Perfetto and chrome://tracing open.
std::string toTraceEvents(const Recording& recording, const History& history);

}  // namespace mgo::trace
