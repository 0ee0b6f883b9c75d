#include "frontend/diag/source.h"

#include <algorithm>

namespace mgo {

uint32_t SourceFile::line(SourceLoc loc) const {
  return std::ranges::upper_bound(lineStarts, loc - base) - lineStarts.begin();
}

ShownPosition SourceFile::shownPosition(SourceLoc loc) const {
  uint32_t number = line(loc);
  uint32_t column = loc - base - lineStarts[number - 1] + 1;
  auto after = lineDirectives.upper_bound(loc);
  if (after == lineDirectives.begin()) return {path, number, column};
  const auto& [start, given] = *std::prev(after);
  uint32_t linesBelow = number - line(start);
  return {given.path, given.line + linesBelow, linesBelow == 0 && given.column ? given.column + (loc - start) : column};
}

llvm::StringRef Position::lineText() const {
  llvm::StringRef rest = llvm::StringRef(file->text).substr(file->lineStarts[line - 1]);
  return rest.split('\n').first.rtrim('\r');
}

const SourceFile& SourceManager::add(std::string path, std::string text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  // One spare location after each file stands for its end.
  SourceLoc base = files_.empty() ? 1 : files_.back().base + files_.back().text.size() + 1;
  std::vector<uint32_t> lineStarts{0};
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
    lineStarts.push_back(at + 1);
  }
  return files_.emplace_back(SourceFile{std::move(path), std::move(text), base, std::move(lineStarts)});
}

Position SourceManager::position(SourceLoc loc) const {
  if (loc == 0) return {};
  const SourceFile& file = *std::prev(std::ranges::upper_bound(files_, loc, {}, &SourceFile::base));
  uint32_t line = file.line(loc);
  return {&file, line, loc - file.base - file.lineStarts[line - 1] + 1};
}

llvm::StringRef SourceManager::text(SourceRange range) const {
  const SourceFile* file = position(range.begin).file;
  return file ? llvm::StringRef(file->text).slice(range.begin - file->base, range.end - file->base) : "";
}

}  // namespace mgo
