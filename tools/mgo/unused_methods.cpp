#include "tools/mgo/unused_methods.h"

#include <deque>

#include "codegen/ir/method_symbols.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELF.h"
#include "tools/mgo/failure.h"
#include "tools/mgo/files.h"

namespace mgo::tool {
namespace {

using Elf = llvm::object::ELF64LE;
using llvm::cantFail;

struct Object;

// A node of the linker's graph.
struct Section {
  const Object* object = nullptr;
  llvm::ArrayRef<Elf::Rela> relocations;
  llvm::SmallVector<Section*, 1> companions;  // Tables that are kept if this is.
  bool code = false;
  bool live = false;

  // If it is a method's key, which stands for a name and a signature:
  bool key = false;
  bool exported = false;
  bool wanted = false;  // Something other than a list of methods refers to it.
};

struct Object {
  std::vector<Section> sections;
  mutable std::vector<Section*> targets;  // Of the global symbols that have been looked up, by their numbers.
  llvm::ArrayRef<Elf::Sym> symbols;
  llvm::ArrayRef<Elf::Word> longIndexes;  // Of the symbols' sections, if there are more than 16 bits can count.
  llvm::StringRef names;
};

class Graph {
 public:
  void add(llvm::StringRef bytes) {
    Object& object = objects_.emplace_back();
    auto file = cantFail(llvm::object::ELFFile<Elf>::create(bytes));
    llvm::ArrayRef<Elf::Shdr> headers = cantFail(file.sections());
    object.sections.resize(headers.size());
    for (auto [header, section] : llvm::zip(headers, object.sections)) {
      section.object = &object;
      section.code = (header.sh_flags & llvm::ELF::SHF_EXECINSTR) != 0;
      if (header.sh_flags & llvm::ELF::SHF_GNU_RETAIN) roots_.push_back(&section);
      if (header.sh_flags & llvm::ELF::SHF_LINK_ORDER) object.sections[header.sh_link].companions.push_back(&section);
      if (header.sh_type == llvm::ELF::SHT_RELA)
        object.sections[header.sh_info].relocations = cantFail(file.relas(header));
      if (header.sh_type == llvm::ELF::SHT_SYMTAB_SHNDX) object.longIndexes = cantFail(file.getSHNDXTable(header));
      if (header.sh_type != llvm::ELF::SHT_SYMTAB) continue;
      object.symbols = cantFail(file.symbols(&header));
      object.names = cantFail(file.getStringTableForSymtab(header));
    }
    object.targets.resize(object.symbols.size());
    for (const Elf::Sym& symbol : object.symbols) {
      if (symbol.getBinding() != llvm::ELF::STB_LOCAL && symbol.isDefined()) define(object, symbol);
    }
  }

  void eraseUnusedMethods() {
    keepsExported_ = definitions_.contains(llvm::CachedHashStringRef(codegen::kReflectsOnMethods));
    // The C++ runtime refers to compiled code only by names such as its own.
    for (auto [name, section] : definitions_) {
      if (name.val().starts_with("mgo_")) roots_.push_back(section);
    }
    for (Section* root : roots_) keep(root);
    while (!unvisited_.empty()) visit(*unvisited_.pop_back_val());
    for (auto& [key, references] : waiting_) {
      for (Reference reference : references) const_cast<Elf::Rela*>(reference.relocation)->r_info = 0;
    }
  }

 private:
  struct Reference {
    const Elf::Rela* relocation;
    Section* target;
  };

  static Section* sectionOf(const Object& object, const Elf::Sym& symbol) {
    bool special = symbol.st_shndx >= llvm::ELF::SHN_LORESERVE;
    if (special && symbol.st_shndx != llvm::ELF::SHN_XINDEX) return nullptr;
    size_t index = special ? object.longIndexes[&symbol - object.symbols.data()] : uint32_t{symbol.st_shndx};
    return const_cast<Section*>(&object.sections[index]);
  }

