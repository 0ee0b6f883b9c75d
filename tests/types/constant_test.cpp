#include "frontend/types/constant.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>

#include "frontend/types/type.h"

namespace mgo::types {
namespace {

using ast::LitKind;
using ast::Op;

Constant literal(llvm::StringRef text, LitKind kind = LitKind::kFloat) {
  ast::BasicLit syntax;
  syntax.literal = kind;
  syntax.text = text;
  return Constant::ofLiteral(syntax);
}

Constant integer(int64_t value) { return Constant::ofInt(value); }
Constant exactly(Op op, const Constant& a, const Constant& b) { return Constant::arithmetic(op, a, b, false); }
Constant wholly(Op op, const Constant& a, const Constant& b) { return Constant::arithmetic(op, a, b, true); }
Constant powerOfTwo(int64_t exponent) { return wholly(Op::kShl, integer(1), integer(exponent)); }
bool equal(const Constant& a, const Constant& b) { return Constant::compare(Op::kEq, a, b); }
bool fits(const Constant& value, TypeKind kind) { return static_cast<bool>(value.representedAs(kind)); }

TEST(Constant, ReadsEveryFormOfLiteral) {
  for (const char* text : {"255", "0xFF", "0X_f_f", "0377", "0o377", "0O377", "0b1111_1111"}) {
    EXPECT_EQ(literal(text, LitKind::kInt).toInt64(), 255) << text;
  }
  for (const char* text : {"255.", "0255.0", "25.5e1", "2_550E-1", ".255e+3", "0x1.FEp7", "0x.ffP+8"}) {
    EXPECT_EQ(literal(text).toInt64(), 255) << text;
  }
  EXPECT_EQ(literal("0377i", LitKind::kImaginary).imag().toInt64(), 377);
  EXPECT_EQ(literal("0o377i", LitKind::kImaginary).imag().toInt64(), 255);
  EXPECT_EQ(literal("18446744073709551615", LitKind::kInt).asBits(), ~uint64_t{0});
  EXPECT_FALSE(literal("1e9999999999"));
  EXPECT_TRUE(literal("0e9999999999").isZero());
}

TEST(Constant, FractionsAreExact) {
  EXPECT_TRUE(equal(exactly(Op::kAdd, literal("0.1"), literal("0.2")), literal("0.3")));
  EXPECT_EQ(exactly(Op::kMul, exactly(Op::kQuo, integer(1), integer(-3)), integer(3)).toInt64(), -1);
  EXPECT_EQ(exactly(Op::kSub, exactly(Op::kAdd, literal("1e1000"), integer(1)), literal("1e1000")).toInt64(), 1);
  EXPECT_EQ(exactly(Op::kQuo, literal("1e100000"), literal("1e99998")).toInt64(), 100);
  EXPECT_FALSE(exactly(Op::kQuo, integer(7), integer(2)).isInteger());
}

TEST(Constant, IntegersAgreeWithWiderMachineArithmetic) {
  std::mt19937_64 random(1);
  auto pick = [&] { return static_cast<int64_t>(random()) >> (random() % 64); };
  auto check = [](const Constant& got, __int128 want) {
    EXPECT_EQ(got.asBits(), static_cast<uint64_t>(want));
    EXPECT_EQ(wholly(Op::kShr, got, integer(64)).toInt64(), static_cast<int64_t>(want >> 64));
  };
  for (int round = 0; round < 2000; ++round) {
    int64_t a = round == 0 ? std::numeric_limits<int64_t>::min() : pick();
    int64_t b = round == 0 ? -1 : pick();
    int64_t c = pick() | 1;
    __int128 product = __int128{a} * b;
    Constant wide = wholly(Op::kMul, integer(a), integer(b));
    check(wide, product);
    check(wholly(Op::kAdd, integer(a), integer(b)), __int128{a} + b);
    check(wholly(Op::kSub, wide, integer(c)), product - c);
    check(wholly(Op::kQuo, wide, integer(c)), product / c);
    check(wholly(Op::kRem, wide, integer(c)), product % c);
    check(wholly(Op::kXor, wide, integer(c)), product ^ c);
    check(wholly(Op::kAndNot, wide, integer(c)), product & ~__int128{c});
    check(wholly(Op::kShr, integer(a), integer(round % 100)), __int128{a} >> (round % 100));
  }
}

TEST(Constant, RoundsAsTheCLibraryDoes) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 500; ++round) {
    std::string digits = std::to_string(random()) + "e";
    std::string wide = digits + std::to_string(static_cast<int>(random() % 640) - 352);
    std::string narrow = digits + std::to_string(static_cast<int>(random() % 86) - 68);
    EXPECT_EQ(literal(wide).asFloat64(), std::strtod(wide.c_str(), nullptr)) << wide;
    EXPECT_EQ(literal(narrow).asFloat32(), std::strtof(narrow.c_str(), nullptr)) << narrow;
  }
  EXPECT_EQ(integer(16777217).asFloat32(), 16777216.0F);  // A tie goes to the even neighbour.
  EXPECT_EQ(literal("16777217.000000000000000000000000000000000001").asFloat32(), 16777218.0F);
  EXPECT_FALSE(std::signbit(literal("1e-999").negated().asFloat64()));
}

