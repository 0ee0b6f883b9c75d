// The lexer's rules, which re2c turns into C++. The text ends with a NUL and, once checkEncoding has
// passed it, holds no other, so no rule needs to test for the end of its input.
#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "frontend/lex/literal.h"

namespace mgo::lex {

using enum TokenKind;

Token Lexer::next() {
  for (;;) {
    start_ = cursor_;
    const char* marker = nullptr;
    /*!re2c
      re2c:define:YYCTYPE = "unsigned char";
      re2c:define:YYCURSOR = cursor_;
      re2c:define:YYMARKER = marker;
      re2c:yyfill:enable = 0;

      letter   = [a-zA-Z_];
      alnum    = letter | [0-9];
      wide     = [\x80-\xff];
      inLine   = [^\n\x00];

      decimals = [0-9] ("_"? [0-9])*;
      hexes    = [0-9a-fA-F] ("_"? [0-9a-fA-F])*;
      int      = [1-9] ("_"? [0-9])* | '0b' ("_"? [01])+ | "0" ("_"? [0-7])* | '0o' ("_"? [0-7])+ | '0x' "_"? hexes;
      exponent = [+-]? decimals;
      mantissa = "_"? hexes ("." hexes?)? | "." hexes;
      float    = (decimals "." decimals? | "." decimals) ('e' exponent)? | decimals 'e' exponent
               | '0x' mantissa 'p' exponent;

      string   = ["] (inLine \ ["\\] | [\\] inLine)*;
      rune     = ['] (inLine \ ['\\] | [\\] inLine)*;
      raw      = "`" [^`\x00]*;

      [ \t\r]+       { continue; }
      "\n"           { if (endsStatement_) return implicitSemicolon(); continue; }
      "\x00"         { cursor_ = start_; return endsStatement_ ? implicitSemicolon() : token(kEnd); }
      "//" inLine*   { addComment(); continue; }
      "/*"           { if (skipGeneralComment() && endsStatement_) return implicitSemicolon(); continue; }

      "break"        { return token(kBreak); }
      "case"         { return token(kCase); }
      "chan"         { return token(kChan); }
      "const"        { return token(kConst); }
      "continue"     { return token(kContinue); }
      "default"      { return token(kDefault); }
      "defer"        { return token(kDefer); }
      "else"         { return token(kElse); }
      "fallthrough"  { return token(kFallthrough); }
      "for"          { return token(kFor); }
      "func"         { return token(kFunc); }
      "go"           { return token(kGo); }
      "goto"         { return token(kGoto); }
      "if"           { return token(kIf); }
      "import"       { return token(kImport); }
      "interface"    { return token(kInterface); }
      "map"          { return token(kMap); }
      "package"      { return token(kPackage); }
      "range"        { return token(kRange); }
      "return"       { return token(kReturn); }
      "select"       { return token(kSelect); }
      "struct"       { return token(kStruct); }
      "switch"       { return token(kSwitch); }
      "type"         { return token(kType); }
      "var"          { return token(kVar); }

      "+"            { return token(kPlus); }
      "-"            { return token(kMinus); }
      "*"            { return token(kStar); }
      "/"            { return token(kSlash); }
      "%"            { return token(kPercent); }
      "&"            { return token(kAnd); }
      "|"            { return token(kOr); }
      "^"            { return token(kCaret); }
      "<<"           { return token(kShiftLeft); }
      ">>"           { return token(kShiftRight); }
      "&^"           { return token(kAndNot); }
      "&&"           { return token(kAndAnd); }
      "||"           { return token(kOrOr); }
      "=="           { return token(kEqual); }
      "!="           { return token(kNotEqual); }
      "<"            { return token(kLess); }
      "<="           { return token(kLessEqual); }
      ">"            { return token(kGreater); }
      ">="           { return token(kGreaterEqual); }
      "!"            { return token(kNot); }
      "~"            { return token(kTilde); }
      "<-"           { return token(kArrow); }
      "++"           { return token(kIncrement); }
      "--"           { return token(kDecrement); }
      "="            { return token(kAssign); }
      ":="           { return token(kDefine); }
      "("            { return token(kLeftParen); }
      ")"            { return token(kRightParen); }
      "["            { return token(kLeftBracket); }
      "]"            { return token(kRightBracket); }
      "{"            { return token(kLeftBrace); }
      "}"            { return token(kRightBrace); }
      ","            { return token(kComma); }
      ";"            { return token(kSemicolon); }
      ":"            { return token(kColon); }
      "."            { return token(kDot); }
      "..."          { return token(kEllipsis); }
      ([-+*/%&|^] | "<<" | ">>" | "&^") "="  { return token(kOpAssign); }

      letter alnum*                    { return token(kName); }
      (letter | wide) (alnum | wide)*  { checkWideName(text(), range().begin, reporter_); return token(kName); }

      int                              { return token(kInt); }
      float                            { return token(kFloat); }
      (decimals | int | float) "i"     { return token(kImaginary); }
      ([0-9] alnum* "."? | "." [0-9]) alnum*  { reportBadNumber(text(), range(), reporter_); return token(kInt); }

      string ["] | raw "`"  { return token(kString); }
      rune [']              { return token(kRune); }
      string [\\]?          { return unterminated(*cursor_ ? diag::kNewlineInString : diag::kOpenString); }
      raw                   { return unterminated(diag::kOpenString); }
      rune [\\]?            { return unterminated(diag::kOpenRune); }

      *  { reportBadCharacter(text(), range().begin, reporter_); continue; }
    */
  }
}

}  // namespace mgo::lex
