#include "frontend/types/rational.h"

#include <algorithm>
#include <cmath>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::types {

using llvm::APFloat;
using llvm::APInt;

namespace {

APInt narrowed(const APInt& value) { return value.sextOrTrunc(std::max(value.getSignificantBits(), 2U)); }

APInt product(const APInt& a, const APInt& b) {
  unsigned width = a.getBitWidth() + b.getBitWidth();
  return a.sext(width) * b.sext(width);
}

APInt shiftedLeft(const APInt& value, int64_t count) { return value.sext(value.getBitWidth() + count).shl(count); }

// The magnitude of a fraction as `bits` or one more binary digits, times 2^exponent. The last digit
// is set if any that follow would be, so that rounding the digits rounds the fraction.
struct Digits {
  APInt digits;
  int64_t exponent;
};

Digits leadingDigits(const APInt& numerator, const APInt& denominator, unsigned bits) {
  APInt top = numerator.sext(numerator.getBitWidth() + 1).abs();
  int64_t shift = int64_t{bits} + denominator.getActiveBits() - top.getActiveBits();
  top = shiftedLeft(top, std::max<int64_t>(shift, 0));
  APInt bottom = shiftedLeft(denominator, std::max<int64_t>(-shift, 0));
  unsigned width = std::max(top.getBitWidth(), bottom.getBitWidth());
  APInt quotient;
  APInt remainder;
  APInt::udivrem(top.zext(width), bottom.zext(width), quotient, remainder);
  if (!remainder.isZero()) quotient.setBit(0);
  return {quotient.zextOrTrunc(bits + 3), -shift};
}

std::string formatted(double value, int digits) {
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.*g", digits, value);
  return text;
}

}  // namespace

Rational::Rational(int64_t value) : Rational(APInt(64, value, /*isSigned=*/true)) {}

Rational::Rational(APInt numerator, APInt denominator, int64_t exponent) {
  if (numerator.isZero()) return;
  exponent_ = exponent + numerator.countr_zero() - denominator.countr_zero();
  numerator.ashrInPlace(numerator.countr_zero());
  denominator.ashrInPlace(denominator.countr_zero());
  if (!denominator.isOne()) {
    unsigned width = std::max(numerator.getSignificantBits(), denominator.getSignificantBits()) + 1;
    numerator = numerator.sextOrTrunc(width);
    denominator = denominator.sextOrTrunc(width);
    APInt divisor = llvm::APIntOps::GreatestCommonDivisor(numerator.abs(), denominator.abs());
    if (denominator.isNegative()) divisor.negate();
    numerator = numerator.sdiv(divisor);
    denominator = denominator.sdiv(divisor);
  }
  numerator_ = narrowed(numerator);
  denominator_ = narrowed(denominator);
  if (std::max(numerator_.getBitWidth(), denominator_.getBitWidth()) > kExactBits) *this = roundedTo(kRoundedBits);
}

Rational::Rational(const APFloat& finite) {
  constexpr int kDigits = 53;
  int exponent = 0;
  double fraction = std::frexp(finite.convertToDouble(), &exponent);
  *this = Rational(static_cast<int64_t>(std::ldexp(fraction, kDigits))).scaled(exponent - kDigits);
}

int64_t Rational::magnitude() const {
  if (sign() == 0) return 0;
  return exponent_ + numerator_.abs().getActiveBits() - (denominator_.getActiveBits() - 1);
}

APInt Rational::truncated() const {
  if (isInteger()) return shiftedLeft(numerator_, exponent_);
  APInt top = shiftedLeft(numerator_, std::max<int64_t>(exponent_, 0));
  APInt bottom = shiftedLeft(denominator_, std::max<int64_t>(-exponent_, 0));
  unsigned width = std::max(top.getBitWidth(), bottom.getBitWidth());
  return narrowed(top.sext(width).sdiv(bottom.sext(width)));
}

