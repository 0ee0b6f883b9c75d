// The numbers behind constants: fractions that stay exact until they grow very long.
#pragma once

#include <cstdint>
#include <string>

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"

namespace mgo::types {

// numerator / denominator * 2^exponent, in lowest terms and with both parts odd. Keeping the power
// of two apart makes 1e100000 cheap: a fraction longer than kExactBits is rounded to kRoundedBits.
class Rational {
 public:
  static constexpr unsigned kExactBits = 4096;
  static constexpr unsigned kRoundedBits = 512;

  Rational() = default;
  explicit Rational(int64_t value);
  // The arguments are signed, and may be of any width.
  explicit Rational(llvm::APInt numerator, llvm::APInt denominator = llvm::APInt(2, 1), int64_t exponent = 0);
  explicit Rational(const llvm::APFloat& finite);

  int sign() const { return numerator_.isNegative() ? -1 : (numerator_.isZero() ? 0 : 1); }
  bool isInteger() const { return denominator_.isOne() && exponent_ >= 0; }
  bool isRounded() const { return rounded_; }
  // The base-two logarithm, give or take one. Of an integer, exactly the bits that its magnitude needs.
  int64_t magnitude() const;

  llvm::APInt truncated() const;  // Signed, and as wide as need be: check magnitude() first.
  llvm::APFloat toFloat(const llvm::fltSemantics& format) const;  // To nearest, ties to even.
  Rational roundedTo(unsigned bits) const;
  Rational scaled(int64_t exponent) const;  // Times a power of two.
  std::string toString() const;             // Short, for messages.

  static Rational powerOfTen(int64_t exponent);

  Rational operator-() const;
  friend Rational operator+(const Rational& a, const Rational& b);
  friend Rational operator-(const Rational& a, const Rational& b) { return a + -b; }
  friend Rational operator*(const Rational& a, const Rational& b);
  friend Rational operator/(const Rational& a, const Rational& b);

 private:
  Rational derivedFrom(const Rational& a, const Rational& b) &&;

  llvm::APInt numerator_{2, 0};
  llvm::APInt denominator_{2, 1};
  int64_t exponent_ = 0;
  bool rounded_ = false;
};

}  // namespace mgo::types
