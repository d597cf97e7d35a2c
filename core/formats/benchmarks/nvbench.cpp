// The JSON that an NVBench program writes for `--json`.
#include "formats/benchmarks/readers.h"
#include "model/text.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <array>

namespace shakedown {
namespace {

/// By tag. It writes numbers as text.
QMap<QString, double> summariesOf(const Json& state) {
    QMap<QString, double> values;
    for (const Json& summary : member(state, "summaries")) {
        for (const Json& datum : member(summary, "data")) {
            if (textOf(datum, "name") == "value") {
                values.insert(textOf(summary, "tag"), textOf(datum, "value").toDouble());
            }
        }
    }
    return values;
}

/// It turns an exception, a CUDA error too, into a skip, and exits with 0.
bool declined(const Json& state) {
    return member(state, "is_skipped") == true &&
           !textOf(state, "skip_reason").startsWith("Unexpected error");
}

void addState(NamedValues& values, const Json& state, const QString& name, const QString& place) {
    ReportedValue& time = values[{.name = name, .unit = "ns"}];
    if (member(state, "is_skipped") == true) {
        time.fail(textOf(state, "skip_reason"));
        time.skipped = declined(state);
        return;
    }
    const QMap<QString, double> summaries = summariesOf(state);
    QStringList times{"nv/cold/time/gpu/mean", "nv/batch/time/gpu/mean",
                      "nv/cpu_only/time/cpu/mean"};
    times.removeIf([&summaries](const QString& tag) { return !summaries.contains(tag); });
    if (times.isEmpty()) {
        time.fail(tr("%1 has no mean time").arg(place));
        return;
    }
    time.add(summaries.value(times.first()) * 1e9, place);
    if (times.size() > 1) {
        values[{.name = name + ": batch", .unit = "ns", .advisory = true}].add(
            summaries.value(times[1]) * 1e9, place);
    }
    // Each is a fixed amount of work over that time.
    constexpr std::array rates{std::pair{"/bw/item_rate", "items"},
                               std::pair{"/bw/global/bytes_per_second", "bytes"}};
    for (const auto& [tag, what] : rates) {
        if (const double rate = summaries.value(times.first().section('/', 0, 1) + tag); rate > 0) {
            values[{name + ": " + what + "_per_second", QString(what) + "/s", Better::Higher, true}]
                .add(rate, place);
        }
    }
}

/// Those that ran something, by index.
QSet<int> devicesUsedIn(const Json& benchmarks) {
    QSet<int> used;
    for (const Json& benchmark : benchmarks) {
        for (const Json& state : member(benchmark, "states")) {
            if (const Json& device = member(state, "device"); device.is_number_integer()) {
                used << device.get<int>();
            }
        }
    }
    return used;
}

std::optional<Target> hardwareOf(const Json& devices, const QSet<int>& used) {
    QStringList names;
    for (const Json& device : devices) {
        if (const Json& id = member(device, "id");
            id.is_number_integer() && used.contains(id.get<int>())) {
            names << textOf(device, "name");
        }
    }
    if (names.isEmpty()) {
        return std::nullopt;
    }
    return Target{.api = Api::Cuda, .device = names.join(", ")};
}

} // namespace

std::optional<BenchmarkReport> readNvBench(const Json& document, const QString& fileName) {
    static const QRegularExpression device(R"(^Device=\d+ ?)");
    if (!member(member(document, "meta"), "version").contains("nvbench")) {
        return std::nullopt;
    }
    const Json& benchmarks = member(document, "benchmarks");
    const QSet<int> used = devicesUsedIn(benchmarks);
    NamedValues values(fileName);
    for (const Json& benchmark : benchmarks) {
        const QString title = textOf(benchmark, "name");
        if (member(benchmark, "states").empty()) {
            values[{.name = title, .unit = "ns"}].fail(tr("It has no states in %1").arg(fileName));
        }
        const Json& states = member(benchmark, "states");
        const bool anyRan = !std::all_of(states.begin(), states.end(), declined);
        for (const Json& state : states) {
            if (anyRan && declined(state)) {
                continue; // That is how a sweep leaves out combinations that make no sense.
            }
            QString axes = textOf(state, "name");
            // The only device is named by the run, and has another index on another machine.
            const QString name =
                (title + " " + (used.size() > 1 ? axes : axes.remove(device))).trimmed();
            addState(values, state, name, tr("“%1” in %2").arg(name, fileName));
        }
    }
    return BenchmarkReport{.values = values.take(),
                           .hardware = hardwareOf(member(document, "devices"), used)};
}

} // namespace shakedown
