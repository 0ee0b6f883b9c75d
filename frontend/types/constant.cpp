#include "frontend/types/constant.h"

#include <algorithm>
#include <vector>

#include "frontend/types/rational.h"
#include "frontend/types/type.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace mgo::types {

using ast::Op;
using llvm::APFloat;
using llvm::APInt;

struct Constant::Number {
  Rational real;
  Rational imag;
};

// A sum of strings keeps its two halves until its bytes are wanted, so a long chain of `+` is linear.
struct Constant::Text {
  mutable std::string bytes;
  mutable Constant left;
  mutable Constant right;
};

namespace {

// Nothing if the result does not fit in 64 bits, or is not an integer.
std::optional<int64_t> smallArithmetic(Op op, int64_t a, int64_t b, bool integers) {
  int64_t result = 0;
  switch (op) {
    case Op::kAdd:
      return llvm::AddOverflow(a, b, result) ? std::nullopt : std::optional(result);
    case Op::kSub:
      return llvm::SubOverflow(a, b, result) ? std::nullopt : std::optional(result);
    case Op::kMul:
      return llvm::MulOverflow(a, b, result) ? std::nullopt : std::optional(result);
    case Op::kQuo:
      return b != -1 && (integers || a % b == 0) ? std::optional(a / b) : std::nullopt;
    case Op::kAnd:
      return a & b;
    case Op::kOr:
      return a | b;
    case Op::kShl:
      return b < 63 ? smallArithmetic(Op::kMul, a, int64_t{1} << b, true) : std::nullopt;
    default:
      return std::nullopt;
  }
}

APInt integerArithmetic(Op op, APInt a, APInt b) {
  unsigned width = std::max(a.getBitWidth(), b.getBitWidth()) + 1;
  a = a.sext(width);
  b = b.sext(width);
  switch (op) {
    case Op::kQuo:
      return a.sdiv(b);
    case Op::kRem:
      return a.srem(b);
    case Op::kAnd:
      return a & b;
    case Op::kOr:
      return a | b;
    case Op::kXor:
      return a ^ b;
    case Op::kAndNot:
      return a & ~b;
    case Op::kShr:
      return a.ashr(b);
    default:
      llvm_unreachable("not an integer operator");
  }
}

struct IntegerFormat {
  unsigned bits;
  bool isSigned;
};

std::optional<IntegerFormat> integerFormat(TypeKind kind) {
  switch (kind) {
    case TypeKind::kInt8:
      return IntegerFormat{8, true};
    case TypeKind::kInt16:
      return IntegerFormat{16, true};
    case TypeKind::kInt32:
      return IntegerFormat{32, true};
    case TypeKind::kInt:
    case TypeKind::kInt64:
      return IntegerFormat{64, true};
    case TypeKind::kUint8:
      return IntegerFormat{8, false};
    case TypeKind::kUint16:
      return IntegerFormat{16, false};
    case TypeKind::kUint32:
      return IntegerFormat{32, false};
    case TypeKind::kUint:
    case TypeKind::kUint64:
    case TypeKind::kUintptr:
      return IntegerFormat{64, false};
    default:
      return std::nullopt;
  }
}

unsigned takeRadix(llvm::StringRef& digits, ast::LitKind kind) {
  if (digits.consume_front_insensitive("0x")) return 16;
  if (digits.consume_front_insensitive("0o")) return 8;
  if (digits.consume_front_insensitive("0b")) return 2;
  return kind == ast::LitKind::kInt && digits.starts_with("0") ? 8 : 10;
}

std::optional<Rational> parseNumber(llvm::StringRef text, ast::LitKind kind) {
  std::string plain = text.lower();
  std::erase(plain, '_');
  llvm::StringRef rest = plain;
  if (kind == ast::LitKind::kImaginary) rest = rest.drop_back();
  unsigned radix = takeRadix(rest, kind);
  auto [mantissa, exponentText] = rest.split(radix == 16 ? 'p' : 'e');
  auto [whole, fraction] = mantissa.split('.');
  APInt digits;
  if (llvm::StringRef((whole + fraction).str()).getAsInteger(radix, digits)) return std::nullopt;
  if (digits.isZero()) return Rational();
  int32_t exponent = 0;
  exponentText.consume_front("+");
  if (!exponentText.empty() && exponentText.getAsInteger(10, exponent)) return std::nullopt;
  Rational value(digits.zext(digits.getBitWidth() + 1));
  auto places = static_cast<int64_t>(fraction.size());
  return radix == 16 ? value.scaled(exponent - 4 * places) : value * Rational::powerOfTen(exponent - places);
}

std::string quoted(llvm::StringRef bytes) {
  constexpr size_t kLongest = 68;
  size_t shown = std::min(bytes.size(), kLongest);
  while (shown > 0 && shown < bytes.size() && (bytes[shown] & 0xC0) == 0x80) --shown;  // Split no character.
  std::string text = "\"";
  for (char c : bytes.take_front(shown)) {
    if (size_t at = llvm::StringRef("\"\\\n\t\r").find(c); at != llvm::StringRef::npos) {
      text += {'\\', "\"\\ntr"[at]};
    } else if (llvm::isASCII(c) && !llvm::isPrint(c)) {
      text += "\\x" + llvm::utohexstr(c, /*LowerCase=*/true, 2);
    } else {
      text += c;
    }
  }
  return text + (shown < bytes.size() ? "..." : "\"");
}

}  // namespace

