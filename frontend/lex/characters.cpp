#include "frontend/lex/characters.h"

#include <algorithm>

#include "frontend/lex/letters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

namespace mgo::lex {
namespace {

// With a byte-order mark, or else ASCII with every other byte zero.
bool looksLikeUtf16(llvm::StringRef text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return true;
  return text.size() >= 4 && !text[0] == !text[2] && !text[1] == !text[3] && !text[0] != !text[1];
}

// As in "U+0040 '@'".
std::string describe(llvm::StringRef character, uint32_t rune) {
  std::string digits = llvm::utohexstr(rune);
  std::string text = "U+" + std::string(4 - std::min<size_t>(digits.size(), 4), '0') + digits;
  bool visible = llvm::sys::unicode::columnWidthUTF8(character) > 0 && categorize(character) != Category::kSpace;
  return visible ? text + " '" + character.str() + "'" : text;
}

}  // namespace

bool checkEncoding(const SourceFile& source, Reporter& reporter) {
  llvm::StringRef text = source.text;
  auto fail = [&](const unsigned char* at, diag::Message<> message) {
    SourceLoc loc = source.base + (at - text.bytes_begin());
    reporter.error({loc, loc + 1}, message);
    return false;
  };
  if (looksLikeUtf16(text)) return fail(text.bytes_begin(), diag::kUtf16);

  const unsigned char* end = text.bytes_end();
  auto unusual = [](unsigned char byte) { return static_cast<signed char>(byte) <= 0; };
  for (const unsigned char* at = text.bytes_begin(); (at = std::find_if(at, end, unusual)) != end;) {
    if (*at == 0) return fail(at, diag::kNulCharacter);
    size_t size = llvm::getUTF8SequenceSize(at, end);
    if (size == 0) return fail(at, diag::kInvalidUtf8);
    if (size == 3 && at[0] == 0xEF && at[1] == 0xBB && at[2] == 0xBF) fail(at, diag::kStrayByteOrderMark);
    at += size;
  }
  return !reporter.failed();
}

void checkWideName(llvm::StringRef name, SourceLoc loc, Reporter& reporter) {
  for (llvm::StringRef rest = name; !rest.empty(); takeRune(rest)) {
    Category category = categorize(rest);
    if (category <= Category::kOtherLetter) continue;
    if (category == Category::kDigit && rest.size() < name.size()) continue;
    return reportBadCharacter(rest, loc + (name.size() - rest.size()), reporter);
  }
}

void reportBadCharacter(llvm::StringRef text, SourceLoc loc, Reporter& reporter) {
  llvm::StringRef rest = text;
  uint32_t rune = takeRune(rest);
  llvm::StringRef character = text.drop_back(rest.size());
  SourceRange range{loc, static_cast<SourceLoc>(loc + character.size())};
  std::string shown = describe(character, rune);
  if (rune >= U'‘' && rune <= U'‟') {
    reporter.error(range, diag::kCurlyQuote, shown, rune < U'“' ? "'" : "\"");
  } else if (categorize(character) == Category::kDigit) {
    reporter.error(range, diag::kNameStartsWithDigit, shown);
  } else if (categorize(character) == Category::kSpace) {
    reporter.error(range, diag::kUnusualSpace, shown);
  } else {
    reporter.error(range, diag::kInvalidCharacter, shown);
  }
}

uint32_t takeRune(llvm::StringRef& text) {
  const llvm::UTF8* at = text.bytes_begin();
  llvm::UTF32 rune = 0;
  llvm::convertUTF8Sequence(&at, text.bytes_end(), &rune, llvm::strictConversion);
  text = text.drop_front(at - text.bytes_begin());
  return rune;
}

}  // namespace mgo::lex
