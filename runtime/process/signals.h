// What each signal does, and the queue behind package os/signal.
#pragma once

namespace mgo::sched {

void initializeSignals();

}  // namespace mgo::sched
