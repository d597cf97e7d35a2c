#include "core/reports/readers.h"

#include "formats/json.h"
#include "process/files.h"
#include "process/programs.h"

#include <QTemporaryDir>

#include <algorithm>

namespace shakedown {
namespace {

constexpr const char* htmlReader = R"(
import html.parser, json, sys
pieces, stack = [], [""]
class Reader(html.parser.HTMLParser):
    def handle_starttag(self, tag, attributes):
        stack.append(tag)
        pieces.append(["/".join(stack), "", [f"{k}={v}" for k, v in attributes]])
    def handle_endtag(self, tag):
        assert stack.pop() == tag, tag
    def handle_data(self, text):
        pieces.append(["/".join(stack), text, []])
Reader().feed(open(sys.argv[1], encoding="utf-8").read())
assert stack == [""], stack
json.dump(pieces, sys.stdout)
)";

constexpr const char* csvReader = R"(
import csv, json, sys
lines = open(sys.argv[2], encoding="utf-8-sig", newline="")
json.dump(list(csv.reader(lines, delimiter=sys.argv[1])), sys.stdout)
)";

QByteArray readBy(const QString& program, const QStringList& arguments, const QByteArray& input) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("input");
    writeFile(path, input);
    const Captured result = capture({program, arguments + QStringList{path}}, {});
    if (!result.end.succeeded()) {
        qFatal("%s: %s", qPrintable(program), qPrintable(result.evidence().join('\n')));
    }
    return result.output;
}

} // namespace

QString Page::text(const QString& within) const {
    QString all;
    for (const PagePiece& piece : pieces) {
        all += piece.path.split('/').contains(within) ? piece.text : QString();
    }
    return all;
}

QString Page::textOutside(const QStringList& tags) const {
    QString all;
    for (const PagePiece& piece : pieces) {
        const bool inside = std::ranges::any_of(
            piece.path.split('/'), [&tags](const QString& tag) { return tags.contains(tag); });
        all += inside ? QString() : piece.text;
    }
    return all;
}

QList<PagePiece> Page::elements(const QString& tag) const {
    QList<PagePiece> found = pieces;
    found.removeIf([&tag](const PagePiece& piece) {
        return !piece.text.isEmpty() || !piece.path.endsWith("/" + tag);
    });
    return found;
}

QStringList Page::structure(const QStringList& ignored) const {
    QStringList paths;
    for (const PagePiece& piece : pieces) {
        if (piece.text.isEmpty() && !ignored.contains(piece.path.section('/', -1))) {
            paths << piece.path;
        }
    }
    return paths;
}

Page pageOfHtml(const QByteArray& html) {
    Page page;
    for (const Json& piece : parseJson(readBy("python3", {"-c", htmlReader}, html))) {
        page.pieces.push_back(
            {piece[0].get<QString>(), piece[1].get<QString>(), piece[2].get<QStringList>()});
    }
    return page;
}

Page pageOfMarkdown(const QString& markdown) {
    const QString options = "--unsafe -e table -e autolink -e strikethrough -e tasklist";
    return pageOfHtml(readBy("cmark-gfm", options.split(' '), markdown.toUtf8()));
}

QList<QStringList> rowsOfCsv(const QByteArray& csv, QChar separator) {
    return parseJson(readBy("python3", {"-c", csvReader, separator}, csv))
        .get<QList<QStringList>>();
}

} // namespace shakedown
