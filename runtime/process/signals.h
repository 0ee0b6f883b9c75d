// What each signal does, and the queue behind package os/signal.
#pragma once

namespace mgo::process {

void initializeSignals();

}  // namespace mgo::process
