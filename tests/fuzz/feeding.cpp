#include "fuzz/feeding.h"

#include "fuzz/mutation.h"
#include "model/error.h"
#include "process/files.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include <iostream>

namespace shakedown::fuzz {
namespace {

/// What the child prints as it goes, a character for each.
enum Mark : char { Ready = '>', Understood = '+', Refused = '-' };

QProcessEnvironment environmentOfChild(const QString& temporary) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TMPDIR", temporary);
    environment.insert("QT_HASH_SEED", "0");
    return environment;
}

/// Qt warns where it is misused, as with a pattern that is not valid.
void failOnWarning(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& text) {
    std::cerr << text.toStdString() << '\n';
    std::abort();
}

QString faultText(const QString& parser, quint32 seed, const QString& what) {
    const QString file = QDir::current().filePath(QString("fuzz-%1-%2").arg(parser).arg(seed));
    writeFile(file, mutated(parserNamed(parser).samples, seed));
    return QString("%1 %2 at seed %3.\nThe input: %4\nTo repeat it: %5 feed %1 %3 1\n")
        .arg(parser, what, QString::number(seed), file, QCoreApplication::applicationFilePath());
}

} // namespace

const std::vector<Parser>& realParsers() {
    static const std::vector<Parser> all = [] {
        std::vector<Parser> parsers = formatParsers();
        std::ranges::move(ciParsers(), std::back_inserter(parsers));
        std::ranges::move(documentParsers(), std::back_inserter(parsers));
        return parsers;
    }();
    return all;
}

const Parser& parserNamed(const QString& name) {
    for (const std::vector<Parser>* parsers : {&faultyParsers(), &realParsers()}) {
        if (const auto found = std::ranges::find(*parsers, name, &Parser::name);
            found != parsers->end()) {
            return *found;
        }
    }
    throw std::out_of_range("No parser is named " + name.toStdString());
}

void feedHere(const Parser& parser, Seeds seeds) {
    qInstallMessageHandler(failOnWarning);
    std::cout.put(Ready).flush();
    for (quint32 i = 0; i < seeds.count; ++i) {
        try {
            const qsizetype found = parser.read(mutated(parser.samples, seeds.first + i));
            std::cout.put(found > 0 ? Understood : Refused).flush();
        } catch (const Error&) {
            std::cout.put(Refused).flush();
        }
    }
}

Feeding feedInChild(const QString& parser, Seeds seeds, std::chrono::milliseconds patience) {
    const QTemporaryDir temporary; // A child that crashes leaves its files behind.
    QProcess child;
    child.setProcessEnvironment(environmentOfChild(temporary.path()));
    child.setStandardErrorFile(temporary.filePath("printed"));
    child.start(QCoreApplication::applicationFilePath(),
                {"feed", parser, QString::number(seeds.first), QString::number(seeds.count)});
    for (bool going = child.waitForReadyRead(-1); going;) {
        going = child.waitForReadyRead(static_cast<int>(patience.count()));
    }
    const bool hangs = child.error() == QProcess::Timedout;
    if (hangs) {
        child.kill();
    }
    child.waitForFinished(-1);

    const QByteArray marks = child.readAllStandardOutput();
    const auto understood = static_cast<quint32>(marks.count(Understood));
    Feeding feeding{understood + static_cast<quint32>(marks.count(Refused)), understood};
    if (marks.contains(Ready) && feeding.inputs < seeds.count) {
        feeding.fault = faultText(parser, seeds.first + feeding.inputs, hangs ? "hangs" : "fails");
    } else if (!marks.contains(Ready) || child.exitStatus() != QProcess::NormalExit ||
               child.exitCode() != 0) {
        feeding.fault =
            QString("%1 fails at its start or end, as by a leak.\nTo repeat it: %2 %3\n")
                .arg(parser, child.program(), child.arguments().join(' '));
    }
    if (!feeding.fault.isEmpty()) {
        // The name of one template in a stack can take pages.
        for (const QByteArray& line : readFile(temporary.filePath("printed")).split('\n')) {
            feeding.fault += QString::fromUtf8(line.left(300)) + '\n';
        }
    }
    return feeding;
}

} // namespace shakedown::fuzz
