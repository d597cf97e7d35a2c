// Arrays of numbers as programs write them: .npy, CSV and JSON.
#pragma once

#include <QStringList>

#include <vector>

namespace shakedown {

constexpr qint64 mostNumberBytes = 512 << 20;
constexpr qint64 mostNumberTextBytes = 32 << 20;
constexpr qint64 mostValues = 50'000'000;

struct NumberArray {
    QList<qint64> shape;
    std::vector<double> values; ///< The last index runs fastest.
    bool isTable = false;       ///< Rows by columns, as text cannot say more about its shape.
    QStringList rowNames;       ///< Empty unless a table gives them, as is the next.
    QStringList columnNames;
    QString name;    ///< Its key, in a JSON object of arrays.
    QString problem; ///< Why that member cannot be read, where the others can.
};

/// One array, or one for each member of a JSON object. The content tells the format. Throws an
/// Error that names `fileName` and the place, also if there are no numbers.
std::vector<NumberArray> parseNumbers(const QByteArray& bytes, const QString& fileName);

/// Throws the Error for a file of this size, if it is over the limit.
void requireReadableSize(qint64 bytes, const QString& fileName);

/// "[3, 17]", for a shape or an index.
QString indexText(const QList<qint64>& index);

} // namespace shakedown
