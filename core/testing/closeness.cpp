#include "testing/closeness.h"

#include "model/text.h"

#include <QLocale>

#include <algorithm>
#include <cmath>
#include <map>

namespace shakedown {
namespace {

/// Ordered from harmless to worst.
struct Deviation {
    bool outside = false;
    bool notANumber = false;
    double share = 0; ///< Of what the tolerance allows.
    double error = 0;

    auto operator<=>(const Deviation&) const = default;
};

Deviation deviationOf(double value, double reference, const Tolerance& tolerance) {
    if (value == reference || (std::isnan(value) && std::isnan(reference))) {
        return {};
    }
    const double error = std::abs(value - reference);
    if (!std::isfinite(error)) {
        return {true, std::isnan(error), qInf(), qInf()};
    }
    const double allowed = tolerance.absolute + tolerance.relative * std::abs(reference);
    return {error > allowed, false, allowed > 0 ? error / allowed : qInf(), error};
}

/// Absolute errors by their power of ten.
class Histogram {
public:
    void add(const Deviation& deviation) {
        ErrorBin& bin = binOf(deviation.error);
        ++(deviation.outside ? bin.outside : bin.within);
    }

    [[nodiscard]] std::vector<ErrorBin> bins() const {
        std::vector<ErrorBin> all{m_exact};
        if (!m_decades.empty()) {
            constexpr int mostBins = 8;
            const int low = m_decades.begin()->first;
            const int step = (m_decades.rbegin()->first - low) / mostBins + 1;
            for (int from = low - 1; from < m_decades.rbegin()->first; from += step) {
                all.push_back({tr("%1 to %2").arg(powerText(from), powerText(from + step))});
            }
            for (const auto& [decade, counts] : m_decades) {
                ErrorBin& bin = all[1 + (decade - low) / step];
                bin.within += counts.within;
                bin.outside += counts.outside;
            }
        }
        if (m_notFinite.outside > 0) {
            all.push_back(m_notFinite);
        }
        return all;
    }

private:
    static QString powerText(int exponent) {
        return exponent == 0 ? "1" : "1e" + QString::number(exponent);
    }

    ErrorBin& binOf(double error) {
        if (error == 0 || std::isinf(error)) {
            return error == 0 ? m_exact : m_notFinite;
        }
        return m_decades[static_cast<int>(std::ceil(std::log10(error)))];
    }

