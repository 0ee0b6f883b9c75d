// Go's grammar. It accepts a little more than the specification does, and the Builder rejects the
// excess where it can say what is wrong. Four ambiguities are explained at their rules: A1 to A4.

%require "3.8"
%language "c++"
%expect 0
%define api.namespace {mgo::parse}
%define api.parser.class {Parser}
%define api.value.type variant
%define api.token.constructor
%define api.token.raw
%define api.token.prefix {k}
%define api.symbol.prefix {k}
%define api.location.type {mgo::SourceRange}
%define parse.error custom
%locations

%param {TokenStream& tokens}
%parse-param {Builder& build}

%code requires {
#include "frontend/parse/builder.h"
#include "frontend/parse/token_stream.h"
}

%code provides {
namespace mgo::parse {
Parser::token_kind_type terminalFor(lex::TokenKind kind);
}
}

%code {
// The token stream finds a better place to go on from than bison would, by dropping tokens until one fits.
#define RECOVER(skip)                                         \
  if (tokens.current().is(lex::TokenKind::kEnd)) YYABORT;     \
  skip;                                                       \
  yyclearin;                                                  \
  yyerrok

namespace mgo::parse {

using namespace ast;

Parser::token_kind_type terminalFor(lex::TokenKind kind) {
  static constexpr Parser::token_kind_type kTerminals[] = {
#define TOKEN(name, spelling) Parser::token::name,
#include "frontend/lex/token.def"
#undef TOKEN
  };
  return kTerminals[static_cast<size_t>(kind)];
}

static Parser::symbol_type yylex(TokenStream& tokens) {
  lex::Token token = tokens.next();
  return {tokens.atBodyBrace() ? Parser::token::kBodyBrace : terminalFor(token.kind), token.range};
}

}  // namespace mgo::parse
}

%token End 0 "EOF" Name "name" Int "int" Float "float" Imaginary "imaginary" Rune "rune" String "string"
%token Break "break" Case "case" Chan "chan" Const "const" Continue "continue" Default "default" Defer "defer"
%token Else "else" Fallthrough "fallthrough" For "for" Func "func" Go "go" Goto "goto" If "if" Import "import"
%token Interface "interface" Map "map" Package "package" Range "range" Return "return" Select "select"
%token Struct "struct" Switch "switch" Type "type" Var "var"
%token Plus "+" Minus "-" Star "*" Slash "/" Percent "%" And "&" Or "|" Caret "^" ShiftLeft "<<" ShiftRight ">>"
%token AndNot "&^" AndAnd "&&" OrOr "||" Equal "==" NotEqual "!=" Less "<" LessEqual "<=" Greater ">"
%token GreaterEqual ">=" Not "!" Tilde "~" Arrow "<-" Increment "++" Decrement "--" Assign "=" Define ":="
%token OpAssign "op=" LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
%token Comma "," Semicolon ";" Colon ":" Dot "." Ellipsis "..."
%token BodyBrace     // See A1.
%token Unterminated  // A literal that swallowed the rest of its line. No rule takes it, so its statement is skipped.

%precedence ShortestType  // See A2.
%left "||"
%left "&&"
%left "==" "!=" "<" "<=" ">" ">="
%left "+" "-" "|" "^"
%left "*" "/" "%" "<<" ">>" "&" "&^"
%precedence Unary
%precedence "(" "." "<-" BodyBrace
%precedence OperandName  // See A4.
%precedence "["

