// NumPy's .npy format, as numpy.lib.format describes it.
#include "formats/number_formats.h"
#include "model/text.h"

#include <QFloat16>
#include <QRegularExpression>
#include <QtEndian>

#include <bit>

namespace shakedown {
namespace {

struct Header {
    char kind = 'f';
    int width = 0;
    bool bigEndian = false;
    bool fortranOrder = false;
    QList<qint64> shape;
    qsizetype end = 0;
};

[[noreturn]] void refuseHeader(const QString& fileName) {
    refuseNumbers(tr("The .npy header of %1 is damaged or cut short.").arg(fileName));
}

/// The first group of `pattern`, in the value of `key` in a Python dictionary.
QString headerValue(const QString& text, const QString& key, const QString& pattern,
                    const QString& fileName) {
    const QRegularExpressionMatch match =
        QRegularExpression(key + "['\"]\\s*:\\s*" + pattern).match(text);
    if (!match.hasMatch()) {
        refuseHeader(fileName);
    }
    return match.captured(1);
}

void readType(const QString& descr, Header& header, const QString& fileName) {
    static const QRegularExpression known("^([<>|=]?)(f[248]|[iu][1248]|b1)$");
    const QRegularExpressionMatch type = known.match(descr);
    if (!type.hasMatch()) {
        refuseNumbers(tr("%1 holds values of the type “%2”. Save them as float16, float32, "
                         "float64, integers or booleans.")
                          .arg(fileName, descr == "[" ? tr("record") : clipped(descr, 20)));
    }
    header.kind = type.captured(2).at(0).toLatin1();
    header.width = type.captured(2).at(1).digitValue();
    header.bigEndian = type.captured(1) == ">";
}

Header headerOf(const QByteArray& bytes, const QString& fileName) {
    if (!bytes.startsWith(npyMagic)) {
        refuseNumbers(bytes.isEmpty() ? tr("%1 is empty.").arg(fileName)
                                      : tr("%1 does not start as a .npy file does.").arg(fileName));
    }
    if (bytes.size() < 12) {
        refuseHeader(fileName);
    }
    const int version = static_cast<uchar>(bytes[6]);
    if (version < 1 || version > 3) {
        refuseNumbers(tr("%1 is of .npy version %2. Versions 1 to 3 can be read.")
                          .arg(fileName, QString::number(version)));
    }
    const qsizetype begin = version == 1 ? 10 : 12;
    const qsizetype length = version == 1 ? qFromLittleEndian<quint16>(bytes.constData() + 8)
                                          : qFromLittleEndian<quint32>(bytes.constData() + 8);
    Header header{.end = begin + length};
    if (header.end > bytes.size() || length > (1 << 20)) {
        refuseHeader(fileName);
    }
    const QString text = QString::fromLatin1(bytes.sliced(begin, length));
    readType(headerValue(text, "descr", "['\"]?(\\[|[^'\"]*)", fileName), header, fileName);
    header.fortranOrder = headerValue(text, "fortran_order", "(True|False)", fileName) == "True";
    // Python 2 wrote long integers as 3L.
    const QString shape = headerValue(text, "shape", "\\(([\\d\\s,L]*)\\)", fileName).remove('L');
    for (const QString& side : shape.trimmed().split(',', Qt::SkipEmptyParts)) {
        bool isNumber = false;
        header.shape << side.toLongLong(&isNumber);
        if (!isNumber || header.shape.size() > 64) {
            refuseHeader(fileName);
        }
    }
    return header;
}

qint64 countOf(const QList<qint64>& shape, const QString& fileName) {
    if (shape.contains(0)) {
        refuseNumbers(tr("%1 holds no numbers: its shape is %2.").arg(fileName, indexText(shape)));
    }
    qint64 count = 1;
    for (const qint64 side : shape) {
        if (side > mostValues / count) {
            refuseNumbers(
                tr("%1 has the shape %2, which is over the limit of %3.")
                    .arg(fileName, indexText(shape), counted(mostValues, "1 value", "%1 values")));
        }
        count *= side;
    }
    return count;
}

double floatOf(quint64 bits, int width) {
    if (width == 2) {
        return static_cast<float>(std::bit_cast<qfloat16>(static_cast<quint16>(bits)));
    }
    return width == 4 ? std::bit_cast<float>(static_cast<quint32>(bits))
                      : std::bit_cast<double>(bits);
}

double valueAt(const char* data, const Header& header, const QString& fileName) {
    quint64 bits = 0;
    for (int i = 0; i < header.width; ++i) {
        bits = bits << 8 | static_cast<uchar>(data[header.bigEndian ? i : header.width - 1 - i]);
    }
    const int unused = 64 - 8 * header.width;
    switch (header.kind) {
    case 'f':
        return floatOf(bits, header.width);
    case 'i':
        return exactInteger(static_cast<qint64>(bits << unused) >> unused, fileName);
    case 'u':
        return exactInteger(bits, fileName);
    default:
        return bits != 0 ? 1 : 0;
    }
}

/// Where the value at `position` in row-major order lies when the first index runs fastest.
qint64 fortranPosition(qint64 position, const QList<qint64>& shape) {
    qint64 result = 0;
    for (qsizetype axis = shape.size() - 1; axis >= 0; --axis) {
        result = result * shape[axis] + position % shape[axis];
        position /= shape[axis];
    }
    return result;
}

} // namespace

NumberArray parseNpy(const QByteArray& bytes, const QString& fileName) {
    const Header header = headerOf(bytes, fileName);
    const qint64 count = countOf(header.shape, fileName);
    const qint64 expected = header.end + count * header.width;
    if (bytes.size() != expected) {
        refuseNumbers((bytes.size() < expected
                           ? tr("%1 is cut short: it ends at byte %2, and its shape %3 needs %4.")
                           : tr("%1 holds more than one array: it ends at byte %2, and its shape "
                                "%3 needs %4."))
                          .arg(fileName, QString::number(bytes.size()), indexText(header.shape),
                               QString::number(expected)));
    }
    NumberArray array{.shape = header.shape};
    array.values.reserve(count);
    const char* data = bytes.constData() + header.end;
    for (qint64 i = 0; i < count; ++i) {
        const qint64 position = header.fortranOrder ? fortranPosition(i, header.shape) : i;
        array.values.push_back(valueAt(data + position * header.width, header, fileName));
    }
    return array;
}

} // namespace shakedown