APFloat Rational::toFloat(const llvm::fltSemantics& format) const {
  // Quadruple precision holds these digits exactly, at any exponent that matters to a double.
  constexpr unsigned kDigits = 100;
  constexpr int64_t kFarOutOfRange = 5000;
  if (sign() == 0) return APFloat::getZero(format);
  auto [digits, exponent] = leadingDigits(numerator_, denominator_, kDigits);
  APFloat result(APFloat::IEEEquad());
  result.convertFromAPInt(digits, /*IsSigned=*/false, APFloat::rmNearestTiesToEven);
  result = scalbn(result, static_cast<int>(std::clamp(exponent + exponent_, -kFarOutOfRange, kFarOutOfRange)),
                  APFloat::rmNearestTiesToEven);
  bool inexact = false;
  result.convert(format, APFloat::rmNearestTiesToEven, &inexact);
  if (sign() < 0 && !result.isZero()) result.changeSign();  // Constants have no negative zero.
  return result;
}

Rational Rational::roundedTo(unsigned bits) const {
  if (sign() == 0) return *this;
  auto [digits, exponent] = leadingDigits(numerator_, denominator_, bits + 2);
  APInt nearest = (digits + 2).lshr(2);
  Rational result(sign() < 0 ? -nearest : nearest, APInt(2, 1), exponent_ + exponent + 2);
  result.rounded_ = true;
  return result;
}

Rational Rational::scaled(int64_t exponent) const {
  Rational result = *this;
  if (sign() != 0) result.exponent_ += exponent;
  return result;
}

std::string Rational::toString() const {
  constexpr int64_t kPrintedInFull = 256;
  constexpr int64_t kWithinDouble = 1000;
  if (isInteger() && magnitude() <= kPrintedInFull) return llvm::toString(truncated(), 10, /*Signed=*/true);
  if (std::abs(magnitude()) < kWithinDouble) {
    double value = toFloat(APFloat::IEEEdouble()).convertToDouble();
    std::string brief = formatted(value, 6);
    return brief.find('.') != std::string::npos ? brief : formatted(value, 15);
  }
  auto tens = static_cast<int64_t>(std::floor(static_cast<double>(magnitude() - 1) * std::log10(2.0)));
  double leading = (*this / powerOfTen(tens)).toFloat(APFloat::IEEEdouble()).convertToDouble();
  if (std::abs(leading) > 9.999995) {
    leading /= 10;
    ++tens;
  }
  return formatted(leading, 6) + (tens < 0 ? "e" : "e+") + std::to_string(tens);
}

Rational Rational::powerOfTen(int64_t exponent) {
  if (exponent < 0) return Rational(1) / powerOfTen(-exponent);
  Rational result(1);
  for (Rational square(10); exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) result = result * square;
    if (exponent > 1) square = square * square;
  }
  return result;
}

Rational Rational::derivedFrom(const Rational& a, const Rational& b) && {
  if (!a.rounded_ && !b.rounded_) return std::move(*this);
  return roundedTo(kRoundedBits);
}

Rational Rational::operator-() const {
  Rational result = *this;
  result.numerator_ = narrowed(-numerator_.sext(numerator_.getBitWidth() + 1));
  return result;
}

Rational operator+(const Rational& a, const Rational& b) {
  if (a.sign() == 0) return b;
  if (b.sign() == 0) return a;
  // Beyond this gap the sum would be rounded, and the smaller term lost.
  constexpr int64_t kNegligible = 2 * int64_t{Rational::kExactBits};
  if (a.magnitude() - b.magnitude() > kNegligible) return a;
  if (b.magnitude() - a.magnitude() > kNegligible) return b;
  int64_t exponent = std::min(a.exponent_, b.exponent_);
  APInt left = shiftedLeft(product(a.numerator_, b.denominator_), a.exponent_ - exponent);
  APInt right = shiftedLeft(product(b.numerator_, a.denominator_), b.exponent_ - exponent);
  unsigned width = std::max(left.getBitWidth(), right.getBitWidth()) + 1;
  return Rational(left.sext(width) + right.sext(width), product(a.denominator_, b.denominator_), exponent)
      .derivedFrom(a, b);
}

Rational operator*(const Rational& a, const Rational& b) {
  return Rational(product(a.numerator_, b.numerator_), product(a.denominator_, b.denominator_),
                  a.exponent_ + b.exponent_)
      .derivedFrom(a, b);
}

Rational operator/(const Rational& a, const Rational& b) {
  return Rational(product(a.numerator_, b.denominator_), product(a.denominator_, b.numerator_),
                  a.exponent_ - b.exponent_)
      .derivedFrom(a, b);
}

}  // namespace mgo::types