%type <const ast::Ident*> name opt_name
%type <const ast::BasicLit*> string_lit opt_tag
%type <const ast::Expr*> expr opt_expr primary_expr named_operand element element_value constraint type_term
%type <const ast::Expr*> type opt_type plain_type type_name paren_type array_type struct_type map_type interface_type
%type <const ast::Expr*> chan_type chan_element receive_chan_type literal_type parameter_type result_type embedded_type
%type <const ast::Expr*> embedded_name
%type <const ast::FuncType*> func_type signature
%type <const ast::Field*> parameter type_param leading_type_param field_decl interface_elem
%type <const ast::Stmt*> statement simple_stmt opt_simple_stmt if_stmt else_branch for_stmt
%type <const ast::BlockStmt*> block body function_body
%type <const ast::Decl*> const_spec var_spec type_spec
%type <const ast::FuncDecl*> function_head
%type <ast::List<ast::Field>> parameters result opt_type_params
%type <ast::Op> unary_op
%type <bool> opt_comma opt_alias range_assign
%type <Bracketed> bracketed_exprs
%type <Header> header
%type <Chain<ast::Ident>> name_list
%type <Chain<ast::Expr>> expr_list arguments elements element_list switch_case
%type <Chain<ast::Field>> parameter_list parameter_decls type_param_list more_type_params
%type <Chain<ast::Field>> field_decls fields interface_elems interface_body
%type <Chain<ast::Stmt>> statements statement_list
%type <const ast::Stmt*> comm_case
%type <Chain<ast::Decl>> declaration const_specs var_specs type_specs
%type <Chain<ast::CaseClause>> case_clauses switch_body
%type <Chain<ast::CommClause>> comm_clauses select_body

%%

// Files and declarations.

source_file:
  "package" name ";" top_level_decls  { build.packageClause($name); }
;
top_level_decls:
  %empty
| top_level_decls top_level_decl ";"
| top_level_decls[before] error  { RECOVER(@$.end = tokens.skipDeclaration(@before.end)); }
;
top_level_decl:
  import_keyword import_spec
| import_keyword "(" ")"
| import_keyword "(" import_specs opt_semicolon ")"
| declaration                  { build.declare($declaration); }
| function_head                { build.declareFunction(@$, $function_head, nullptr, tokens); }
| function_head function_body  { build.declareFunction(@$, $function_head, $function_body, tokens); }
;

import_keyword: "import"  { build.beginImports(@$); };
import_specs: import_spec | import_specs ";" import_spec;
import_spec:
  string_lit           { build.import(@$, nullptr, $string_lit); }
| name string_lit      { build.import(@$, $name, $string_lit); }
| "."[dot] string_lit  { build.import(@$, build.name(@dot), $string_lit); }
;

declaration:
  "const" const_spec                         { $$ = build.constGroup(build.chain($const_spec)); }
| "const" "(" const_specs opt_semicolon ")"  { $$ = build.constGroup($const_specs); }
| "var" var_spec                             { $$ = build.chain($var_spec); }
| "var" "(" var_specs opt_semicolon ")"      { $$ = $var_specs; }
| "type" type_spec                           { $$ = build.chain($type_spec); }
| "type" "(" type_specs opt_semicolon ")"    { $$ = $type_specs; }
| "const" "(" ")"                            { $$ = {}; }
| "var" "(" ")"                              { $$ = {}; }
| "type" "(" ")"                             { $$ = {}; }
;
const_specs:
  const_spec                        { $$ = build.chain($const_spec); }
| const_specs[list] ";" const_spec  { $$ = build.append($list, $const_spec); }
;
const_spec:
  name_list opt_type                { $$ = build.node<ConstDecl>(@$, $name_list, $opt_type, List<Expr>()); }
| name_list opt_type "=" expr_list  { $$ = build.node<ConstDecl>(@$, $name_list, $opt_type, $expr_list); }
;
var_specs:
  var_spec                      { $$ = build.chain($var_spec); }
| var_specs[list] ";" var_spec  { $$ = build.append($list, $var_spec); }
;
var_spec:
  name_list type                { $$ = build.node<VarDecl>(@$, $name_list, $type, List<Expr>()); }
| name_list type "=" expr_list  { $$ = build.node<VarDecl>(@$, $name_list, $type, $expr_list); }
| name_list "=" expr_list       { $$ = build.node<VarDecl>(@$, $name_list, nullptr, $expr_list); }
;
type_specs:
  type_spec                       { $$ = build.chain($type_spec); }
| type_specs[list] ";" type_spec  { $$ = build.append($list, $type_spec); }
;
type_spec:
  name "=" type                 { $$ = build.node<TypeDecl>(@$, $name, List<Field>(), true, $type); }
