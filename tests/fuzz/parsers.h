// The parsers that the fuzz feeds, each with the samples that its inputs are made from.
#pragma once

#include <QByteArrayList>
#include <QString>

#include <functional>
#include <vector>

namespace shakedown::fuzz {

struct Parser {
    QString name;
    /// How many things it found, or 0 if it complained. It may also throw an Error.
    std::function<qsizetype(const QByteArray&)> read;
    QByteArrayList samples;
    quint32 cost = 1; ///< A slow one gets so many times fewer inputs.
};

std::vector<Parser> formatParsers();
std::vector<Parser> ciParsers();
std::vector<Parser> documentParsers();

constexpr qsizetype longestHarmless = 20;

/// Each fails in its own way at a longer input, which shows that the fuzz sees it.
const std::vector<Parser>& faultyParsers();

/// The files whose names match, in order of name. `folder` starts in tests/.
QByteArrayList filesIn(const QString& folder, const QStringList& globs);

/// The same in samples/.
QByteArrayList samplesIn(const QString& folder, const QStringList& globs = {"*"});

/// For a parser that takes a path, which this returns. It lasts until the process ends.
QString saved(const QString& name, const QByteArray& content);

} // namespace shakedown::fuzz