TEST(Constant, FitsATypeUpToItsLimitAndNoFurther) {
  EXPECT_TRUE(fits(integer(-128), TypeKind::kInt8));
  EXPECT_FALSE(fits(integer(128), TypeKind::kInt8));
  EXPECT_FALSE(fits(integer(-1), TypeKind::kUint64));
  EXPECT_TRUE(fits(powerOfTwo(63).negated(), TypeKind::kInt));
  EXPECT_FALSE(fits(powerOfTwo(63), TypeKind::kInt));
  EXPECT_TRUE(fits(wholly(Op::kSub, powerOfTwo(64), integer(1)), TypeKind::kUint64));
  EXPECT_FALSE(fits(powerOfTwo(64), TypeKind::kUint64));
  EXPECT_FALSE(fits(literal("0.5"), TypeKind::kInt));
  EXPECT_TRUE(fits(literal("3.4028235e38"), TypeKind::kFloat32));
  EXPECT_FALSE(fits(literal("3.4028236e38"), TypeKind::kFloat32));
  EXPECT_FALSE(fits(literal("1i", LitKind::kImaginary), TypeKind::kFloat64));
  EXPECT_FALSE(fits(Constant::ofString("1"), TypeKind::kInt));
  EXPECT_FALSE(fits(Constant::ofBool(true), TypeKind::kInt));
}

TEST(Constant, ComplexNumbersMultiplyAndDivide) {
  Constant a = Constant::ofComplex(integer(1), integer(2));
  Constant b = Constant::ofComplex(integer(3), integer(-4));
  EXPECT_EQ(exactly(Op::kMul, a, b).toString(), "(11 + 2i)");
  EXPECT_EQ(exactly(Op::kQuo, a, b).toString(), "(-0.2 + 0.4i)");
  EXPECT_FALSE(equal(a, a.real()));
}

TEST(Constant, JoinsStringsWithoutCopyingThem) {
  Constant ab = exactly(Op::kAdd, Constant::ofString("a"), Constant::ofString("b"));
  Constant text = exactly(Op::kAdd, ab, exactly(Op::kAdd, Constant::ofString("\n"), ab));
  EXPECT_EQ(text.asString(), "ab\nab");
  EXPECT_EQ(text.toString(), R"("ab\nab")");
  EXPECT_TRUE(Constant::compare(Op::kLt, ab, text));
  for (int i = 0; i < 40; ++i) ab = exactly(Op::kAdd, ab, ab);
  EXPECT_EQ(ab.stringSize(), int64_t{2} << 40);
}

}  // namespace
}  // namespace mgo::types
