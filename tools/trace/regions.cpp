#include "tools/trace/regions.h"

namespace mgo::trace {

TextId Regions::intern(llvm::StringRef text) {
  auto [entry, isNew] = texts_.try_emplace(text, timeline_.texts.size());
  if (isNew) timeline_.texts.push_back(printable(text));
  return entry->second;
}

llvm::StringRef Regions::typeOf(uint64_t task) const {
  auto found = tasks_.find(task);
  return found != tasks_.end() ? found->second.type : "";
}

void Regions::close(const Open& open, Region::Kind kind) {
  if (!keep_(open.start)) return;
  timeline_.regions.push_back(
      {open.start, now_, open.goroutine, open.site, intern(open.type), intern(open.within), kind});
}

void Regions::beginTask(uint64_t id, uint64_t parent, GoroutineId goroutine, SiteId site, llvm::StringRef type) {
  tasks_[id] = {now_, goroutine, site, type, typeOf(parent)};
}

void Regions::endTask(uint64_t id) {
  if (auto task = tasks_.extract(id)) close(task.mapped(), Region::kTask);
}

void Regions::beginRegion(uint64_t task, GoroutineId goroutine, SiteId site, llvm::StringRef type) {
  regions_[goroutine].push_back({now_, goroutine, site, type, typeOf(task)});
}

void Regions::endRegion(uint64_t task, GoroutineId goroutine, SiteId site, llvm::StringRef type) {
  auto open = regions_.find(goroutine);
  // It may have begun before the recording did.
  if (open == regions_.end()) return close({0, goroutine, site, type, typeOf(task)}, Region::kRegion);
  close(open->second.back(), Region::kRegion);
  open->second.pop_back();
  if (open->second.empty()) regions_.erase(open);
}

void Regions::finish() {
  for (const Open& task : llvm::make_second_range(tasks_)) close(task, Region::kTask);
  for (const std::vector<Open>& stack : llvm::make_second_range(regions_)) {
    for (const Open& region : stack) close(region, Region::kRegion);
  }
}

}  // namespace mgo::trace
