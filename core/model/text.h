// Wording shared by the window and the command line: translation, counts and rounded numbers.
#pragma once

#include <QStringList>

#include <functional>

class QRegularExpression;
class QRegularExpressionMatch;

namespace shakedown {

QString tr(const char* text);

/// `one` or `many` by count, with `%1` replaced by the count.
QString counted(qint64 count, const char* one, const char* many);

/// "84 ms", "1.1 s", "3 min 20 s".
QString durationText(double seconds);

/// "23.4 GiB".
QString bytesText(qint64 bytes);

/// A measured value, to four significant digits.
QString valueText(double value);

/// A ratio as a signed percentage: 0.084 is "+8.4%".
QString changeText(double change);

/// The parts that are not empty, as "a · b".
QString dotted(QStringList parts);

/// The first `limit` characters, with an ellipsis if there were more.
QString clipped(const QString& text, qsizetype limit);

/// `text` without the user name and password of any HTTP URL in it.
QString withoutCredentials(QString text);

/// `text` with each match of `pattern` replaced. What is put in is not searched again.
QString substituted(const QString& text, const QRegularExpression& pattern,
                    const std::function<QString(const QRegularExpressionMatch&)>& replacement);

} // namespace shakedown
