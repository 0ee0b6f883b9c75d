// The collector's verifier accepts sound IR, and stops the compiler at each kind of fault.
#include <gtest/gtest.h>

#include "codegen/passes/passes.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace mgo::codegen {
namespace {

// Verifies a function of two pointers, %slot and %value, with this body.
void verify(const std::string& body) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  std::string text =
      "declare void @pause()\n!0 = !{!\"is excused\"}\n"
      "define void @f(ptr addrspace(1) %slot, ptr addrspace(1) %value, i1 %flag) {\nentry:\n" +
      body + "\nret void\n}";
  std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(text, error, context);
  ASSERT_TRUE(module) << error.getMessage().str();
  verifyForCollector(*module->getFunction("f"));
}

TEST(VerifierDeathTest, StoreNeedsBarrierOrExcuse) {
  const std::string store = "store ptr addrspace(1) %value, ptr addrspace(1) %slot";
  verify(store + ", !mgo.no_barrier !0");
  verify("store i64 1, ptr addrspace(1) %slot");
  EXPECT_DEATH(verify(store), "in f, a store has no write barrier");
  EXPECT_DEATH(verify("store <2 x ptr addrspace(1)> zeroinitializer, ptr addrspace(1) %slot"), "no write barrier");
  EXPECT_DEATH(verify("atomicrmw xchg ptr addrspace(1) %slot, ptr addrspace(1) %value seq_cst"), "no write barrier");
}

TEST(VerifierDeathTest, CallNeedsStackMap) {
  verify(R"(call void @pause() [ "deopt"() ])");
  EXPECT_DEATH(verify("call void @pause()"), "a call has no stack map");
}

TEST(VerifierDeathTest, LivePointerMustBeListed) {
  const std::string use = "\nstore i64 1, ptr addrspace(1) %value";
  verify(R"(call void @pause() [ "deopt"(ptr addrspace(1) %value) ])" + use);
  EXPECT_DEATH(verify(R"(call void @pause() [ "deopt"(ptr addrspace(1) %slot) ])" + use),
               "the pointer %value crosses a call that does not list it");
}

TEST(VerifierDeathTest, PointerIsLiveAroundLoop) {
  auto loop = [](const std::string& listed) {
    return "br label %loop\nloop:\nstore i64 1, ptr addrspace(1) %value\ncall void @pause() [ \"deopt\"(" + listed +
           ") ]\nbr i1 %flag, label %loop, label %done\ndone:";
  };
  verify(loop("ptr addrspace(1) %value"));
  EXPECT_DEATH(verify(loop("")), "the pointer %value crosses");
}

TEST(VerifierDeathTest, BaseStandsForDerivedPointer) {
  auto derived = [](const std::string& listed) {
    return "%field = getelementptr i8, ptr addrspace(1) %value, i64 8\ncall void @pause() [ \"deopt\"(ptr "
           "addrspace(1) " +
           listed + ") ]\nstore i64 1, ptr addrspace(1) %field";
  };
  verify(derived("%value"));
  EXPECT_DEATH(verify(derived("%slot")), "the pointer %field crosses");
}

}  // namespace
}  // namespace mgo::codegen
