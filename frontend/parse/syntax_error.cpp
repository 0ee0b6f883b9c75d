// Words the error for a token that the grammar has no place for.
//
// By the time bison notices, it has reduced all that it could. So the symbol on top of its stack says
// what was being read, and the few tokens that it still expects are those that would end that.
#include <algorithm>
#include <array>

#include "frontend/parse/grammar.h"
#include "llvm/ADT/StringExtras.h"

namespace mgo::parse {
namespace {

using enum lex::TokenKind;
using Symbol = Parser::symbol_kind;
using lex::Token;

// A list that has ended without its closing bracket.
struct OpenList {
  Parser::symbol_kind_type symbol;
  const char* name;
  const char* missing;
};
constexpr OpenList kOpenLists[] = {
    {Symbol::karguments, "argument list", "comma or )"},
    {Symbol::kelements, "composite literal", "comma or }"},
    {Symbol::kparameter_list, "parameter list", "comma or )"},
    {Symbol::kfields, "struct type", "semicolon or newline or }"},
    {Symbol::kinterface_body, "interface type", "semicolon or newline or }"},
};

class SyntaxError {
 public:
  // `stack` starts with the symbol on top.
  SyntaxError(const Parser::context& context, llvm::ArrayRef<Parser::symbol_kind_type> stack, const TokenStream& tokens,
              Builder& build)
      : stack_(stack), tokens_(tokens), source_(build.source()), reporter_(build.reporter()) {
    expected_.resize(context.expected_tokens(expected_.data(), static_cast<int>(expected_.size())));
  }

  void report() {
    if (reporter_.failed() && bracesAreUneven()) return reporter_.stop();  // An earlier error is the cause.
    if (reportCommonMistake()) return;
    Diagnostic& error = reportUnexpected();
    const Token& opener = tokens_.innermostOpener();
    if (token_.is(kEnd) && opener.isOpener()) error.note(opener.range, diag::kBracketOpenedHere, text(opener));
    if (token_.is(kLeftBrace) && previous_.is(kRightBrace) && stack_[0] == Symbol::kstatement) {
      error.note({}, diag::kLiteralInHeader);
    }
  }

 private:
  llvm::StringRef text(const Token& token) const { return source_.slice(token.range); }

  bool expects(lex::TokenKind kind) const {
    return llvm::is_contained(expected_, static_cast<Parser::symbol_kind_type>(terminalFor(kind)));
  }

  std::string found() const {
    if (token_.isNewline()) return "newline";
    if (token_.is(kName)) return "name " + text(token_).str();
    if (token_.isKeyword()) return "keyword " + text(token_).str();
    if (token_.isLiteral()) return "literal " + text(token_).split('\n').first.rtrim().str();
    return token_.is(kOpAssign) ? text(token_).str() : describe(token_.kind);
  }

  static std::string describe(lex::TokenKind kind) {
    if (kind == kComma) return "comma";
    return kind == kSemicolon ? "semicolon" : spelling(kind).str();
  }

  bool atMargin() const { return tokens_.indentation(token_.range.begin) == 0; }
  bool atNestedFunction() const { return token_.is(kName) && previous_.is(kFunc) && stack_[1] == Symbol::kstatements; }

  // Whether a function seems to have ended too early or too late.
  bool bracesAreUneven() const {
    if (stack_[0] == Symbol::ktop_level_decls || stack_[0] == Symbol::ktop_level_decl) {
      return !atMargin() || token_.is(kRightBrace);
    }
    return token_.is(kEnd) || (atNestedFunction() && atMargin());
  }

  bool reportCommonMistake() {
    bool atTopLevel = stack_[0] == Symbol::ktop_level_decls;
    if (expects(kPackage)) {
      reporter_.error(token_.range, diag::kPackageClauseFirst);
    } else if (atTopLevel && token_.is(kLeftBrace) && previous_.isNewline()) {
      reporter_.error(token_.range, diag::kBraceOnNextLine);
    } else if (atTopLevel) {
      reporter_.error(token_.range, diag::kOutsideFunction);
    } else if (token_.is(kElse) && previous_.is(kSemicolon)) {
      reporter_.error(token_.range, diag::kElseOnNextLine);
    } else if (previous_.is(kElse)) {
      reporter_.error(token_.range, diag::kBadElse);
    } else if (token_.is(kVar) && previous_.is(kIf, kFor, kSwitch)) {
      reporter_.error(token_.range, diag::kVarInHeader);
    } else if (token_.is(kCase, kDefault) && previous_.is(kColon) && stack_[0] == Symbol::kstatement) {
      reporter_.error(previous_.range, diag::kLabelWithoutStatement);
    } else if (atNestedFunction()) {
      reportNestedFunction();
    } else if (previous_.is(kName) && text(previous_) == "while") {
      reportUnexpected().note(previous_.range, diag::kNoWhile);
    } else {
      return false;
    }
    return true;
  }