| name plain_type[type]         { $$ = build.typeDefinition(@$, $name, $type); }
| name paren_type[type]         { $$ = build.typeDefinition(@$, $name, $type); }
| name receive_chan_type[type]  { $$ = build.typeDefinition(@$, $name, $type); }
| name "["[open] "]" type       { $$ = build.typeDefinition(@$, $name, build.node<SliceType>({@open.begin, @$.end}, $type)); }
| name "["[open] leading_type_param[first] more_type_params[rest] opt_comma "]" opt_alias type
    { $$ = build.genericOrArrayType(@$, $name, @open.begin, $first, $rest, $opt_comma, $opt_alias, $type); }
;
opt_alias: %empty { $$ = false; } | "=" { $$ = true; };

// A4. In `type T[P *C] ...` the brackets may hold a type parameter, or the length P*C. Precedence reads
// what follows a name as an expression if it starts with `*` or `(`, and as a constraint if it starts
// with `[`. The Builder then splits the expression, if something shows that it cannot be a length.
leading_type_param:
  expr             { $$ = build.field(@$, nullptr, $expr); }
| name constraint  { $$ = build.field(@$, $name, $constraint); }
;
more_type_params:
  %empty                                 { $$ = {}; }
| more_type_params[list] "," type_param  { $$ = build.append($list, $type_param); }
;
opt_type_params:
  %empty                             { $$ = {}; }
| "[" "]"                            { $$ = build.typeParameters(@$, {}); }
| "[" type_param_list opt_comma "]"  { $$ = build.typeParameters(@$, build.list($type_param_list)); }
;
type_param_list:
  type_param                            { $$ = build.chain($type_param); }
| type_param_list[list] "," type_param  { $$ = build.append($list, $type_param); }
;
type_param:
  name             { $$ = build.field(@$, nullptr, $name); }
| name constraint  { $$ = build.field(@$, $name, $constraint); }
;
constraint:
  type_term                              { $$ = $type_term; }
| constraint[left] "|"[op] type_term     { $$ = build.binary(Op::kOr, @op, $left, $type_term); }
;
type_term:
  type      { $$ = $type; }
| "~" type  { $$ = build.node<UnaryExpr>(@$, Op::kTilde, $type); }
;

function_head:
  "func" name opt_type_params[params] signature  { $$ = build.function(@$, nullptr, $name, $params, $signature); }
| "func" parameters[receiver] name opt_type_params[params] signature
    { $$ = build.method(@$, @receiver, $receiver, $name, $params, $signature); }
;
function_body:
  "{" { tokens.enterFunction(build.functionIsGeneric()); } statement_list "}"
    { $$ = build.node<BlockStmt>(@$, $statement_list); }
;

// Types. They are grouped by how they start, because some places cannot take every start.

type: plain_type { $$ = $1; } | array_type { $$ = $1; } | paren_type { $$ = $1; } | receive_chan_type { $$ = $1; };
opt_type: %empty { $$ = nullptr; } | type { $$ = $type; };
plain_type:
  type_name       { $$ = $1; }
| "*" type        { $$ = build.node<StarExpr>(@$, $type); }
| struct_type     { $$ = $1; }
| interface_type  { $$ = $1; }
| map_type        { $$ = $1; }
| chan_type       { $$ = $1; }
| func_type       { $$ = $1; }
;
paren_type: "(" type ")"  { $$ = build.node<ParenExpr>(@$, $type); };

// A2. A type within an expression extends as far as it can: `[]a.b` is a slice of a.b, and
// `func() *T` is no product. Each rule that could stop short has the lowest precedence.
type_name:
  name %prec ShortestType                            { $$ = $name; }
| name[package] "." name[member] %prec ShortestType  { $$ = build.selector($package, $member); }
| name bracketed_exprs[args]                         { $$ = build.index(@$, $name, $args); }
| name[package] "." name[member] bracketed_exprs[args]
    { $$ = build.index(@$, build.selector($package, $member), $args); }
;

// A3. In a parameter or a field, `a[b]` is an instance of a, unless a type follows to make a the name of
// an array. Lengths and type arguments share this rule, so that nothing is decided until after the `]`.
bracketed_exprs: "[" expr_list opt_comma "]"  { $$ = {$expr_list, $opt_comma, @$.begin}; };
array_type:
  bracketed_exprs[length] type  { $$ = build.arrayType(@$, $length, $type); }
