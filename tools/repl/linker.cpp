#include "tools/repl/linker.h"

#include <atomic>

#include "codegen/ir/conventions.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

namespace mgo::repl {

using llvm::cantFail;
using llvm::StringRef;
using namespace llvm::ELF;

namespace {

const abi::Area* tableNamed(StringRef section) {
  const abi::Area* found =
      llvm::find_if(abi::kTableAreas, [&](const abi::Area& area) { return area.section == section; });
  return found == std::end(abi::kTableAreas) ? nullptr : found;
}

// Whether the symbol is the initialiser of an input, or one of its init functions, and not a closure in them.
bool isOutermost(StringRef symbol) {
  symbol.consume_back("-body");
  return symbol.rtrim(".0123456789") == "main.init";
}

bool goesThroughSlot(uint32_t type) {
  return type == R_X86_64_GOTPCREL || type == R_X86_64_GOTPCRELX || type == R_X86_64_REX_GOTPCRELX;
}

}  // namespace

std::string hostLinkerScript() {
  std::string script = "EXTERN(mgo_abandon)\nSECTIONS {\n";  // The runtime refers to that only weakly.
  // AT gives each a segment of its own. Otherwise the room between them would be in the file.
  for (const abi::Area& area : abi::kTableAreas)
    script += llvm::formatv("  {0} {1} : AT({1}) {{ *({0}) }\n", area.section, area.start);
  return script + llvm::formatv("} INSERT AFTER .bss;\n__stop_{0} = {1};\netext = {2};\n_end = {3};\n",
                                abi::kShapesArea.section, abi::kShapesArea.end, abi::kCodeArea.end, abi::kDataArea.end)
                      .str();
}

Linker::Linker(StringRef executable, char* memory) : memory_(memory) {
  for (const abi::Area& area : {abi::kCodeArea, abi::kDataArea}) next_[area.start] = area.start;
  Object& host = read(executable);
  for (const Section& section : host.sections) {
    const abi::Area* table = tableNamed(section.name);
    if (!table) continue;
    llvm::copy(executable.substr(section.header->sh_offset, section.header->sh_size), memory + table->start);
    next_[table->start] = table->start + section.header->sh_size;
  }
  for (const Elf::Sym& symbol : host.symbols) {
    if (symbol.getBinding() != STB_LOCAL && symbol.isDefined())
      definitions_[host.names.data() + symbol.st_name] = {nullptr, symbol.st_value};
  }
  objects_.clear();
}

Linker::Object& Linker::read(StringRef bytes) {
  Object& object = objects_.emplace_back();
  object.bytes = bytes;
  auto file = cantFail(llvm::object::ELFFile<Elf>::create(bytes));
  llvm::ArrayRef<Elf::Shdr> headers = cantFail(file.sections());
  StringRef sectionNames = cantFail(file.getSectionStringTable(headers));
  object.sections.resize(headers.size());
  for (auto [header, section] : llvm::zip(headers, object.sections)) {
    section.object = &object;
    section.header = &header;
    section.name = sectionNames.data() + header.sh_name;
    if (header.sh_flags & SHF_LINK_ORDER) object.sections[header.sh_link].companions.push_back(&section);
    if (header.sh_type == SHT_RELA) object.sections[header.sh_info].relocations = cantFail(file.relas(header));
    if (header.sh_type == SHT_SYMTAB_SHNDX) object.longIndexes = cantFail(file.getSHNDXTable(header));
    if (header.sh_type != SHT_SYMTAB) continue;
    object.symbols = cantFail(file.symbols(&header));
    object.names = cantFail(file.getStringTableForSymtab(header));
  }
  return object;
}

void Linker::add(std::unique_ptr<llvm::MemoryBuffer> objectOrArchive) {
  const llvm::MemoryBuffer& file = *files_.emplace_back(std::move(objectOrArchive));
  if (!file.getBuffer().starts_with(llvm::object::ArchiveMagic)) return addObject(file.getBuffer());
  std::unique_ptr<llvm::object::Archive> archive = cantFail(llvm::object::Archive::create(file));
  llvm::Error error = llvm::Error::success();
  // Copying a member aligns it.
  for (const auto& member : archive->children(error))
    add(llvm::MemoryBuffer::getMemBufferCopy(cantFail(member.getBuffer())));
  cantFail(std::move(error));
}

void Linker::addObject(StringRef bytes) {
  Object& object = read(bytes);
  for (const Elf::Sym& symbol : object.symbols) {
    if (!symbol.isDefined()) continue;
    StringRef name = object.names.data() + symbol.st_name;
    Definition own = ownDefinition(object, symbol);
    if (own.section && isOutermost(name)) own.section->isOutermost = true;
    if (symbol.getBinding() == STB_LOCAL) continue;
    if (own.section && name.starts_with("main.") && own.section->header->sh_flags & SHF_WRITE)
      own.section->isPrivate = true;
    auto [entry, added] = definitions_.try_emplace(name, own);
    if (added || symbol.getBinding() == STB_WEAK) continue;
    if (symbol.getType() == STT_OBJECT && own.section && entry->second.placed()) {
      own.section->address = entry->second.address();
      revisions_.push_back(own.section);
    }
    entry->second = own;
  }
}

Linker::Definition Linker::ownDefinition(Object& object, const Elf::Sym& symbol) {
  if (symbol.isAbsolute() || symbol.isUndefined()) return {nullptr, symbol.st_value};
  bool isLong = symbol.st_shndx == SHN_XINDEX;
  size_t index = isLong ? object.longIndexes[&symbol - object.symbols.data()] : uint32_t{symbol.st_shndx};
  return {&object.sections[index], symbol.st_value};
}

Linker::Definition Linker::find(StringRef name, bool optional) {
  auto found = definitions_.find(name);
  if (found != definitions_.end()) return found->second;
  if (!optional) failure_ = "undefined symbol " + name.str();
  return {};
}

Linker::Definition Linker::targetOf(const Section& section, const Elf::Rela& relocation) {
  Object& object = *section.object;
  const Elf::Sym& symbol = object.symbols[relocation.getSymbol(false)];
  if (symbol.getBinding() == STB_LOCAL) return ownDefinition(object, symbol);
  StringRef name = object.names.data() + symbol.st_name;
  // Every input has an initialiser, and the functions that are cut out of those have the same names, even if weak.
  // The body of a function that recovers is weak too, and in a generic one it may call a method that has been replaced.
  if (symbol.isDefined() && symbol.getType() == STT_FUNC && (name.starts_with("main.init") || name.ends_with("-body")))
    return ownDefinition(object, symbol);
  return find(name, symbol.getBinding() == STB_WEAK);
}

uint64_t Linker::allocate(const abi::Area& area, uint64_t size, uint64_t alignment) {
  uint64_t& next = next_.at(area.start);
  uint64_t address = llvm::alignTo(next, std::max<uint64_t>(alignment, 1));
  next = address + size;
  if (next > area.end) failure_ = std::string("the program has no more room for ") + area.section;
  return address;
}

void Linker::place(Section* section) {
  if (!section || section->address != 0) return;
  const Elf::Shdr& header = *section->header;
  const abi::Area* table = tableNamed(section->name);
  const abi::Area& area = table ? *table : header.sh_flags & SHF_EXECINSTR ? abi::kCodeArea : abi::kDataArea;
  section->address = allocate(area, header.sh_size, header.sh_addralign);
  placed_.push_back(section);
  for (Section* companion : section->companions) place(companion);
}

void Linker::placeTargets(const Section& section) {
  for (const Elf::Rela& relocation : section.relocations) {
    Section* target = targetOf(section, relocation).section;
    place(target);
    if (target && !section.isOutermost && !tableNamed(section.name)) target->isPrivate = false;
    if (goesThroughSlot(relocation.getType(false)))
      slots_[&relocation] = allocate(abi::kDataArea, sizeof(uint64_t), sizeof(uint64_t));
  }
}

// Fills `bytes` with the section's contents, as they are to be at its address.
void Linker::relocate(const Section& section, char* bytes) {
  using llvm::support::endian::write32le;
  using llvm::support::endian::write64le;
  if (section.header->sh_type == SHT_NOBITS) return;
  llvm::copy(section.object->bytes.substr(section.header->sh_offset, section.header->sh_size), bytes);
  for (const Elf::Rela& relocation : section.relocations) {
    constexpr char kLoad = '\x8b', kLoadAddress = '\x8d';
    uint32_t type = relocation.getType(false);
    uint64_t target = targetOf(section, relocation).address();
    char* at = bytes + relocation.r_offset;
    if (goesThroughSlot(type) && type != R_X86_64_GOTPCREL && at[-2] == kLoad) {
      at[-2] = kLoadAddress;  // As the psABI allows, and lld does.
    } else if (goesThroughSlot(type)) {
      write64le(memory_ + slots_.at(&relocation), target);
      target = slots_.at(&relocation);
    }
    target += relocation.r_addend;
    if (type == R_X86_64_64) {
      write64le(at, target);
    } else if (type == R_X86_64_32 || type == R_X86_64_32S) {
      write32le(at, target);
    } else if (type == R_X86_64_PC32 || type == R_X86_64_PLT32 || goesThroughSlot(type)) {
      write32le(at, target - (section.address + relocation.r_offset));
    } else {
      llvm::reportFatalInternalError("an object has a relocation of the unexpected type " + llvm::Twine(type));
    }
  }
}

// Returns the end of the list. To leave a variable out is safe: it is then a root like any other.
uint64_t Linker::listPrivates() {
  llvm::append_range(privates_, placed_);
  std::erase_if(privates_, [](const Section* section) { return !section->isPrivate; });
  constexpr size_t kRoom = (abi::kPrivateArea.end - abi::kPrivateArea.start) / sizeof(abi::PrivateVariable);
  auto* next = reinterpret_cast<abi::PrivateVariable*>(memory_ + abi::kPrivateArea.start);
  for (const Section* section : llvm::ArrayRef(privates_).take_back(kRoom)) {
    auto start = static_cast<uint32_t>(section->address);
    *next++ = {start, static_cast<uint32_t>(start + section->header->sh_size), false};
  }
  return reinterpret_cast<char*>(next) - memory_;
}

llvm::Expected<Linker::Addition> Linker::load(StringRef function) {
  std::map<uint32_t, uint64_t> before = next_;
  placed_.clear();
  slots_.clear();
  place(find(function, false).section);
  for (const Section* section : revisions_) placeTargets(*section);
  for (size_t i = 0; i < placed_.size(); ++i) placeTargets(*placed_[i]);  // That places more.
  if (!failure_.empty()) {
    for (Section* section : placed_) section->address = 0;
    next_ = before;
    revisions_.clear();
    return llvm::createStringError(std::exchange(failure_, ""));
  }

  Addition addition;
  for (const Section* section : placed_) {
    char* bytes = memory_ + section->address;
    relocate(*section, bytes);
    for (size_t at = 0; section->name == codegen::kMapsSection && at < section->header->sh_size; at += sizeof(uint64_t))
      addition.mapBuilders.push_back(llvm::support::endian::read64le(bytes + at));
  }
  addition.function = find(function, false).address();
  addition.types = before.at(abi::kTypesArea.start);
  addition.typeCount = (endOf(abi::kTypesArea) - addition.types) / sizeof(uint64_t);
  addition.privatesEnd = listPrivates();
  return addition;
}

// A descriptor differs from the old one only in words that point to equal data, and in the one that leads to its
// methods. So a reader may see any mixture, as long as each word is whole.
bool Linker::revise() {
  for (const Section* section : revisions_) {
    if (section->header->sh_type == SHT_NOBITS) continue;
    std::vector<uint64_t> words(llvm::divideCeil(section->header->sh_size, sizeof(uint64_t)));
    auto* old = reinterpret_cast<uint64_t*>(memory_ + section->address);
    std::copy_n(old, words.size(), words.begin());
    relocate(*section, reinterpret_cast<char*>(words.data()));
    for (auto [index, word] : llvm::enumerate(words))
      std::atomic_ref(old[index]).store(word, std::memory_order_release);
  }
  return !std::exchange(revisions_, {}).empty();
}

}  // namespace mgo::repl