  // As in the linker, a strong definition wins, or else the first.
  void define(const Object& object, const Elf::Sym& symbol) {
    llvm::StringRef name = object.names.data() + symbol.st_name;
    Section*& chosen = definitions_[llvm::CachedHashStringRef(name)];
    if (!chosen || symbol.getBinding() != llvm::ELF::STB_WEAK) chosen = sectionOf(object, symbol);
    if (!name.consume_front(codegen::kMethodKeyPrefix)) return;
    chosen->key = true;
    chosen->exported = name.starts_with(".");  // An unexported name follows its package's path.
  }

  Section* targetOf(const Section& from, const Elf::Rela& relocation) const {
    const Object& object = *from.object;
    const Elf::Sym& symbol = object.symbols[relocation.getSymbol(false)];
    if (symbol.getBinding() == llvm::ELF::STB_LOCAL) return sectionOf(object, symbol);
    Section*& target = object.targets[relocation.getSymbol(false)];
    if (!target) target = definitions_.lookup(llvm::CachedHashStringRef(object.names.data() + symbol.st_name));
    return target;
  }

  void keep(Section* section) {
    if (section && !std::exchange(section->live, true)) unvisited_.push_back(section);
  }

  void keepOnceWanted(Section& key, Reference reference) {
    if (key.wanted || (key.exported && keepsExported_)) return keep(reference.target);
    waiting_[&key].push_back(reference);
  }

  void want(Section& key) {
    if (std::exchange(key.wanted, true)) return;
    for (Reference reference : waiting_.lookup(&key)) keep(reference.target);
    waiting_.erase(&key);
  }

  void visit(Section& section) {
    for (Section* companion : section.companions) keep(companion);
    for (const Elf::Rela* next = section.relocations.begin(); next != section.relocations.end();) {
      const Elf::Rela* relocation = next++;
      Section* target = targetOf(section, *relocation);
      bool toGlobal = section.object->symbols[relocation->getSymbol(false)].getBinding() != llvm::ELF::STB_LOCAL;
      // Of a key, only the signature's descriptor can be left out. Its other parts are private strings.
      if (section.key && toGlobal) {
        keepOnceWanted(section, {relocation, target});
        continue;
      }
      keep(target);
      if (!target || !target->key) continue;
      // A list of methods is the only data in which a key is followed by the address of code.
      auto codeFollows = [&] {
        Section* code = !section.code && next != section.relocations.end() ? targetOf(section, *next) : nullptr;
        return code && code->code;
      };
      if (!codeFollows()) want(*target);
      for (; codeFollows(); ++next) keepOnceWanted(*target, {next, targetOf(section, *next)});
    }
  }

  std::deque<Object> objects_;
  llvm::DenseMap<llvm::CachedHashStringRef, Section*> definitions_;
  std::vector<Section*> roots_;
  llvm::SmallVector<Section*> unvisited_;
  llvm::DenseMap<Section*, llvm::SmallVector<Reference, 2>> waiting_;  // By the key that they wait for.
  bool keepsExported_ = false;
};

}  // namespace

void archiveWithoutUnusedMethods(llvm::ArrayRef<std::string> objectFiles, llvm::raw_ostream& stream) {
  std::vector<std::unique_ptr<llvm::WritableMemoryBuffer>> files;
  std::vector<llvm::StringRef> objects;
  for (const std::string& path : objectFiles) {
    auto file = llvm::WritableMemoryBuffer::getFile(path);  // Only the pages that change are copied.
    failOn(file.getError(), "cannot read " + path);
    llvm::MemoryBufferRef contents = *files.emplace_back(std::move(*file));
    if (!contents.getBuffer().starts_with(llvm::object::ArchiveMagic)) {
      objects.push_back(contents.getBuffer());
      continue;
    }
    auto archive = cantFail(llvm::object::Archive::create(contents));
    llvm::Error error = llvm::Error::success();
    for (const auto& member : archive->children(error)) objects.push_back(cantFail(member.getBuffer()));
    cantFail(std::move(error));
  }
  Graph graph;
  for (llvm::StringRef object : objects) graph.add(object);
  graph.eraseUnusedMethods();
  writeArchive(objects, stream);
}

}  // namespace mgo::tool
