#include "tools/mgo/explain_output.h"

#include <map>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::tool {
namespace {

using codegen::CodeLine;
using codegen::Note;

#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr unsigned char kTemplate[] = {
#embed "explain_page.html"
};

std::set<Note::Kind> kindsIn(const codegen::Explanation& explanation) {
  std::set<Note::Kind> kinds;
  for (const Note& note : explanation.notes) kinds.insert(note.kind);
  return kinds;
}

}  // namespace

std::string explainAsText(const codegen::Explanation& explanation, llvm::StringRef stage, bool colours) {
  using enum llvm::raw_ostream::Colors;
  constexpr llvm::raw_ostream::Colors kColours[] = {CYAN, BLUE,    CYAN,   CYAN,   CYAN, CYAN,
                                                    RED,  MAGENTA, YELLOW, YELLOW, GREEN};
  static_assert(std::size(kColours) == std::size(codegen::kNoteKinds));
  std::string text;
  llvm::raw_string_ostream out(text);
  out.enable_colors(colours);
  auto labelled = [&](Note::Kind kind, llvm::StringRef words) {
    out.changeColor(kColours[static_cast<size_t>(kind)], /*Bold=*/true) << llvm::left_justify(describe(kind).label, 8);
    out.changeColor(kColours[static_cast<size_t>(kind)]) << words;
    out.resetColor() << "\n";
  };

  llvm::StringRef file;
  for (const CodeLine& line : explanation.source) {
    if (std::exchange(file, line.where.file) != line.where.file) out << (text.empty() ? "" : "\n") << file << "\n";
    // Eight columns, so that tabs keep their width.
    out << llvm::format_decimal(line.where.line, 5) << " |" << (line.text.empty() ? "" : " ") << line.text << "\n";
    for (const Note& note : explanation.notesOn(line.where)) {
      out << "      : " << llvm::StringRef(line.text).take_while(llvm::isSpace) << "  ";
      labelled(note.kind, note.text);
    }
  }
  out << "\nRead from " << stage
      << (explanation.notes.empty() ? ". These lines need nothing of the runtime.\n" : ".\n");
  for (Note::Kind kind : kindsIn(explanation)) {
    out << "  ";
    labelled(kind, describe(kind).meaning);
  }
  return text;
}

std::string explainAsPage(const codegen::Explanation& explanation, llvm::StringRef stage, llvm::StringRef title) {
  auto [before, after] = llvm::toStringRef(llvm::ArrayRef(kTemplate)).split("<!-- content -->");
  std::string page = before.str();
  llvm::raw_string_ostream out(page);
  // All of the user's text goes through here, and none of it into an attribute or a script.
  auto element = [&](llvm::StringRef tag, const llvm::Twine& attributes, llvm::StringRef text) {
    out << "<" << tag << attributes << ">";
    llvm::printHTMLEscaped(text, out);
    out << "</" << tag << ">\n";
  };
  element("title", "", ("mgo explain " + title).str());
  out << "<header>";
  element("h1", "", ("mgo explain " + title).str());
  element("span", "", "Click a numbered line, or use the arrow keys, to see it in all three panes.");
  for (Note::Kind kind : kindsIn(explanation)) {
    const codegen::NoteKind& about = describe(kind);
    out << "<label data-kind=\"" << about.label << "\" title=\"" << about.meaning
        << "\"><input type=\"checkbox\" checked>" << about.label << "</label>\n";
  }
  out << "</header><main>\n";

  // Rows with the same key light up together.
  std::map<codegen::SourceLine, size_t> keys;
  for (const CodeLine& line : explanation.source) keys.emplace(line.where, keys.size());
  auto pane = [&](llvm::StringRef id, const llvm::Twine& heading, llvm::ArrayRef<CodeLine> lines) {
    out << "<section id=\"" << id << "\"><h2>" << heading << " <output></output></h2><div class=\"rows\">\n";
    llvm::StringRef file;
    llvm::StringRef inlined;
    for (const CodeLine& line : lines) {
      // A label, or an instruction with no line, does not end a run of inlined code.
      if (line.where.line != 0 || line.text.empty()) {
        if (std::exchange(inlined, line.inlined) != line.inlined && !inlined.empty()) element("h4", "", inlined);
      }
      if (id == "source" && std::exchange(file, line.where.file) != line.where.file) element("h3", "", file);
      auto key = keys.find(line.where);
      std::string attributes = inlined.empty() ? "" : " class=\"inlined\"";
      if (key != keys.end())
        attributes += llvm::formatv(R"( data-key="{0}" data-line="{1}")", key->second, line.where.line);
      element("div", attributes, line.text);
      if (id != "source") continue;
      for (const Note& note : explanation.notesOn(line.where))
        element("p", " data-kind=\"" + describe(note.kind).label + "\"", note.text);
    }
    out << "</div></section>\n";
  };
  pane("source", "Source", explanation.source);
  pane("ir", "LLVM <small>" + stage + "</small>", explanation.ir);
  pane("assembly", "Assembly", explanation.assembly);
  out << "</main>" << after;
  return page;
}

}  // namespace mgo::tool