| "[" "..."[dots] "]" type      { $$ = build.node<ArrayType>(@$, build.node<Ellipsis>(@dots), $type); }
| "[" "]" type                  { $$ = build.node<SliceType>(@$, $type); }
;
map_type: "map" "[" type[key] "]" type[value]  { $$ = build.node<MapType>(@$, $key, $value); };

// An arrow belongs to the leftmost `chan` that can take it.
chan_type:
  "chan" chan_element  { $$ = build.node<ChanType>(@$, ChanDir::kBoth, $chan_element); }
| "chan" "<-" type     { $$ = build.node<ChanType>(@$, ChanDir::kSend, $type); }
;
chan_element: plain_type { $$ = $1; } | array_type { $$ = $1; } | paren_type { $$ = $1; };
receive_chan_type: "<-" "chan" type  { $$ = build.node<ChanType>(@$, ChanDir::kReceive, $type); };

struct_type: "struct" "{" fields "}"  { $$ = build.node<StructType>(@$, $fields); };
fields: %empty { $$ = {}; } | field_decls opt_semicolon { $$ = $field_decls; };
field_decls:
  field_decl                        { $$ = build.chain($field_decl); }
| field_decls[list] ";" field_decl  { $$ = build.append($list, $field_decl); }
;
field_decl:
  name type opt_tag                { $$ = build.structField(@$, $name, {}, $type, $opt_tag); }
| name "," name_list type opt_tag  { $$ = build.structField(@$, $name, $name_list, $type, $opt_tag); }
| embedded_type opt_tag            { $$ = build.node<Field>(@$, List<Ident>(), $embedded_type, $opt_tag); }
;
embedded_type: embedded_name { $$ = $1; } | "*" embedded_name { $$ = build.node<StarExpr>(@$, $embedded_name); };
embedded_name:
  type_name   { $$ = $1; }
| paren_type  { $$ = $1; build.reporter().error(@$, diag::kParenthesizedEmbedding); }
;
opt_tag: %empty { $$ = nullptr; } | string_lit { $$ = $1; };

interface_type: "interface" "{" interface_body "}"  { $$ = build.node<InterfaceType>(@$, $interface_body); };
interface_body: %empty { $$ = {}; } | interface_elems opt_semicolon { $$ = $interface_elems; };
interface_elems:
  interface_elem                            { $$ = build.chain($interface_elem); }
| interface_elems[list] ";" interface_elem  { $$ = build.append($list, $interface_elem); }
;
interface_elem:
  name signature  { $$ = build.field(@$, $name, $signature); }
| constraint      { $$ = build.field(@$, nullptr, $constraint); }
;

func_type: "func" signature  { $$ = build.node<FuncType>(@$, $signature->params, $signature->results); };
signature: parameters result  { $$ = build.node<FuncType>(@$, $parameters, $result); };
result:
  %empty %prec ShortestType  { $$ = {}; }
| parameters                 { $$ = $parameters; }
| result_type                { $$ = build.list(build.chain(build.field(@$, nullptr, $result_type))); }
;
result_type: plain_type { $$ = $1; } | array_type { $$ = $1; } | receive_chan_type { $$ = $1; };

// Whether `a` in `(a, b ...` is a name or a type shows only later, so the Builder forms the groups.
parameters: "(" parameter_list ")"  { $$ = build.parameters($parameter_list); };
parameter_list: %empty { $$ = {}; } | parameter_decls opt_comma { $$ = $parameter_decls; };
parameter_decls:
  parameter                            { $$ = build.chain($parameter); }
| parameter_decls[list] "," parameter  { $$ = build.append($list, $parameter); }
;
parameter:
  parameter_type       { $$ = build.field(@$, nullptr, $parameter_type); }
| name parameter_type  { $$ = build.field(@$, $name, $parameter_type); }
;
parameter_type: type { $$ = $type; } | "..." type { $$ = build.node<Ellipsis>(@$, $type); };

// Expressions.

expr:
  primary_expr                         { $$ = $1; }
