#include "jobs/other_line_ends.h"

#include "process/files.h"

#include <QRegularExpression>

namespace shakedown {

Conversion conversionOf(const Checkout& checkout, const QStringList& paths) {
    constexpr qint64 longest = 16 << 20;
    static const QRegularExpression data("(?:^|/)(?:\\w*data|fixtures|golden|expected)/");
    static const QRegularExpression code(
        R"((?:\.(?:c|cc|cpp|cxx|cu|h|hh|hpp|hxx|cuh|inl|ipp|tpp|rs|py|md|rst|cmake|sh|bash|bat|cmd|ps1|mk|bzl|bazel|toml|lock)|)"
        R"((?:^|/)(?:\.[^/]*|\.[^/]*/.*|CMake\w*\.(?:txt|json)|meson[._].*|\w*[Mm]akefile|BUILD|WORKSPACE|LICEN[CS]E[^/]*|shakedown\.json))$)");
    Conversion conversion;
    for (const QString& path : paths) {
        const QFileInfo info(checkout.folder + "/" + path);
        if ((path.contains(code) && !path.contains(data)) || isLink(info) || !info.isFile() ||
            info.size() > longest) {
            continue;
        }
        if (const QByteArray text = readFile(info.filePath());
            text.contains('\n') && !text.contains('\0') && !text.startsWith("#!")) {
            conversion.paths << path;
            conversion.to = text.contains("\r\n") ? LineEnds::Lf : conversion.to;
        }
    }
    return conversion;
}

void convertLineEnds(Checkout& checkout, const Conversion& conversion) {
    forgetCheckout(checkout.folder);
    checkout.generation += " converted";
    for (const QString& path : conversion.paths) {
        const QString file = checkout.folder + "/" + path;
        QByteArray text = readFile(file).replace("\r\n", "\n");
        writeFile(file, conversion.to == LineEnds::Lf ? text : text.replace('\n', "\r\n"));
        checkout.files[path] += " converted";
    }
}

} // namespace shakedown
