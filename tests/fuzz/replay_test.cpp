// A seeded share of the fuzzing: mutants of the project's own tests go through each target.
#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "tests/fuzz/targets.h"

namespace mgo::fuzz {
namespace {

void replay(void (*target)(const std::string&), const char* folder, const char* extension, unsigned mutants) {
  llvm::EnablePrettyStackTrace();
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(TESTS_FOLDER) / folder)) {
    if (entry.path().extension() == extension) paths.insert(entry.path());
  }
  ASSERT_FALSE(paths.empty());
  for (const std::string& path : paths) {
    auto file = llvm::MemoryBuffer::getFile(path);
    ASSERT_TRUE(file) << path;
    for (unsigned seed = 0; seed < mutants; seed++) {
      llvm::PrettyStackTraceFormat shownOnCrash("mutant %u of %s", seed, path.c_str());
      std::mt19937 random(seed);
      target(mutate((*file)->getBuffer().str(), random));
    }
  }
}

TEST(Replay, Lexer) { replay(lexer, "lex", ".mg", 1000); }
TEST(Replay, Parser) { replay(parser, "parse", ".mg", 1000); }
TEST(Replay, CheckerOnInvalidPrograms) { replay(checker, "check", ".mg", 100); }
TEST(Replay, CheckerOnValidPrograms) { replay(checker, "spec", ".mg", 100); }

TEST(Replay, TraceFile) {
  auto file = llvm::MemoryBuffer::getFile(TESTS_FOLDER "/trace/Inputs/everything.trace");
  ASSERT_TRUE(file);
  for (unsigned seed = 0; seed < 150; seed++) {
    llvm::PrettyStackTraceFormat shownOnCrash("mutant %u", seed);
    std::mt19937 random(seed);
    std::string bytes = (*file)->getBuffer().str();
    for (unsigned edits = random() % 20; edits > 0; edits--) bytes[random() % bytes.size()] = random() >> random() % 32;
    traceFile(seed % 3 == 0 ? bytes.substr(0, random() % bytes.size()) : bytes);
  }
}

}  // namespace
}  // namespace mgo::fuzz