Constant Constant::ofBool(bool value) {
  Constant result = ofInt(value ? 1 : 0);
  result.kind_ = Kind::kBool;
  return result;
}

Constant Constant::ofInt(int64_t value) {
  Constant result;
  result.kind_ = Kind::kSmall;
  result.small_ = value;
  return result;
}

Constant Constant::ofString(std::string bytes) {
  Constant result = ofInt(static_cast<int64_t>(bytes.size()));
  result.kind_ = Kind::kString;
  result.shared_ = std::make_shared<Text>(Text{std::move(bytes), {}, {}});
  return result;
}

Constant Constant::concatenate(const Constant& a, const Constant& b) {
  if (a.stringSize() == 0) return b;
  if (b.stringSize() == 0) return a;
  Constant result = a;
  result.small_ += b.small_;
  result.shared_ = std::make_shared<Text>(Text{{}, a, b});
  return result;
}

Constant Constant::ofNumber(Rational real, Rational imag) {
  if (imag.sign() == 0 && real.isInteger() && real.magnitude() <= 64) {
    if (std::optional<int64_t> small = real.truncated().trySExtValue()) return ofInt(*small);
  }
  Constant result;
  result.kind_ = Kind::kLarge;
  result.shared_ = std::make_shared<Number>(Number{std::move(real), std::move(imag)});
  return result;
}

Constant Constant::ofComplex(const Constant& real, const Constant& imag) {
  return ofNumber(real.number().real, imag.number().real);
}

Constant Constant::ofLiteral(const ast::BasicLit& literal) {
  if (literal.literal == ast::LitKind::kString) return ofString(literal.bytes.str());
  if (literal.literal == ast::LitKind::kRune) return ofInt(literal.rune);
  int64_t small = 0;
  if (literal.literal == ast::LitKind::kInt && !literal.text.getAsInteger(0, small)) return ofInt(small);
  std::optional<Rational> value = parseNumber(literal.text, literal.literal);
  if (!value || value->magnitude() > kMaxExponent) return {};
  if (value->magnitude() < -kMaxExponent) return ofInt(0);
  return literal.literal == ast::LitKind::kImaginary ? ofNumber({}, *value) : ofNumber(*value, {});
}

Constant::Number Constant::number() const {
  return kind_ == Kind::kLarge ? *static_cast<const Number*>(shared_.get()) : Number{Rational(small_), {}};
}

// Rounding may leave a quotient such as 1e2000/1e1999 a hair away from the integer that it is.
Constant Constant::asInteger() const {
  if (kind_ == Kind::kSmall) return *this;
  if (!isReal()) return {};
  Rational value = number().real;
  if (value.isRounded()) value = value.roundedTo(Rational::kRoundedBits - 16);
  return value.isInteger() ? ofNumber(value, {}) : Constant();
}

uint64_t Constant::asBits() const {
  if (kind_ != Kind::kLarge) return small_;
  return asInteger().number().real.truncated().sextOrTrunc(64).getZExtValue();
}

float Constant::asFloat32() const { return number().real.toFloat(APFloat::IEEEsingle()).convertToFloat(); }
double Constant::asFloat64() const { return number().real.toFloat(APFloat::IEEEdouble()).convertToDouble(); }

llvm::StringRef Constant::asString() const {
  const auto* text = static_cast<const Text*>(shared_.get());
  if (!text->left) return text->bytes;
  text->bytes.reserve(small_);
  std::vector<const Constant*> pending = {&text->right, &text->left};
  while (!pending.empty()) {
    const auto* part = static_cast<const Text*>(pending.back()->shared_.get());
    pending.pop_back();
    if (part->left) {
      pending.insert(pending.end(), {&part->right, &part->left});
    } else {
      text->bytes += part->bytes;
    }
  }
  text->left = text->right = {};
  return text->bytes;
}

Constant Constant::real() const { return kind_ == Kind::kSmall ? *this : ofNumber(number().real, {}); }
Constant Constant::imag() const { return kind_ == Kind::kSmall ? ofInt(0) : ofNumber(number().imag, {}); }
bool Constant::isReal() const { return isNumber() && imag().isZero(); }
bool Constant::isInteger() const { return static_cast<bool>(asInteger()); }
int Constant::sign() const { return kind_ == Kind::kSmall ? (small_ > 0) - (small_ < 0) : number().real.sign(); }

int64_t Constant::magnitude() const {
  if (kind_ != Kind::kLarge) return llvm::bit_width(llvm::AbsoluteValue(small_));
  Number parts = number();
  if (parts.imag.sign() == 0) return parts.real.magnitude();
  if (parts.real.sign() == 0) return parts.imag.magnitude();
  return std::max(parts.real.magnitude(), parts.imag.magnitude());
}

