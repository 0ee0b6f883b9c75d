#include "frontend/lex/literal.h"

#include "frontend/lex/characters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace mgo::lex {
namespace {

// Reads the characters between a literal's quotes.
class QuotedReader {
 public:
  struct Character {
    uint32_t value = 0;
    bool isByte = false;  // \x80 and \200 are one byte of a string, while \u0080 is two.
  };

  QuotedReader(llvm::StringRef text, SourceRange range, Reporter& reporter)
      : quote_(text.front()), rest_(text.drop_front().drop_back()), reporter_(reporter), end_(range.end - 1) {}

  bool done() const { return rest_.empty(); }

  Character next() {
    start_ = here();
    if (!rest_.consume_front("\\")) return {takeRune(rest_)};
    if (rest_.front() >= '0' && rest_.front() <= '7') return octalEscape();
    uint32_t letter = takeRune(rest_);
    if (letter == 'x') return {digits(2, 16), true};
    if (letter == 'u' || letter == 'U') return unicodeEscape(letter == 'u' ? 4 : 8);
    if (letter == '\\' || letter == quote_) return {letter};
    size_t index = std::u32string_view(U"abfnrtv").find(letter);
    if (index != std::u32string_view::npos) return {static_cast<uint32_t>("\a\b\f\n\r\t\v"[index])};
    return fail(diag::kUnknownEscape);
  }

 private:
  SourceLoc here() const { return end_ - rest_.size(); }

  Character fail(diag::Message<> message) {
    reporter_.error({start_, here()}, message);
    return {};
  }

  uint32_t digits(int count, uint32_t base) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++, rest_ = rest_.drop_front()) {
      if (done() || llvm::hexDigitValue(rest_.front()) >= base) {
        reporter_.error({start_, here()}, diag::kShortEscape, count, base == 8 ? "octal" : "hexadecimal");
        return 0;
      }
      value = value * base + llvm::hexDigitValue(rest_.front());
    }
    return value;
  }

  Character octalEscape() {
    uint32_t value = digits(3, 8);
    return value > 255 ? fail(diag::kOctalEscapeTooLarge) : Character{value, true};
  }

  Character unicodeEscape(int count) {
    uint32_t value = digits(count, 16);
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    return surrogate || value > 0x10FFFF ? fail(diag::kInvalidCodePoint) : Character{value};
  }

  unsigned char quote_;
  llvm::StringRef rest_;
  Reporter& reporter_;
  SourceLoc start_ = 0;  // Of the character being read.
  SourceLoc end_;
};

struct Radix {
  unsigned base;
  const char* name;
};

// Removes a number's prefix.
Radix takeRadix(llvm::StringRef& text) {
  if (text.consume_front_insensitive("0x")) return {16, "hexadecimal"};
  if (text.consume_front_insensitive("0b")) return {2, "binary"};
  if (text.consume_front_insensitive("0o")) return {8, "octal"};
  bool integer = text.find_first_of(".eEi") == llvm::StringRef::npos;
  return integer && text.starts_with("0") ? Radix{8, "octal"} : Radix{10, "decimal"};
}

}  // namespace

std::string decodeString(llvm::StringRef text, SourceRange range, Reporter& reporter) {
  std::string value;
  if (text.front() == '`') {
    value = text.str();
    std::erase_if(value, [](char c) { return c == '\r' || c == '`'; });
    return value;
  }
  for (QuotedReader reader(text, range, reporter); !reader.done();) {
    QuotedReader::Character character = reader.next();
    if (character.isByte || character.value < 0x80) {
      value += static_cast<char>(character.value);
    } else {
      char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
      char* end = bytes;
      llvm::ConvertCodePointToUTF8(character.value, end);
      value.append(bytes, end);
    }
  }
  return value;
}

uint32_t decodeRune(llvm::StringRef text, SourceRange range, Reporter& reporter) {
  QuotedReader reader(text, range, reporter);
  if (reader.done()) {
    reporter.error(range, diag::kEmptyRune);
    return 0;
  }
  uint32_t value = reader.next().value;
  if (!reader.done()) reporter.error(range, diag::kLongRune);
  return value;
}

void reportBadNumber(llvm::StringRef text, SourceRange range, Reporter& reporter) {
  llvm::StringRef rest = text;
  Radix radix = takeRadix(rest);
  llvm::StringRef mantissa =
      rest.take_while([&](char c) { return c == '_' || c == '.' || llvm::hexDigitValue(c) < radix.base; });
  llvm::StringRef tail = rest.drop_front(mantissa.size());

  if (!tail.empty() && llvm::isDigit(tail.front())) {
    reporter.error(range, diag::kInvalidDigit, tail.take_front(), radix.name);
  } else if (mantissa.trim("_.").empty()) {
    reporter.error(range, diag::kNoDigits, radix.name);
  } else if (tail.equals_insensitive(radix.base == 16 ? "p" : "e")) {
    reporter.error(range, diag::kEmptyExponent);
  } else if (radix.base == 16 && mantissa.contains('.') && tail.empty()) {
    reporter.error(range, diag::kMissingHexExponent);
  } else if (mantissa.ends_with("_") || text.contains("__") || text.contains("_.") || text.contains("._")) {
    reporter.error(range, diag::kMisplacedUnderscore);
  } else {
    reporter.error(range, diag::kInvalidNumber, text);
  }
}

}  // namespace mgo::lex
