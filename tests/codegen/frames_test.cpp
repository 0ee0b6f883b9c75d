// The passes that make frame maps and stack maps, on IR that is hard to get from source, and the check of frame maps.
#include <gtest/gtest.h>

#include "codegen/passes/passes.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/SourceMgr.h"

namespace mgo::codegen {
namespace {

using namespace llvm;

class Frames : public testing::Test {
 protected:
  // A function of %value and %flag with a variable of two pointers, %pair. In the body, P is a Go pointer's type.
  Function& parse(const std::string& body) {
    std::string text = R"(target datalayout = "A1-ni:1"
        declare void @pause()
        declare void @use(P) "mgo-noescape"
        define void @f(P %value, i1 %flag) {
        entry:
        %pair = alloca [2 x P], addrspace(1)
        %second = getelementptr inbounds nuw i8, P %pair, i64 8
        )" + body + "\nret void\n}";
    for (size_t at = 0; (at = text.find('P', at)) != std::string::npos;) text.replace(at, 1, "ptr addrspace(1)");
    SMDiagnostic error;
    module_ = parseAssemblyString(text, error, context_);
    if (!module_) reportFatalUsageError(error.getMessage());
    return *module_->getFunction("f");
  }

  // Makes the frame's maps, after `spoil` has had its way with each call, and checks them.
  void verify(const std::string& body, function_ref<void(Instruction&)> spoil = [](Instruction&) {}) {
    Function& function = parse(body);
    planFrame(function);
    for (Instruction& call : make_filter_range(instructions(function), isSafepoint)) spoil(call);
    moveToObjectStack(function);
    verifyFrameMaps(function);
  }

  static void forget(Instruction& call) { call.setMetadata(kLiveMetadata, nullptr); }

 private:
  LLVMContext context_;
  std::unique_ptr<Module> module_;
};
using FramesDeathTest = Frames;

constexpr const char* kFault = "in f, a variable is used after a frame map left it out";
const std::string kFill = "store P %value, P %pair\nstore P %value, P %second\n";
const std::string kPause = "call void @pause()\n";

TEST_F(FramesDeathTest, EachKindOfUseNeedsTheVariableListed) {
  for (std::string use : {"load P, P %second", "call void @use(P %pair)", "store P null, P %pair\nload P, P %second",
                          "br label %next\nnext:\nphi P [ %pair, %entry ]"}) {
    verify(kFill + kPause + use);
    EXPECT_DEATH(verify(kFill + kPause + use, forget), kFault) << use;
  }
}

TEST_F(FramesDeathTest, AVariableIsLiveAroundALoop) {
  std::string loop =
      kFill + "br label %loop\nloop:\nload P, P %pair\n" + kPause + "br i1 %flag, label %loop, label %done\ndone:";
  verify(loop);
  EXPECT_DEATH(verify(loop, forget), kFault);
}

TEST_F(FramesDeathTest, AMapMustBeStoredBeforeItsCall) {
  Function& function = parse(kPause + kFill + kPause + "load P, P %pair");
  planFrame(function);
  moveToObjectStack(function);
  verifyFrameMaps(function);
  Instruction* last = to_vector(make_pointer_range(make_filter_range(instructions(function), isSafepoint))).back();
  last->getPrevNode()->moveAfter(last);
  EXPECT_DEATH(verifyFrameMaps(function), kFault);
}

TEST_F(Frames, AVariableIsDeadBeforeItIsOverwritten) {
  verify(kFill + kPause + kFill + "load P, P %pair",
         [](Instruction& call) { EXPECT_FALSE(call.hasMetadata(kLiveMetadata)); });
}

TEST_F(Frames, NoPartOfAListedStructOrVectorIsUndefined) {
  Function& function = parse(R"(
      %struct = insertvalue { P, P, P } { P null, P poison, P undef }, P %value, 0
      %vector = insertelement <2 x P> <P null, P poison>, P %value, i64 0
      %lanes = shufflevector <2 x P> %vector, <2 x P> poison, <2 x i32> <i32 poison, i32 0>)");
  tidyPointers(function);
  std::string text;
  raw_string_ostream(text) << function;
  EXPECT_FALSE(StringRef(text).contains("poison") || StringRef(text).contains("undef")) << text;
}

}  // namespace
}  // namespace mgo::codegen
