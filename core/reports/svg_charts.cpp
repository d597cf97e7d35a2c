#include "reports/svg_charts.h"

#include "model/text.h"
#include "reports/phrases.h"

#include <algorithm>
#include <cmath>

namespace shakedown::report {
namespace {

constexpr double rowHeight = 18;
constexpr double intervalWidth = 220;

QString pixels(double length) {
    return QString::number(length, 'f', 1);
}

void openChart(HtmlWriter& html, double width, double height, const QString& description) {
    html.open("svg", {{"width", pixels(width)}, {"height", pixels(height)}, {"role", "img"}});
    html.element("title", description);
}

void drawBar(HtmlWriter& html, const char* style, double from, double to, double middle,
             double height) {
    html.single("rect", {{"class", style},
                         {"x", pixels(from)},
                         {"y", pixels(middle - height / 2)},
                         {"width", pixels(std::max(0.0, to - from))},
                         {"height", pixels(height)}});
}

void drawLabel(HtmlWriter& html, const QString& text, double x, double middle, const char* anchor) {
    html.element("text", text,
                 {{"x", pixels(x)}, {"y", pixels(middle + 4)}, {"text-anchor", anchor}});
}

/// A scale that flattens out, so that 2% and 800% both show.
double placeOf(double change) {
    const double ratio = std::log1p(std::clamp(change, -0.9999, 1e4));
    return intervalWidth / 2 + (intervalWidth / 2 - 4) * ratio / (std::abs(ratio) + 0.15);
}

void drawInterval(HtmlWriter& html, const Benchmark& benchmark) {
    const Change change = benchmark.change.value_or(Change());
    const double middle = rowHeight / 2;
    openChart(
        html, intervalWidth, rowHeight,
        dotted({summaryOf(benchmark), tr("threshold %1").arg(percentText(benchmark.threshold))}));
    drawBar(html, "band", placeOf(-benchmark.threshold), placeOf(benchmark.threshold), middle,
            rowHeight);
    drawBar(html, "zero", placeOf(0) - 0.5, placeOf(0) + 0.5, middle, rowHeight);
    if (benchmark.hasInterval()) {
        drawBar(html, "interval", placeOf(change.low), placeOf(change.high), middle, 2);
    }
    html.single("circle", {{"class", benchmark.evidence == Evidence::Paired ? "firm" : "weak"},
                           {"cx", pixels(placeOf(change.estimate))},
                           {"cy", pixels(middle)},
                           {"r", "3"}});
    html.close();
}

void drawShare(HtmlWriter& html, const LineCount& count) {
    constexpr double width = 160;
    openChart(html, width, rowHeight,
              tr("%1 of %2 lines are covered").arg(count.covered).arg(count.total));
    drawBar(html, "band", 0, width, rowHeight / 2, 10);
    drawBar(html, "within", 0, width * count.share().value_or(0), rowHeight / 2, 10);
    html.close();
}

/// Bars are logarithmic, as one wrong value among millions is what the reader looks for.
void drawHistogram(HtmlWriter& html, const std::vector<ErrorBin>& bins) {
    constexpr double left = 150;
    constexpr double longest = 320;
    qint64 most = 1;
    double rows = 1;
    for (const ErrorBin& bin : bins) {
        most = std::max({most, bin.within, bin.outside});
        rows += bin.within > 0 && bin.outside > 0 ? 2 : 1;
    }
    openChart(html, left + longest + 190, rows * rowHeight, tr("Histogram of errors"));
    double middle = rowHeight / 2;
    drawLabel(html, tr("Error"), left - 8, middle, "end");
    drawLabel(html, tr("Values, on a logarithmic scale"), left, middle, "start");
    const auto drawCount = [&](const char* style, qint64 count, const QString& label) {
        const double end = left + longest * std::log1p(static_cast<double>(count)) /
                                      std::log1p(static_cast<double>(most));
        middle += rowHeight;
        drawBar(html, style, left, end, middle, rowHeight - 5);
        drawLabel(html, label, end + 6, middle, "start");
    };
    for (const ErrorBin& bin : bins) {
        drawLabel(html, bin.label, left - 8, middle + rowHeight, "end");
        if (bin.within > 0 || bin.outside == 0) {
            drawCount("within", bin.within, counted(bin.within, "1", "%1"));
        }
        if (bin.outside > 0) {
            drawCount("outside", bin.outside,
                      counted(bin.outside, "1 outside tolerance", "%1 outside tolerance"));
        }
    }
    html.close();
}

} // namespace

void drawFigure(HtmlWriter& html, const Figure& figure) {
    if (const auto* benchmark = std::get_if<const Benchmark*>(&figure)) {
        drawInterval(html, **benchmark);
    } else if (const auto* result = std::get_if<const AccuracyResult*>(&figure)) {
        drawHistogram(html, (*result)->histogram);
    } else if (const auto* count = std::get_if<LineCount>(&figure)) {
        drawShare(html, *count);
    }
}

void drawChangeAxis(HtmlWriter& html) {
    openChart(html, intervalWidth, rowHeight,
              tr("The dot is the change, the line its interval and the band the threshold. "
                 "A hollow dot is weaker evidence."));
    for (const double change : {-0.5, -0.1, 0.0, 0.1, 1.0}) {
        drawLabel(html, change == 0 ? "0" : changeText(change).remove(".0"), placeOf(change),
                  rowHeight / 2, "middle");
    }
    html.close();
}

} // namespace shakedown::report