| unary_op expr[operand] %prec Unary   { $$ = build.node<UnaryExpr>(@$, $unary_op, $operand); }
| "*" expr[operand] %prec Unary        { $$ = build.node<StarExpr>(@$, $operand); }
| "<-" expr[operand] %prec Unary       { $$ = build.receive(@$, $operand); }
| expr[left] "||"[op] expr[right]      { $$ = build.binary(Op::kLogicalOr, @op, $left, $right); }
| expr[left] "&&"[op] expr[right]      { $$ = build.binary(Op::kLogicalAnd, @op, $left, $right); }
| expr[left] "=="[op] expr[right]      { $$ = build.binary(Op::kEq, @op, $left, $right); }
| expr[left] "!="[op] expr[right]      { $$ = build.binary(Op::kNe, @op, $left, $right); }
| expr[left] "<"[op] expr[right]       { $$ = build.binary(Op::kLt, @op, $left, $right); }
| expr[left] "<="[op] expr[right]      { $$ = build.binary(Op::kLe, @op, $left, $right); }
| expr[left] ">"[op] expr[right]       { $$ = build.binary(Op::kGt, @op, $left, $right); }
| expr[left] ">="[op] expr[right]      { $$ = build.binary(Op::kGe, @op, $left, $right); }
| expr[left] "+"[op] expr[right]       { $$ = build.binary(Op::kAdd, @op, $left, $right); }
| expr[left] "-"[op] expr[right]       { $$ = build.binary(Op::kSub, @op, $left, $right); }
| expr[left] "|"[op] expr[right]       { $$ = build.binary(Op::kOr, @op, $left, $right); }
| expr[left] "^"[op] expr[right]       { $$ = build.binary(Op::kXor, @op, $left, $right); }
| expr[left] "*"[op] expr[right]       { $$ = build.binary(Op::kMul, @op, $left, $right); }
| expr[left] "/"[op] expr[right]       { $$ = build.binary(Op::kQuo, @op, $left, $right); }
| expr[left] "%"[op] expr[right]       { $$ = build.binary(Op::kRem, @op, $left, $right); }
| expr[left] "<<"[op] expr[right]      { $$ = build.binary(Op::kShl, @op, $left, $right); }
| expr[left] ">>"[op] expr[right]      { $$ = build.binary(Op::kShr, @op, $left, $right); }
| expr[left] "&"[op] expr[right]       { $$ = build.binary(Op::kAnd, @op, $left, $right); }
| expr[left] "&^"[op] expr[right]      { $$ = build.binary(Op::kAndNot, @op, $left, $right); }
;
unary_op:
  "+" { $$ = Op::kAdd; } | "-" { $$ = Op::kSub; } | "^" { $$ = Op::kXor; }
| "!" { $$ = Op::kNot; } | "&" { $$ = Op::kAddress; } | "~" { $$ = Op::kTilde; }
;
opt_expr: %empty { $$ = nullptr; } | expr { $$ = $expr; };
expr_list:
  expr                      { $$ = build.chain($expr); }
| expr_list[list] "," expr  { $$ = build.append($list, $expr); }
;

primary_expr:
  named_operand                            { $$ = $1; }
| "int"                                    { $$ = build.literal(@$, LitKind::kInt); }
| "float"                                  { $$ = build.literal(@$, LitKind::kFloat); }
| "imaginary"                              { $$ = build.literal(@$, LitKind::kImaginary); }
| "rune"                                   { $$ = build.literal(@$, LitKind::kRune); }
| string_lit                               { $$ = $1; }
| "(" expr ")"                             { $$ = build.node<ParenExpr>(@$, $expr); }
| literal_type %prec ShortestType          { $$ = $1; }
| func_type %prec ShortestType             { $$ = $1; }
| interface_type                           { $$ = $1; }
| chan_type                                { $$ = $1; }
| named_operand "{" elements "}"           { $$ = build.node<CompositeLit>(@$, $named_operand, $elements); }
| literal_type literal_brace elements "}"  { $$ = build.node<CompositeLit>(@$, $literal_type, $elements); }
| func_type literal_brace[open] statement_list "}"
    { $$ = build.node<FuncLit>(@$, $func_type, build.node<BlockStmt>({@open.begin, @$.end}, $statement_list)); }
