// The categories L, Ll, Lu, Nd and Z come with re2c.
#include "frontend/lex/letters.h"

#include <algorithm>

/*!include:re2c "unicode_categories.re" */

namespace mgo::lex {

Category categorize(llvm::StringRef text) {
  char character[4] = {};
  std::ranges::copy(text.take_front(sizeof character), character);
  const char* cursor = character;
  const char* marker = nullptr;
  /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:encoding:utf8 = 1;

    Lu            { return Category::kUpperCase; }
    Ll            { return Category::kLowerCase; }
    L | "_"       { return Category::kOtherLetter; }
    Nd            { return Category::kDigit; }
    Z | "\u200b"  { return Category::kSpace; }
    *             { return Category::kOther; }
  */
}

}  // namespace mgo::lex
