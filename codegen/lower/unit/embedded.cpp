// The values of //go:embed variables. They are all data, so they are there before any initialiser runs.
#include "codegen/lower/unit/static_data.h"

namespace mgo::codegen {

namespace {

// The order that package embed documents for FS: by folder and then by name, with a slash after a folder's own name.
using Entries = std::map<std::pair<StringRef, StringRef>, std::pair<std::string, StringRef>>;

Entries entriesOf(const EmbeddedFiles& files) {
  Entries entries;
  for (const auto& [file, contents] : files) {
    std::pair<std::string, StringRef> entry(file, contents->getBuffer());
    for (StringRef path = file; path != ".";) {
      auto key = path.contains('/') ? path.rsplit('/') : std::pair(StringRef("."), path);
      entries.emplace(key, std::exchange(entry, {key.first.str() + "/", ""}));
      path = key.first;
    }
  }
  return entries;
}

}  // namespace

llvm::Constant* StaticData::embeddedValue(const Type* type, const EmbeddedFiles& files) {
  auto bytes = [&](StringRef text, bool constant) {
    return newGlobal(llvm::ConstantDataArray::getString(module_.getContext(), text, false), constant, "embedded");
  };
  Image value = image(type);
  const auto* fileSystem = as<Struct>(type);
  if (!fileSystem) {
    StringRef text = files.begin()->second->getBuffer();
    value.setSequence(0, representations_.of(type), bytes(text, /*constant=*/isString(type)), text.size());
    return value.finish();
  }

  const Type* slice = elementOf(fileSystem->fields[0].type);
  const Type* file = elementOf(slice);
  const Representation& string = representations_.of(as<Struct>(file)->fields[0].type);
  auto offsetOf = [&](StringRef field) { return types_.offsetOf(as<Struct>(file), fieldIndex(file, field)); };
  Entries entries = entriesOf(files);
  Image elements = image(types_.arrayOf(file, entries.size()));
  for (auto [index, entry] : llvm::enumerate(llvm::make_second_range(entries))) {
    const auto& [name, data] = entry;
    uint64_t offset = index * representations_.of(file).size;
    elements.setSequence(offset + offsetOf("name"), string, stringData(name), name.size());
    elements.setSequence(offset + offsetOf("data"), string, bytes(data, /*constant=*/true), data.size());
  }
  Image list = image(slice);
  list.setSequence(0, representations_.of(slice), newGlobal(elements.finish(), true, "elements"), entries.size());
  value.set(0, newGlobal(list.finish(), true, "files"));
  return value.finish();
}

}  // namespace mgo::codegen
