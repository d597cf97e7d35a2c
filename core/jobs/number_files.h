// The files that an accuracy check writes or refers to, and how two sets of them compare.
#pragma once

#include "model/accuracy.h"

#include <QDateTime>
#include <QMap>

#include <functional>
#include <stop_token>

namespace shakedown {

constexpr qsizetype mostModels = 2000;

struct NumberFile {
    QString path;
    QString title; ///< How messages name it.
    qint64 size = 0;
    QDateTime modified;

    bool operator==(const NumberFile&) const = default;
};

/// By what the stars of a pattern stand for, joined by slashes; empty for a pattern without any.
using NumberFiles = QMap<QString, NumberFile>;

/// `*` is any text within one name. A relative pattern starts in `folder`.
NumberFiles filesMatching(const QString& pattern, const QString& folder);

/// Gives `report` one result for each model on either side, made from `check`.
void compareFiles(const NumberFiles& outputs, const NumberFiles& references,
                  const AccuracyResult& check, const std::stop_token& stop,
                  const std::function<void(AccuracyResult)>& report);

AccuracyResult withFault(AccuracyResult result, AccuracyFault fault, const QString& detail);

} // namespace shakedown
