#include "tools/mgo/build.h"
#include "tools/mgo/failure.h"

namespace mgo::tool {
namespace {

int check(const Arguments& arguments) {
  Build build(arguments.operands, buildOptions(arguments));
  exitNow(build.check(build.loadTargets()) ? 0 : kExitFailure);
}

}  // namespace

Command checkCommand() {
  return {"check", "[FILES | PACKAGES]", "Report errors, and compile nothing", "", withLoadFlags({kAllErrorsFlag}),
          check};
}

}  // namespace mgo::tool
