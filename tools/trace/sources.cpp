#include "tools/trace/sources.h"

#include "frontend/diag/diagnostics.h"
#include "frontend/load/source_files.h"
#include "frontend/parse/parse.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "tools/trace/words.h"

namespace mgo::trace {

Sources::Sources(const Recording& recording) {
  namespace fs = llvm::sys::fs;
  llvm::SmallString<128> folder;
  std::ignore = fs::current_path(folder);
  for (const Site& site : recording.sites) {
    auto [entry, isNew] = files_.try_emplace(site.file);
    if (!isNew || site.library || !load::isSourceName(site.file)) continue;
    File& file = entry->second;
    fs::file_status status;
    if (fs::status(site.file, status) || !fs::is_regular_file(status)) {
      file.whyMissing =
          llvm::sys::path::is_absolute(site.file) ? "is not found" : "is not found from " + printable(folder);
    } else if (status.getLastModificationTime().time_since_epoch().count() > recording.startedAt) {
      file.whyMissing = "has changed since the run";
    } else if (auto text = llvm::MemoryBuffer::getFile(site.file); text && status.getSize() <= parse::kMaxFileBytes) {
      file.source = &manager_.add(site.file, (*text)->getBuffer().str());
    } else {
      file.whyMissing = "cannot be read";
    }
  }
}

std::string Sources::note() const {
  auto missing = llvm::make_filter_range(files_, [](const auto& entry) { return !entry.second.whyMissing.empty(); });
  if (missing.empty()) return "";
  const auto& [name, first] = *missing.begin();
  size_t others = llvm::range_size(missing) - 1;
  return "The page lacks source lines: " + name + " " + first.whyMissing +
         (others == 0 ? "." : ", and it lacks " + count(others, "other file") + " too.") +
         (first.whyMissing.starts_with("is not found from")
              ? " Run mgo trace in the folder where the program was built."
              : "");
}

llvm::ArrayRef<uint32_t> Sources::casesAt(const Site& site) {
  File& file = files_.at(site.file);
  if (file.source == nullptr) return {};
  if (!file.selects) {
    auto& selects = file.selects.emplace();
    auto noteSelect = [&](const ast::Stmt* stmt) {
      const auto* select = llvm::dyn_cast<ast::SelectStmt>(stmt);
      if (select == nullptr) return true;
      auto [entry, isOnlyOneOnLine] = selects.try_emplace(file.source->line(select->range.begin));
      entry->second.clear();
      for (const ast::CommClause* clause : select->clauses) {
        if (isOnlyOneOnLine) entry->second.push_back(file.source->line(clause->range.begin));
      }
      return true;
    };
    llvm::BumpPtrAllocator arena;
    Diagnostics ignored(manager_);
    const ast::File* tree = parse::parseFile(*file.source, arena, ignored);
    for (const ast::Decl* decl : tree != nullptr ? tree->decls : ast::List<ast::Decl>()) {
      const auto* function = llvm::dyn_cast<ast::FuncDecl>(decl);
      if (function != nullptr && function->body != nullptr) ast::walk(function->body, {nullptr, noteSelect});
      if (const auto* variable = llvm::dyn_cast<ast::VarDecl>(decl)) {
        for (const ast::Expr* value : variable->values) ast::walk(value, {nullptr, noteSelect});
      }
    }
  }
  return (*file.selects)[site.line];
}

}  // namespace mgo::trace