  // At the margin, it is the function before that lacks its brace, and every later one would be an error too.
  void reportNestedFunction() {
    Diagnostic& error = reportUnexpected();
    if (!atMargin()) {
      error.note({}, diag::kNestedFunction, text(token_));
    } else {
      error.note(tokens_.innermostOpener().range, diag::kBracketOpenedHere, "{");
      reporter_.stop();
    }
  }

  Diagnostic& reportUnexpected() {
    bool atStart = previous_.isOpener() || previous_.is(kComma, kSemicolon);
    for (const OpenList& list : kOpenLists) {
      if (stack_[0] == list.symbol && !atStart) {
        return reporter_.error(token_.range, diag::kUnexpectedInList, found(), list.name, list.missing);
      }
    }
    if (stack_[0] == Symbol::ktop_level_decl) {
      return reporter_.error(token_.range, diag::kUnexpectedAfter, found(), "after top level declaration");
    }
    if (stack_[0] == Symbol::kstatement && !token_.is(kEnd)) {
      return reporter_.error(token_.range, diag::kUnexpectedAfter, found(), "at end of statement");
    }
    return reporter_.error(token_.range, diag::kUnexpectedToken, found(), wanted(atStart));
  }

  std::string wanted(bool atStart) const {
    switch (stack_[0]) {
      case Symbol::kstatement:
      case Symbol::kstatements:
        return token_.is(kEnd) ? "}" : "statement or }";
      case Symbol::kswitch_body:
      case Symbol::kselect_body:
        return "case or default or }";
      case Symbol::karguments:
      case Symbol::kelements:
        return "expression or " + closers();
      case Symbol::kparameter_list:
        return "parameter or )";
      case Symbol::kfields:
        return "field name or embedded type";
      case Symbol::kinterface_body:
        return "method or embedded type";
      case Symbol::kexpr_list:
        if (expects(kDefine)) return ":= or = or comma";
        break;
      case Symbol::kopt_simple_stmt:
      case Symbol::kheader:
        if (token_.is(kLeftBrace)) return previous_.is(kSemicolon) ? "for loop condition" : "semicolon";
        return atStart || previous_.isKeyword() ? "expression or {" : "{ after the header";
      default:
        break;
    }
    if (expects(kInt)) return "expression";
    if (expects(kMap)) return "type";
    return closers();
  }

  // The expected tokens, less the operators that could merely go on with an expression.
  std::string closers() const {
    std::vector<std::string> names;
    for (lex::TokenKind kind : {kName, kString, kComma, kSemicolon, kColon, kAssign, kChan, kLeftParen, kLeftBracket,
                                kLeftBrace, kRightParen, kRightBracket, kRightBrace}) {
      if (expects(kind)) names.push_back(describe(kind));
    }
    if (llvm::is_contained(expected_, Symbol::kBodyBrace) && !expects(kLeftBrace)) names.emplace_back("{");
    return llvm::join(names, " or ");
  }

  llvm::ArrayRef<Parser::symbol_kind_type> stack_;
  const TokenStream& tokens_;
  const Token& token_ = tokens_.current();
  const Token& previous_ = tokens_.previous();
  const SourceFile& source_;
  lex::Reporter& reporter_;
  std::vector<Parser::symbol_kind_type> expected_ = std::vector<Parser::symbol_kind_type>(Symbol::YYNTOKENS);
};

}  // namespace

void Parser::report_syntax_error(const context& context) const {
  std::array<symbol_kind_type, 2> top{};
  for (int i = 0; i < std::min<int>(top.size(), static_cast<int>(yystack_.size())); i++) top[i] = yystack_[i].kind();
  SyntaxError(context, top, tokens, build).report();
}

// Bison calls this only for an exception from an action, and they throw none.
void Parser::error(const SourceRange&, const std::string&) {}

}  // namespace mgo::parse