| primary_expr[base] "." "(" type ")"      { $$ = build.node<TypeAssertExpr>(@$, $base, $type); }
| primary_expr[base] "." "(" "type" ")"    { $$ = build.node<TypeAssertExpr>(@$, $base, nullptr); }
| primary_expr[base] "["[open] opt_expr[low] ":" opt_expr[high] "]"
    { $$ = build.node<SliceExpr>(@$, $base, $low, $high, nullptr, @open.begin); }
| primary_expr[base] "["[open] opt_expr[low] ":" opt_expr[high] ":"[colon] opt_expr[max] "]"
    { $$ = build.fullSlice(@$, $base, $low, $high, @colon, $max, @open.begin); }
| primary_expr[callee] "("[open] arguments ")"
    { $$ = build.node<CallExpr>(@$, $callee, $arguments, @open.begin, false); }
| primary_expr[callee] "("[open] expr_list "..." opt_comma ")"
    { $$ = build.node<CallExpr>(@$, $callee, $expr_list, @open.begin, true); }
;
named_operand:
  name %prec OperandName                       { $$ = $name; }
| primary_expr[base] "." name                  { $$ = build.selector($base, $name); }
| primary_expr[base] bracketed_exprs[indices]  { $$ = build.index(@$, $base, $indices); }
;
arguments: %empty { $$ = {}; } | expr_list opt_comma { $$ = $expr_list; };

// A1. In `if x == T {` the brace opens the body, not a literal of type T. The token stream turns the first
// brace outside brackets in a header into BodyBrace. After a type that is not a name, as in
// `range []int{1, 2} {`, it does open a literal, and the header goes on.
literal_brace: "{" | BodyBrace { tokens.continueHeader(); };
literal_type: array_type { $$ = $1; } | struct_type { $$ = $1; } | map_type { $$ = $1; };
elements: %empty { $$ = {}; } | element_list opt_comma { $$ = $element_list; };
element_list:
  element                         { $$ = build.chain($element); }
| element_list[list] "," element  { $$ = build.append($list, $element); }
;
element:
  element_value                                { $$ = $1; }
| element_value[key] ":" element_value[value]  { $$ = build.node<KeyValueExpr>(@$, $key, $value); }
;
element_value:
  expr              { $$ = $expr; }
| "{" elements "}"  { $$ = build.node<CompositeLit>(@$, nullptr, $elements); }
;

// Statements.

block: "{" statement_list "}"       { $$ = build.node<BlockStmt>(@$, $statement_list); };
body: BodyBrace statement_list "}"  { $$ = build.node<BlockStmt>(@$, $statement_list); };
statement_list:
  statements            { $$ = $statements; }
| statements statement  { $$ = build.append($statements, $statement); }
;
statements:
  %empty                          { $$ = {}; }
| statements[list] ";"            { $$ = $list; }
| statements[list] statement ";"  { $$ = build.append($list, $statement); }
| statements[list] error          { $$ = $list; RECOVER(@$.end = tokens.skipStatement(@list.end)); }
| statements[list] statement error
    { $$ = $list; RECOVER(@$.end = tokens.skipStatement(@list.end)); }
;
statement:
  simple_stmt                            { $$ = $1; }
| declaration                            { $$ = build.node<DeclStmt>(@$, $declaration); }
| name ":" statement[body]               { $$ = build.node<LabeledStmt>(@$, $name, $body); }
| name ":"[colon]                        { $$ = build.node<LabeledStmt>(@$, $name, build.node<EmptyStmt>(@colon)); }
| "go" expr                              { $$ = build.node<GoStmt>(@$, $expr); }
| "defer" expr                           { $$ = build.node<DeferStmt>(@$, $expr); }
| "return"                               { $$ = build.node<ReturnStmt>(@$, List<Expr>()); }
| "return" expr_list                     { $$ = build.node<ReturnStmt>(@$, $expr_list); }
| "break" opt_name                       { $$ = build.node<BranchStmt>(@$, BranchKind::kBreak, $opt_name); }
| "continue" opt_name                    { $$ = build.node<BranchStmt>(@$, BranchKind::kContinue, $opt_name); }
| "goto" name                            { $$ = build.node<BranchStmt>(@$, BranchKind::kGoto, $name); }
| "fallthrough"                          { $$ = build.node<BranchStmt>(@$, BranchKind::kFallthrough, nullptr); }
| block                                  { $$ = $1; }
| if_stmt                                { $$ = $1; }
| for_stmt                               { $$ = $1; }
| "switch" header BodyBrace switch_body "}"  { $$ = build.switchStmt(@$, $header, $switch_body); }
| "select" "{" select_body "}"           { $$ = build.node<SelectStmt>(@$, $select_body); }
;

