#include "tools/mgo/explain_page.h"

#include <map>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::tool {
namespace {

#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr unsigned char kTemplate[] = {
#embed "explain_page.html"
};

}  // namespace

std::string explainPage(llvm::ArrayRef<codegen::CodeLine> source, const codegen::Explanation& explanation) {
  // Rows with the same key light up together.
  std::map<codegen::SourceLine, size_t> keys;
  for (const codegen::CodeLine& line : source) keys.emplace(line.where, keys.size());

  auto [before, after] = llvm::toStringRef(llvm::ArrayRef(kTemplate)).split("<!-- panes -->");
  std::string page = before.str();
  llvm::raw_string_ostream out(page);
  auto pane = [&](llvm::StringRef id, llvm::StringRef title, llvm::ArrayRef<codegen::CodeLine> lines) {
    out << "<section id=\"" << id << "\"><h2>" << title << "</h2><div class=\"rows\">\n";
    llvm::StringRef file;
    for (const codegen::CodeLine& line : lines) {
      auto element = [&](llvm::StringRef tag, const llvm::Twine& attributes, llvm::StringRef text) {
        out << "<" << tag << attributes << ">";
        llvm::printHTMLEscaped(text, out);
        out << "</" << tag << ">\n";
      };
      if (id == "source" && std::exchange(file, line.where.file) != line.where.file) element("h3", "", file);
      auto key = keys.find(line.where);
      element("div",
              key == keys.end() ? ""
                                : " data-key=\"" + std::to_string(key->second) + "\" data-line=\"" +
                                      std::to_string(line.where.line) + "\"",
              line.text);
      if (id != "source") continue;
      for (const codegen::Note& note : explanation.notesOn(line.where))
        element("p", " data-kind=\"" + labelOf(note.kind) + "\"", note.text);
    }
    out << "</div></section>\n";
  };
  pane("source", "Source", source);
  pane("ir", "LLVM IR", explanation.ir);
  pane("assembly", "Assembly", explanation.assembly);
  return page + after.str();
}

}  // namespace mgo::tool
