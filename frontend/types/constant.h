// Exact constants.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "frontend/ast/ast.h"
#include "llvm/ADT/StringRef.h"

namespace mgo::types {

class Rational;
enum class TypeKind : uint8_t;

// A boolean, a string or a number. A number is just its value: 2, 2.0 and 2+0i are one constant, and
// only its type says how it divides.
class Constant {
 public:
  static constexpr int64_t kMaxIntegerBits = 512;
  static constexpr int64_t kMaxExponent = (int64_t{1} << 31) - 1;  // Of two.
  static constexpr int64_t kMaxStringBytes = 256 << 20;

  Constant() = default;
  static Constant ofBool(bool value);
  static Constant ofInt(int64_t value);
  static Constant ofString(std::string bytes);
  static Constant ofComplex(const Constant& real, const Constant& imag);
  static Constant ofLiteral(const ast::BasicLit& literal);  // Not a constant if its exponent is too large.

  // False for the value of an expression that is not constant.
  explicit operator bool() const { return kind_ != Kind::kNone; }

  // Each of these expects a value that the checker found representable in such a type.
  bool asBool() const { return small_ != 0; }
  uint64_t asBits() const;  // An integer's low 64 bits, in two's complement.
  float asFloat32() const;
  double asFloat64() const;
  llvm::StringRef asString() const;  // Lives as long as any copy of the constant.
  Constant real() const;
  Constant imag() const;

  bool isBool() const { return kind_ == Kind::kBool; }
  bool isString() const { return kind_ == Kind::kString; }
  bool isNumber() const { return kind_ == Kind::kSmall || kind_ == Kind::kLarge; }
  bool isReal() const;
  bool isInteger() const;
  bool isZero() const { return kind_ == Kind::kSmall && small_ == 0; }
  int sign() const;           // Of the real part.
  int64_t magnitude() const;  // The bits before the point in the larger part.
  int64_t stringSize() const { return small_; }
  std::optional<int64_t> toInt64() const;

  // The value as a basic type holds it, rounded if that is a float. Not a constant if it does not fit.
  Constant representedAs(TypeKind kind) const;

  // The operands must suit the operator. A divisor is not zero, and a shift count is small.
  Constant negated() const;
  static Constant arithmetic(ast::Op op, const Constant& a, const Constant& b, bool integers);
  static bool compare(ast::Op op, const Constant& a, const Constant& b);

  std::string toString() const;  // Shortened, for messages.
  std::string key() const;       // Equal for equal values that some sized type holds, and only then.

 private:
  enum class Kind : uint8_t { kNone, kBool, kString, kSmall, kLarge };
  struct Number;
  struct Text;

  static Constant ofNumber(Rational real, Rational imag);
  static Constant concatenate(const Constant& a, const Constant& b);
  Number number() const;
  Constant asInteger() const;

  Kind kind_ = Kind::kNone;
  int64_t small_ = 0;                   // A boolean, a string's size, or any number that fits.
  std::shared_ptr<const void> shared_;  // The Text of a string, or the Number of a kLarge.
};

}  // namespace mgo::types
