// The values of //go:embed variables. They are all data, so they are there before any initialiser runs.
#include "codegen/lower/package.h"

namespace mgo::codegen {

using namespace types;

namespace {

// The order that package embed documents for FS: by folder and then by name, with a slash after a folder's own name.
using Entries = std::map<std::pair<llvm::StringRef, llvm::StringRef>, std::pair<std::string, llvm::StringRef>>;

Entries entriesOf(const EmbeddedFiles& files) {
  Entries entries;
  for (const auto& [file, contents] : files) {
    std::pair<std::string, llvm::StringRef> entry(file, contents->getBuffer());
    for (llvm::StringRef path = file; path != ".";) {
      auto key = path.contains('/') ? path.rsplit('/') : std::pair(llvm::StringRef("."), path);
      entries.emplace(key, std::exchange(entry, {key.first.str() + "/", ""}));
      path = key.first;
    }
  }
  return entries;
}

}  // namespace

llvm::Constant* PackageLowering::embeddedValue(const Type* type, const EmbeddedFiles& files) {
  // For a string or a slice: the pointer, and then its one or two lengths.
  auto place = [&](Image& target, uint64_t offset, const Type* header, llvm::Constant* data, uint64_t length) {
    for (const Leaf& leaf : of(header).leaves)
      target.set(offset + leaf.offset, leaf.offset ? llvm::ConstantInt::get(leaf.type, length) : data);
  };
  auto bytes = [&](llvm::StringRef text, bool constant) {
    return newGlobal(llvm::ConstantDataArray::getString(context, text, false), constant, "embedded");
  };
  Image value = image(type);
  const auto* fileSystem = as<Struct>(type);
  if (!fileSystem) {
    llvm::StringRef text = files.begin()->second->getBuffer();
    place(value, 0, type, bytes(text, /*constant=*/isString(type)), text.size());
    return value.finish();
  }

  const Type* slice = elementOf(fileSystem->fields[0].type);
  const Type* file = elementOf(slice);
  const Type* string = as<Struct>(file)->fields[0].type;
  Entries entries = entriesOf(files);
  Image elements = image(types.arrayOf(file, entries.size()));
  for (auto [index, entry] : llvm::enumerate(llvm::make_second_range(entries))) {
    const auto& [name, data] = entry;
    uint64_t offset = index * of(file).size;
    place(elements, offset + fieldOffset(file, "name"), string, stringData(name), name.size());
    place(elements, offset + fieldOffset(file, "data"), string, bytes(data, /*constant=*/true), data.size());
  }
  Image list = image(slice);
  place(list, 0, slice, newGlobal(elements.finish(), true, "elements"), entries.size());
  value.set(0, newGlobal(list.finish(), true, "files"));
  return value.finish();
}

}  // namespace mgo::codegen
