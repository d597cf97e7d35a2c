#include "jobs/other_line_ends.h"

#include "process/files.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

/// `visit` gets each one's path in the checkout, and its content.
void forEachDataFile(const Checkout& checkout,
                     const std::function<void(const QString&, QByteArray)>& visit) {
    constexpr qint64 longest = 16 << 20;
    static const QRegularExpression data("(?:^|/)(?:\\w*data|fixtures|golden|expected)/");
    static const QRegularExpression code(
        R"((?:\.(?:c|cc|cpp|cxx|cu|h|hh|hpp|hxx|cuh|inl|ipp|tpp|rs|py|md|rst|cmake|sh|bash|bat|cmd|ps1|mk|bzl|bazel|toml|lock)|)"
        R"((?:^|/)(?:\.[^/]*|\.[^/]*/.*|CMake\w*\.(?:txt|json)|meson[._].*|\w*[Mm]akefile|BUILD|WORKSPACE|LICEN[CS]E[^/]*|shakedown\.json))$)");
    for (const QString& path : checkout.files.keys()) {
        const QFileInfo info(checkout.folder + "/" + path);
        if ((path.contains(code) && !path.contains(data)) || isLink(info) || !info.isFile() ||
            info.size() > longest) {
            continue;
        }
        if (const QByteArray text = readFile(info.filePath());
            text.contains('\n') && !text.contains('\0') && !text.startsWith("#!")) {
            visit(path, text);
        }
    }
}

} // namespace

std::optional<LineEnds> lineEndsOf(const Checkout& checkout) {
    std::optional<LineEnds> found;
    forEachDataFile(checkout, [&found](const QString& /*path*/, const QByteArray& text) {
        found =
            std::max(found, std::optional(text.contains("\r\n") ? LineEnds::CrLf : LineEnds::Lf));
    });
    return found;
}

void convertLineEnds(Checkout& checkout, LineEnds to) {
    forgetCheckout(checkout.folder);
    checkout.generation += " converted";
    forEachDataFile(checkout, [&](const QString& path, QByteArray text) {
        text.replace("\r\n", "\n");
        writeFile(checkout.folder + "/" + path,
                  to == LineEnds::Lf ? text : text.replace('\n', "\r\n"));
        checkout.files[path] += " converted";
    });
}

} // namespace shakedown
