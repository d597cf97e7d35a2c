// How the numbers that a command wrote compare with their reference: one result for each model.
#pragma once

#include "model/log_span.h"
#include "model/status.h"

#include <vector>

namespace shakedown {

enum class ReferenceKind { File, Base, Cpu };

constexpr auto namesOf(ReferenceKind /*tag*/) {
    return std::array{"file", "base", "cpu"};
}

/// A value is right if |value - reference| <= absolute + relative * |reference|.
struct Tolerance {
    double absolute = 0;
    double relative = 0;

    bool operator==(const Tolerance&) const = default;
};

enum class AccuracyFault {
    None,
    Tolerance,
    NotANumber,
    Shape,
    Missing,    ///< The reference has this model, and the command did not write it.
    Unreadable, ///< Its numbers or the reference's.
    Command,    ///< It failed, on either side.
    NoReference,
};

constexpr auto namesOf(AccuracyFault /*tag*/) {
    return std::array{"",        "tolerance",  "nan",     "shape",
                      "missing", "unreadable", "command", "no-reference"};
}

/// The value that uses up most of its tolerance.
struct WorstError {
    QString where; ///< "[3, 17]", or a row and column.
    QString value; ///< As text, since it may be NaN or infinite.
    QString reference;
    std::optional<double> absolute; ///< Empty where it is not finite, as is the next.
    std::optional<double> relative;
};

/// One bar of the histogram of errors.
struct ErrorBin {
    QString label;
    qint64 within = 0; ///< Values in this range of errors that their tolerance allows.
    qint64 outside = 0;
};

struct AccuracyResult {
    QString name; ///< The check's, with the model's if the check writes several.
    Status status = Status::Failed;
    AccuracyFault fault = AccuracyFault::None;
    QString detail; ///< A sentence on how it went, also for a pass.
    ReferenceKind referenceKind = ReferenceKind::File;
    QString reference; ///< The file, revision or target.
    Tolerance tolerance;
    QString shape;
    QString referenceShape;
    qint64 values = 0;
    qint64 outside = 0;
    qint64 notANumber = 0; ///< Where only one side is NaN.
    std::optional<WorstError> worst;
    std::vector<ErrorBin> histogram;
    LogSpan output;
};

} // namespace shakedown
