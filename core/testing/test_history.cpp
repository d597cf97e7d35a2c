#include "testing/test_history.h"

#include "process/files.h"

#include <QDataStream>

namespace shakedown {
namespace {

constexpr QDataStream::Version streamVersion = QDataStream::Qt_6_0;
// A file with another layout is started afresh.
constexpr quint32 layoutWithoutGpu = 0x53480001;
constexpr quint32 layout = 0x53480002;

} // namespace

TestHistory readTestHistory(const QString& path) {
    QDataStream in(readFileOrEmpty(path));
    in.setVersion(streamVersion);
    quint32 found = 0;
    in >> found;
    TestHistory history;
    while ((found == layout || found == layoutWithoutGpu) && !in.atEnd()) {
        QString name;
        quint8 status = 0;
        PastEntry past;
        in >> name >> status >> past.seconds >> past.needsOwnProcess;
        if (found == layout) {
            in >> past.leftGpuAlone;
        }
        if (in.status() != QDataStream::Ok || status >= namesOf(Status{}).size() ||
            !qIsFinite(past.seconds)) {
            return {};
        }
        past.status = static_cast<Status>(status);
        history.insert(name, past);
    }
    return history;
}

void writeTestHistory(const QString& path, const TestHistory& history) {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setVersion(streamVersion);
    out << layout;
    for (const auto& [name, past] : history.asKeyValueRange()) {
        out << name << static_cast<quint8>(past.status) << past.seconds << past.needsOwnProcess
            << past.leftGpuAlone;
    }
    writeFile(path, bytes);
}

} // namespace shakedown