    ErrorBin m_exact{"0"};
    std::map<int, ErrorBin> m_decades; ///< By the exponent of the upper end.
    ErrorBin m_notFinite{tr("NaN or ∞")};
};

QString nameAt(const QStringList& names, qint64 position) {
    return names.isEmpty() ? QString::number(position + 1)
                           : "“" + clipped(names[position], 60) + "”";
}

QString placeOf(qint64 position, const NumberArray& array) {
    QList<qint64> index = array.shape;
    for (qsizetype axis = index.size() - 1; axis >= 0; --axis) {
        index[axis] = position % array.shape[axis];
        position /= array.shape[axis];
    }
    if (!array.isTable) {
        return index.isEmpty() ? "[0]" : indexText(index);
    }
    return tr("row %1, column %2")
        .arg(nameAt(array.rowNames, index[0]), nameAt(array.columnNames, index[1]));
}

QString digitsOf(double value, int digits) {
    return std::isnan(value) ? "NaN" : QString::number(value, 'g', digits);
}

WorstError worstAt(qint64 position, const NumberArray& output, const NumberArray& reference) {
    const double value = output.values[position];
    const double wanted = reference.values[position];
    // Enough for a float32, and all of them where that would hide the difference.
    const int digits =
        digitsOf(value, 8) == digitsOf(wanted, 8) ? int(QLocale::FloatingPointShortest) : 8;
    const auto ifFinite = [](double number) {
        return std::isfinite(number) ? std::optional(number) : std::nullopt;
    };
    const double error = std::abs(value - wanted);
    return {placeOf(position, output), digitsOf(value, digits), digitsOf(wanted, digits),
            ifFinite(error), wanted == 0 ? std::nullopt : ifFinite(error / std::abs(wanted))};
}

/// Empty if the values can be compared one by one.
QString mismatchOf(const NumberArray& output, const NumberArray& reference) {
    QList<qint64> shape = output.shape;
    QList<qint64> wanted = reference.shape;
    if (output.isTable != reference.isTable) {
        shape.removeAll(1);
        wanted.removeAll(1);
    }
    if (shape != wanted) {
        return tr("The shape is %1, and the reference's is %2.")
            .arg(indexText(output.shape), indexText(reference.shape));
    }
    for (const auto names : {&NumberArray::columnNames, &NumberArray::rowNames}) {
        const auto [own, theirs] = std::ranges::mismatch(output.*names, reference.*names);
        if (own != (output.*names).end() && theirs != (reference.*names).end()) {
            return (names == &NumberArray::rowNames
                        ? tr("Row %1 is named “%2”, and in the reference “%3”.")
                        : tr("Column %1 is named “%2”, and in the reference “%3”."))
                .arg(QString::number(own - (output.*names).begin() + 1), clipped(*own, 60),
                     clipped(*theirs, 60));
        }
    }
    return {};
}

void conclude(AccuracyResult& result, qint64 bothNotANumber) {
    const QString all = counted(result.values, "1 value", "%1 values");
    if (result.notANumber > 0) {
        result.fault = AccuracyFault::NotANumber;
        result.detail = counted(result.notANumber, "1 of %2 is NaN on one side only.",
                                "%1 of %2 are NaN on one side only.")
                            .arg(all);
    } else if (result.outside > 0) {
        result.fault = AccuracyFault::Tolerance;
        result.detail = counted(result.outside, "1 of %2 is outside the tolerance.",
                                "%1 of %2 are outside the tolerance.")
                            .arg(all);
    } else if (bothNotANumber == result.values) {
        result.fault = AccuracyFault::NotANumber;
        result.detail = tr("Every value is NaN on both sides, so no number was compared.");
        return;
    } else if (result.worst) {
        result.detail = counted(result.values, "The value is within the tolerance.",
                                "All %1 values are within the tolerance.");
    } else {
        result.detail = counted(result.values, "The value equals the reference.",
                                "All %1 values equal the reference.");
    }
    if (bothNotANumber > 0) {
        result.detail +=
            counted(bothNotANumber, " 1 is NaN on both sides.", " %1 are NaN on both sides.");
    }
    result.status = result.fault == AccuracyFault::None ? Status::Passed : Status::Failed;
}

} // namespace

AccuracyResult compareNumbers(const NumberArray& output, const NumberArray& reference,
                              AccuracyResult result) {
    result.status = Status::Failed;
    result.shape = indexText(output.shape);
    result.referenceShape = indexText(reference.shape);
    result.detail = mismatchOf(output, reference);
    if (!result.detail.isEmpty()) {
        result.fault = AccuracyFault::Shape;
        return result;
    }
    result.values = std::ssize(output.values);
    Histogram histogram;
    Deviation worst;
    qint64 worstPosition = -1;
    qint64 bothNotANumber = 0;
    for (qint64 i = 0; i < result.values; ++i) {
        const Deviation deviation =
            deviationOf(output.values[i], reference.values[i], result.tolerance);
        histogram.add(deviation);
        result.outside += deviation.outside ? 1 : 0;
        result.notANumber += deviation.notANumber ? 1 : 0;
        bothNotANumber += std::isnan(output.values[i]) && !deviation.notANumber ? 1 : 0;
        if (deviation > worst) {
            worst = deviation;
            worstPosition = i;
        }
    }
    result.histogram = histogram.bins();
    if (worstPosition >= 0) {
        result.worst = worstAt(worstPosition, output, reference);
    }
    conclude(result, bothNotANumber);
    return result;
}

} // namespace shakedown