std::optional<int64_t> Constant::toInt64() const {
  Constant integer = asInteger();
  return integer.kind_ == Kind::kSmall ? std::optional(integer.small_) : std::nullopt;
}

Constant Constant::representedAs(TypeKind kind) const {
  auto keptIf = [](bool fits, const Constant& value) { return fits ? value : Constant(); };
  auto rounded = [&](const llvm::fltSemantics& format) {
    if (!isNumber()) return Constant();
    APFloat real = number().real.toFloat(format);
    APFloat imag = number().imag.toFloat(format);
    return real.isFinite() && imag.isFinite() ? ofNumber(Rational(real), Rational(imag)) : Constant();
  };
  if (std::optional<IntegerFormat> format = integerFormat(kind)) {
    Constant integer = asInteger();
    if (integer.kind_ == Kind::kLarge) {
      return keptIf(format->bits == 64 && !format->isSigned && sign() > 0 && integer.magnitude() <= 64, integer);
    }
    int64_t value = integer.small_;
    return keptIf(
        format->isSigned ? llvm::isIntN(format->bits, value) : value >= 0 && llvm::isUIntN(format->bits, value),
        integer);
  }
  switch (kind) {
    case TypeKind::kBool:
    case TypeKind::kUntypedBool:
      return keptIf(isBool(), *this);
    case TypeKind::kString:
    case TypeKind::kUntypedString:
      return keptIf(isString(), *this);
    case TypeKind::kUntypedInt:
    case TypeKind::kUntypedRune:
      return keptIf(magnitude() <= Rational::kExactBits, asInteger());
    case TypeKind::kUntypedFloat:
      return keptIf(isReal(), *this);
    case TypeKind::kUntypedComplex:
      return keptIf(isNumber(), *this);
    case TypeKind::kFloat32:
      return keptIf(isReal(), rounded(APFloat::IEEEsingle()));
    case TypeKind::kFloat64:
      return keptIf(isReal(), rounded(APFloat::IEEEdouble()));
    case TypeKind::kComplex64:
      return rounded(APFloat::IEEEsingle());
    case TypeKind::kComplex128:
      return rounded(APFloat::IEEEdouble());
    default:
      return {};
  }
}

Constant Constant::negated() const { return arithmetic(Op::kSub, ofInt(0), *this, false); }

Constant Constant::arithmetic(Op op, const Constant& a, const Constant& b, bool integers) {
  if (a.isString()) return concatenate(a, b);
  if (a.isBool()) return ofBool(op == Op::kLogicalAnd ? a.asBool() && b.asBool() : a.asBool() || b.asBool());
  if (a.kind_ == Kind::kSmall && b.kind_ == Kind::kSmall) {
    if (std::optional<int64_t> result = smallArithmetic(op, a.small_, b.small_, integers)) return ofInt(*result);
  }
  Number x = a.number();
  Number y = b.number();
  if (op == Op::kAdd) return ofNumber(x.real + y.real, x.imag + y.imag);
  if (op == Op::kSub) return ofNumber(x.real - y.real, x.imag - y.imag);
  if (op == Op::kMul) return ofNumber(x.real * y.real - x.imag * y.imag, x.real * y.imag + x.imag * y.real);
  if (op == Op::kShl) return ofNumber(x.real.scaled(b.small_), {});
  if (integers) return ofNumber(Rational(integerArithmetic(op, x.real.truncated(), y.real.truncated())), {});
  if (y.imag.sign() == 0) return ofNumber(x.real / y.real, x.imag / y.real);
  Rational norm = y.real * y.real + y.imag * y.imag;
  return ofNumber((x.real * y.real + x.imag * y.imag) / norm, (x.imag * y.real - x.real * y.imag) / norm);
}

bool Constant::compare(Op op, const Constant& a, const Constant& b) {
  int order = 0;
  if (a.isString()) {
    order = a.asString().compare(b.asString());
  } else if (a.isBool()) {
    order = a.asBool() == b.asBool() ? 0 : 1;
  } else {
    Constant difference = arithmetic(Op::kSub, a, b, false);
    order = difference.isReal() ? difference.sign() : 1;
  }
  if (order < 0) return op == Op::kNe || op == Op::kLt || op == Op::kLe;
  if (order > 0) return op == Op::kNe || op == Op::kGt || op == Op::kGe;
  return op == Op::kEq || op == Op::kLe || op == Op::kGe;
}

std::string Constant::toString() const {
  if (isBool()) return asBool() ? "true" : "false";
  if (isString()) return quoted(asString());
  if (isReal()) return number().real.toString();
  return "(" + number().real.toString() + " + " + number().imag.toString() + "i)";
}

std::string Constant::key() const {
  if (isString()) return asString().str();
  if (kind_ != Kind::kLarge || (isInteger() && magnitude() <= 64)) return toString();
  return llvm::utohexstr(llvm::bit_cast<uint64_t>(asFloat64())) + " " +
         llvm::utohexstr(llvm::bit_cast<uint64_t>(imag().asFloat64()));
}

}  // namespace mgo::types
