#include "formats/number_formats.h"
#include "model/error.h"
#include "model/text.h"

#include <QTextStream>

#include <bit>
#include <limits>

namespace shakedown {
namespace {

std::vector<NumberArray> alone(NumberArray array) {
    std::vector<NumberArray> arrays;
    arrays.push_back(std::move(array));
    return arrays;
}

std::vector<NumberArray> parseText(const QByteArray& bytes, const QString& fileName) {
    if (bytes.size() > mostNumberTextBytes) {
        refuseNumbers(tr("%1 is over the limit of %2 for text. Write it as .npy.")
                          .arg(fileName, bytesText(mostNumberTextBytes)));
    }
    const QString text = QTextStream(bytes).readAll();
    if (text.contains(QChar::Null)) {
        refuseNumbers(tr("%1 is not a .npy, CSV or JSON file.").arg(fileName));
    }
    const QStringView content = QStringView(text).trimmed();
    if (content.isEmpty()) {
        refuseNumbers(tr("%1 is empty.").arg(fileName));
    }
    const bool looksLikeJson = content.startsWith('[') || content.startsWith('{');
    if (fileName.endsWith(".json", Qt::CaseInsensitive) ||
        (looksLikeJson && !fileName.endsWith(".csv", Qt::CaseInsensitive))) {
        return parseJsonNumbers(text.toUtf8(), fileName);
    }
    return alone(parseNumberTable(bytes, fileName));
}

} // namespace

void refuseNumbers(const QString& summary) {
    throw Error::input({.code = "bad-numbers", .summary = summary});
}

double exactInteger(quint64 value, const QString& fileName) {
    if (std::countl_zero(value) + std::countr_zero(value) <
        64 - std::numeric_limits<double>::digits) {
        refuseNumbers(tr("%1 holds an integer with too many digits to compare exactly: %2.")
                          .arg(fileName, QString::number(value)));
    }
    return static_cast<double>(value);
}

double exactInteger(qint64 value, const QString& fileName) {
    const auto bits = static_cast<quint64>(value);
    return value < 0 ? -exactInteger(0 - bits, fileName) : exactInteger(bits, fileName);
}

void requireReadableSize(qint64 bytes, const QString& fileName) {
    if (bytes > mostNumberBytes) {
        refuseNumbers(tr("%1 is over the limit of %2.").arg(fileName, bytesText(mostNumberBytes)));
    }
}

std::vector<NumberArray> parseNumbers(const QByteArray& bytes, const QString& fileName) {
    if (bytes.startsWith("PK\3\4")) {
        refuseNumbers(tr("%1 is an archive, such as .npz. Save each array as .npy.").arg(fileName));
    }
    if (bytes.startsWith(npyMagic) || fileName.endsWith(".npy", Qt::CaseInsensitive)) {
        return alone(parseNpy(bytes, fileName));
    }
    return parseText(bytes, fileName);
}

QString indexText(const QList<qint64>& index) {
    QStringList parts;
    for (const qint64 part : index) {
        parts << QString::number(part);
    }
    return "[" + parts.join(", ") + "]";
}

} // namespace shakedown
