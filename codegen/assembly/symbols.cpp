// A listing has a line for each symbol, and under it the instructions, the bytes and the relocations:
//
//   m.bias STEXT nosplit asm size=13 args=0x8 locals=0x0 funcid=0x0 align=0x0
//           0x0000 00000 (bias.s:7)  MOVQ  table<>(SB), AX
//           0x0000 48 8b 05 00 00 00 00 48 89 44 24 08 c3           H......H.D$..
//           rel 3+4 t=R_PCREL table+0
#include "codegen/assembly/symbols.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace mgo::codegen {

using llvm::StringRef;

namespace {

StringRef takeWord(StringRef& line) {
  StringRef word;
  std::tie(word, line) = llvm::getToken(line);
  return word;
}

int64_t numberIn(StringRef text) {
  int64_t number = 0;
  text.consume_front("+");
  return text.getAsInteger(0, number) ? 0 : number;
}

class Reader {
 public:
  explicit Reader(const SourceFile& file) : file_(file) {}

  void read(StringRef line) {
    bool indented = line.starts_with("\t");
    StringRef first = takeWord(line);
    if (!indented) return readHeading(first, line);
    if (first == "rel") return readRelocation(line);
    // Instructions have their offset again, in five digits or more.
    llvm::getToken(line).first.size() > 2 ? readInstruction(first, line) : readBytes(line);
  }

  // The listing does not say which references are to private symbols, so those hide any others of the same name.
  std::vector<std::pair<std::string, AssemblySymbol>> finish() {
    for (auto& [name, symbol] : symbols_) {
      for (Relocation& relocation : symbol.relocations) {
        if (privateNames_.contains(relocation.target)) relocation.target = privateNames_[relocation.target];
      }
      llvm::sort(symbol.relocations, [](const Relocation& a, const Relocation& b) { return a.offset < b.offset; });
    }
    return std::move(symbols_);
  }

 private:
  AssemblySymbol& current() { return symbols_.back().second; }

  void readHeading(StringRef written, StringRef rest) {
    using Kind = AssemblySymbol::Kind;
    std::string name = written.str();
    StringRef section = takeWord(rest);
    AssemblySymbol symbol{.location = file_.base};
    symbol.kind = section.starts_with("STEXT")     ? Kind::kCode
                  : section.starts_with("SRODATA") ? Kind::kConstant
                                                   : Kind::kVariable;
    bool isPrivate = name.starts_with("$");  // A floating-point constant.
    for (StringRef word : llvm::split(rest, ' ')) {
      isPrivate |= word == "static";
      symbol.mayRepeat |= word == "dupok";
      if (word.consume_front("size=")) symbol.size = numberIn(word);
      if (word.consume_front("locals=")) symbol.frameSize = numberIn(word);
      if (word.consume_front("align=")) symbol.alignment = numberIn(word);
    }
    if (isPrivate) name = privateNames_[written.str()] = name + "<" + llvm::sys::path::filename(file_.path).str() + ">";
    symbols_.emplace_back(std::move(name), std::move(symbol));
  }

  void readInstruction(StringRef offset, StringRef rest) {
    auto [position, text] = rest.split('(').second.split(")\t");
    SourceLoc location = locateInAssembly(position, file_);
    if (current().instructions.empty()) {
      current().location = location;
      current().takesRegisters = text.contains("ABIInternal");
    }
    current().instructions.push_back(
        {static_cast<uint64_t>(numberIn(offset)), takeWord(text).str(), text.trim().str(), location});
  }

  void readBytes(StringRef rest) {
    constexpr size_t kColumns = 16 * 3;  // The same bytes follow as text.
    for (rest = rest.take_front(kColumns); !rest.ltrim().empty();) current().bytes += llvm::fromHex(takeWord(rest));
  }

  void readRelocation(StringRef rest) {
    using Kind = Relocation::Kind;
    auto [offset, size] = takeWord(rest).split('+');
    Relocation relocation{.offset = static_cast<uint64_t>(numberIn(offset)),
                          .size = static_cast<uint64_t>(numberIn(size)),
                          .location = current().location};
    if (relocation.size == 0) return;  // It only marks an indirect call.
    // The assembler writes other kinds only for shared libraries.
    relocation.kind = llvm::StringSwitch<Kind>(takeWord(rest))
                          .Case("t=R_ADDR", Kind::kAbsolute)
                          .Cases({"t=R_PCREL", "t=R_CALL"}, Kind::kRelative)
                          .StartsWith("t=R_TLS", Kind::kThreadLocal)
                          .DefaultUnreachable("an unknown kind of relocation");
    auto [target, addend] = rest.trim().rsplit('+');
    relocation.target = target;
    relocation.addend = numberIn(addend);
    auto after = llvm::partition_point(current().instructions, [&](auto& i) { return i.offset <= relocation.offset; });
    if (after != current().instructions.begin()) relocation.location = after[-1].location;
    current().relocations.push_back(std::move(relocation));
  }

  const SourceFile& file_;
  std::vector<std::pair<std::string, AssemblySymbol>> symbols_;
  std::map<std::string, std::string> privateNames_;
};

}  // namespace

// Some characters of an import path come as in a URL, such as the dot in gopkg.in/yaml%2ev3.
std::pair<std::string, StringRef> splitSymbol(StringRef symbol) {
  auto [rest, name] = symbol.rsplit('.');
  std::string path;
  for (; rest.contains('%'); rest = rest.split('%').second.substr(2))
    path += rest.split('%').first.str() + llvm::fromHex(rest.split('%').second.take_front(2));
  return {path + rest.str(), name};
}

SourceLoc locateInAssembly(StringRef position, const SourceFile& file) {
  using llvm::sys::path::filename;
  auto [path, digits] = position.rsplit(':');
  size_t line = numberIn(digits);
  if (filename(path) != filename(file.path) || line == 0 || line > file.lineStarts.size()) return file.base;
  size_t start = file.lineStarts[line - 1];
  return static_cast<SourceLoc>(file.base + std::min(file.text.find_first_not_of(" \t", start), file.text.size()));
}

void readListing(StringRef listing, const SourceFile& file, AssemblySymbols& symbols, Diagnostics& diagnostics) {
  Reader reader(file);
  for (StringRef line : llvm::split(listing, '\n')) {
    if (!line.empty()) reader.read(line);
  }
  for (auto& [name, symbol] : reader.finish()) {
    auto [entry, fresh] = symbols.try_emplace(name, symbol);
    SourceLoc other = entry->second.location;
    if (!fresh && !symbol.mayRepeat && !entry->second.mayRepeat)
      diagnostics.error({symbol.location, symbol.location}, diag::kDefinedTwice, name)
          .note({other, other}, diag::kOtherDefinition);
    if (symbol.mayRepeat && symbol.size > entry->second.size) entry->second = symbol;
  }
}

}  // namespace mgo::codegen
