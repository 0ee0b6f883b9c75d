// The layer of values by itself, with no source. Operations on constants fold, which shows what they mean.
#include "codegen/lower/values/operations.h"

#include <gtest/gtest.h>

#include "frontend/check/check.h"
#include "frontend/diag/diagnostics.h"

namespace mgo::codegen {
namespace {

// A call of the runtime with an operand of the wrong kind, or with too few, does not compile.
static_assert(std::is_invocable_v<decltype(runtime::chanSend), PointerValue, PointerValue>);
static_assert(!std::is_invocable_v<decltype(runtime::chanSend), PointerValue, IntegerValue>);
static_assert(!std::is_invocable_v<decltype(runtime::chanSend), PointerValue>);

class Operations : public testing::Test {
 protected:
  Value number(TypeKind kind, int64_t value) { return convert(ir_, ir_.integer(value), ir_.basic(kind)); }
  static int64_t folded(const Value& value) { return cast<llvm::ConstantInt>(value.scalar())->getSExtValue(); }
  size_t count(unsigned opcode) {
    return llvm::count_if(*ir_.GetInsertBlock(), [&](auto& instruction) { return instruction.getOpcode() == opcode; });
  }

  SourceManager sources_;
  Diagnostics diagnostics_{sources_};
  check::Checker checker_{sources_, diagnostics_};
  Package package_;
  Input input_{sources_, checker_.info(), checker_.types(), package_, {}, {}};
  llvm::LLVMContext context_;
  llvm::Module module_{"test", context_};
  Unit unit_{input_, {}, module_};
  Builder ir_{unit_, {.symbol = "test.f", .signature = unit_.niladic}};
};

TEST_F(Operations, ConversionsExtendByTheSignOfTheSource) {
  EXPECT_EQ(folded(convert(ir_, number(TypeKind::kInt8, -1), ir_.basic(TypeKind::kInt))), -1);
  EXPECT_EQ(folded(convert(ir_, number(TypeKind::kUint8, -1), ir_.basic(TypeKind::kInt))), 255);
}

TEST_F(Operations, ShiftsByTheWidthOrMoreAreDefined) {
  Value far = number(TypeKind::kUint64, 70);
  EXPECT_EQ(folded(arithmetic(ir_, ast::Op::kShl, number(TypeKind::kInt32, 1), far)), 0);
  EXPECT_EQ(folded(arithmetic(ir_, ast::Op::kShr, number(TypeKind::kInt32, -8), far)), -1);
}

TEST_F(Operations, OrderDependsOnTheSign) {
  auto below = [&](TypeKind kind) { return compare(ir_, ast::Op::kLt, number(kind, -1), number(kind, 1)); };
  EXPECT_EQ(below(TypeKind::kInt), ir_.getTrue());
  EXPECT_EQ(below(TypeKind::kUint), ir_.getFalse());
}

TEST_F(Operations, SmallValuesAreLeavesAndLargeOnesStayInMemory) {
  auto read = [&](int64_t length) {
    return ir_.load(ir_.temporary(unit_.types.arrayOf(ir_.basic(TypeKind::kInt), length)));
  };
  Value large = read(abi::kMaxLeaves + 1);
  EXPECT_EQ(count(llvm::Instruction::Load), 0U);
  EXPECT_NE(ir_.stable(large).scalar(), large.scalar());
  EXPECT_FALSE(read(3).borrowed);
  EXPECT_EQ(count(llvm::Instruction::Load), 3U);
}

}  // namespace
}  // namespace mgo::codegen
