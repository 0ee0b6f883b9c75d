#include "tools/mgo/test_report.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/programs.h"

namespace mgo::tool {
namespace {

namespace json = llvm::json;

std::string line(json::Object event) { return llvm::formatv("{0}\n", json::Value(std::move(event))); }

// For the events that test2json cannot derive from the output, and which the go command adds itself.
std::string testEvent(const std::string& importPath, llvm::StringRef action, json::Object event = {}) {
  event["Time"] = llvm::formatv("{0:%FT%TZ}", llvm::sys::toUtcTime(std::time(nullptr))).str();
  event["Action"] = action;
  event["Package"] = importPath;
  return line(std::move(event));
}

}  // namespace

TestReport::TestReport(std::string importPath, bool json) : importPath_(std::move(importPath)) {
  if (!json) return;
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) failOn(llvm::errnoAsErrorCode(), "cannot make a pipe");
  std::string tool = requireTool("test2json"), input = "/proc/self/fd/" + std::to_string(ends[0]), failure;
  llvm::outs().flush();
  signal(SIGCHLD, SIG_DFL);  // If it was inherited as ignored, there would be nothing to wait for.
  converter_ = llvm::sys::ExecuteNoWait(tool, {tool, "-t", "-p", importPath_}, std::nullopt,
                                        {input, std::nullopt, std::nullopt}, 0, &failure);
  if (!converter_.Pid) fail("cannot run " + tool + ": " + failure);
  close(ends[0]);
  pipe_ = std::make_unique<llvm::raw_fd_ostream>(ends[1], /*shouldClose=*/true);
}

TestReport::~TestReport() {
  if (!pipe_) return;
  pipe_.reset();
  if (llvm::sys::Wait(converter_, std::nullopt).ReturnCode != 0) fail("test2json failed");
  // A run that only lists the tests, or whose TestMain runs none, prints no verdict for test2json to read.
  auto isVerdict = [](llvm::StringRef text) {
    text = text.substr(text.rfind(kFramingMark) + 1);
    return text == "PASS" || text == "FAIL" || text.starts_with("FAIL\t") || text.ends_with("\t[no test files]");
  };
  if (llvm::none_of(llvm::split(written_, '\n'), isVerdict))
    llvm::outs() << testEvent(importPath_, "pass", json::Object{{"Elapsed", 0}});
}

void TestReport::write(llvm::StringRef text) {
  ((pipe_ ? *pipe_ : llvm::outs()) << text).flush();
  if (pipe_) written_ += text;
}

std::string TestReport::buildFailure(const std::string& importPath, bool json, llvm::StringRef errors) {
  std::string verdict = "FAIL\t" + importPath + " [build failed]\n";
  if (!json) return verdict;
  std::string events;
  std::string output = "# " + importPath + "\n" + (json::isUTF8(errors) ? errors.str() : json::fixUTF8(errors));
  for (llvm::StringRef text : llvm::split(llvm::StringRef(output).rtrim('\n'), '\n'))
    events += line(json::Object{{"ImportPath", importPath}, {"Action", "build-output"}, {"Output", text.str() + "\n"}});
  return events + line(json::Object{{"ImportPath", importPath}, {"Action", "build-fail"}}) +
         testEvent(importPath, "start") + testEvent(importPath, "output", json::Object{{"Output", verdict}}) +
         testEvent(importPath, "fail", json::Object{{"Elapsed", 0}, {"FailedBuild", importPath}});
}

}  // namespace mgo::tool