// `a, b := ...` looks like an assignment until the operator, so any expressions parse on the left.
simple_stmt:
  expr                                           { $$ = build.node<ExprStmt>(@$, $expr); }
| expr[channel] "<-" expr[value]                 { $$ = build.node<SendStmt>(@$, $channel, $value); }
| expr "++"                                      { $$ = build.node<IncDecStmt>(@$, Op::kAdd, $expr); }
| expr "--"                                      { $$ = build.node<IncDecStmt>(@$, Op::kSub, $expr); }
| expr[target] "op="[op] expr[value]             { $$ = build.opAssign(@$, $target, @op, $value); }
| expr_list[targets] "="[op] expr_list[values]   { $$ = build.assign(@$, $targets, @op, false, $values); }
| expr_list[targets] ":="[op] expr_list[values]  { $$ = build.assign(@$, $targets, @op, true, $values); }
;
opt_simple_stmt: %empty { $$ = nullptr; } | simple_stmt { $$ = $1; };

// What seems an initialiser may turn out to be the condition, so both parse as statements.
header:
  opt_simple_stmt[last]                                  { $$ = {nullptr, {}, $last}; }
| opt_simple_stmt[init] ";"[semi] opt_simple_stmt[last]  { $$ = {$init, @semi, $last}; }
;
if_stmt: "if" header body else_branch  { $$ = build.ifStmt(@$, $header, $body, $else_branch); };
else_branch:
  %empty          { $$ = nullptr; }
| "else" if_stmt  { $$ = $if_stmt; }
| "else" block    { $$ = $block; }
;

for_stmt:
  "for" opt_simple_stmt[condition] body  { $$ = build.forStmt(@$, nullptr, $condition, nullptr, $body); }
| "for" opt_simple_stmt[init] ";" opt_simple_stmt[condition] ";" opt_simple_stmt[post] body
    { $$ = build.forStmt(@$, $init, $condition, $post, $body); }
| "for" "range" expr body                { $$ = build.rangeStmt(@$, {}, false, $expr, $body); }
| "for" expr_list range_assign expr body { $$ = build.rangeStmt(@$, $expr_list, $range_assign, $expr, $body); }
;
range_assign: "=" "range" { $$ = false; } | ":=" "range" { $$ = true; };

// Only the last statement of the last clause may go without a semicolon.
switch_body:
  case_clauses  { $$ = $1; }
| case_clauses[list] switch_case[head] statements statement
    { $$ = build.clause($list, {@head.begin, @$.end}, $head, build.append($statements, $statement)); }
;
case_clauses:
  %empty                                           { $$ = {}; }
| case_clauses[list] switch_case[head] statements  { $$ = build.clause($list, {@head.begin, @$.end}, $head, $statements); }
;
switch_case: "case" expr_list ":" { $$ = $expr_list; } | "default" ":" { $$ = {}; };

select_body:
  comm_clauses  { $$ = $1; }
| comm_clauses[list] comm_case[head] statements statement
    { $$ = build.clause($list, {@head.begin, @$.end}, $head, build.append($statements, $statement)); }
;
comm_clauses:
  %empty                                         { $$ = {}; }
| comm_clauses[list] comm_case[head] statements  { $$ = build.clause($list, {@head.begin, @$.end}, $head, $statements); }
;
comm_case: "case" simple_stmt ":" { $$ = $simple_stmt; } | "default" ":" { $$ = nullptr; };

// Small things.

name: "name"  { $$ = build.name(@$); };
opt_name: %empty { $$ = nullptr; } | name { $$ = $name; };
name_list:
  name                      { $$ = build.chain($name); }
| name_list[list] "," name  { $$ = build.append($list, $name); }
;
string_lit: "string"  { $$ = build.literal(@$, LitKind::kString); };
opt_comma: %empty { $$ = false; } | "," { $$ = true; };
opt_semicolon: %empty | ";";
