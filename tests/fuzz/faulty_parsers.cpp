#include "fuzz/parsers.h"

#include <QThread>

#include <limits>

namespace shakedown::fuzz {
namespace {

Parser faulty(const QString& name, qsizetype (*fault)(qsizetype)) {
    const auto read = [fault](const QByteArray& bytes) {
        return bytes.size() > longestHarmless ? fault(bytes.size()) : 1;
    };
    return {name, read, {"a: 1\n"}};
}

qsizetype throwAnother(qsizetype size) {
    return std::vector<char>(1).at(size);
}

qsizetype misuseQt(qsizetype size) {
    return QString("none").arg(size).size();
}

qsizetype neverEnd(qsizetype /*size*/) {
    QThread::sleep(3600);
    return 0;
}

qsizetype readPastTheEnd(qsizetype size) {
    const std::vector<char> bytes(size);
    return *(bytes.data() + size);
}

qsizetype overflow(qsizetype size) {
    return std::numeric_limits<qsizetype>::max() + size;
}

} // namespace

const std::vector<Parser>& faultyParsers() {
    static const std::vector<Parser> all{
        faulty("throwing", throwAnother), faulty("warning", misuseQt), faulty("hanging", neverEnd),
        faulty("overreading", readPastTheEnd), faulty("overflowing", overflow)};
    return all;
}

} // namespace shakedown::fuzz
