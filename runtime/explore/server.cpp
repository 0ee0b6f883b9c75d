// The fork server. A schedule needs a program that has not run yet, and a fork is the cheapest way to get one.
#include <sys/mman.h>
#include <sys/prctl.h>

#include <cerrno>
#include <csignal>

#include "runtime/explore/explorer.h"
#include "runtime/sched/processor.h"
#include "runtime/trace/holders.h"
#include "runtime/trace/sites.h"
#include "runtime/trace/trace.h"

namespace mgo::explore {
namespace {

Result beforeFork;

template <typename... Arguments>
int64_t insist(int64_t number, Arguments... arguments) {
  int64_t answer = -EINTR;
  while (answer == -EINTR) answer = os::call(number, arguments...);
  if (answer < 0) os::callFailed(number, answer);
  return answer;
}

// A schedule that does not end must not outlive mgo.
void dieWithParent() { os::must(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL); }

}  // namespace

Exchange* exchange;
constinit Request request{0, UINT64_MAX, 0, /*scripted=*/true, false, false, false};
constinit Result* result = &beforeFork;

bool connect() {
  std::string_view setting = os::getEnvironment("MGO_EXPLORE");
  if (setting != "1") return false;
  *const_cast<char*>(setting.data()) = '0';  // Processes that the program starts are not explored.
  exchange = reinterpret_cast<Exchange*>(
      os::must(SYS_mmap, 0, sizeof(Exchange), PROT_READ | PROT_WRITE, MAP_SHARED, kMemoryDescriptor, 0));
  os::must(SYS_close, kMemoryDescriptor);
  dieWithParent();
  sched::currentM().randomState = 0;
  return true;
}

bool hasForked() { return result != &beforeFork; }

void forkSchedules() {
  if (hasForked()) return;
  for (char order = 0;;) {
    if (insist(SYS_read, kSocketDescriptor, &order, 1) == 0) os::exitProcess(0);
    int64_t child = insist(SYS_clone, SIGCHLD, 0, 0, 0, 0);
    if (child == 0) break;
    int status = 0;
    insist(SYS_wait4, child, &status, 0, nullptr);
    insist(SYS_write, kSocketDescriptor, &status, sizeof status);
  }
  dieWithParent();
  os::must(SYS_close, kSocketDescriptor);
  request = exchange->request;
  result = &exchange->result;
  *result = beforeFork;
  sched::M& m = sched::currentM();
  m.threadId = static_cast<int32_t>(os::call(SYS_gettid));
  m.randomState = mix(m.randomState, request.seed);
  seedStrategy();
  if (request.narrates && !trace::recording) {
    trace::initializeSites();
    trace::noteHolders(true);
  }
}

}  // namespace mgo::explore
