// Any command that writes JUnit XML, read from those files once it has ended.
#include "formats/junit_cases.h"
#include "model/text.h"
#include "model/unique_names.h"
#include "testing/frameworks/adapter.h"

#include <QDateTime>
#include <QDirIterator>

namespace shakedown {
namespace {

/// When each was last changed. `report` is a file, a folder, or a pattern for files in a folder.
QMap<QString, QDateTime> reportsAt(const QString& report) {
    const QFileInfo info(report);
    QDirIterator files(info.isDir() ? report : info.path(),
                       {info.isDir() ? "*.xml" : info.fileName()}, QDir::Files,
                       info.isDir() ? QDirIterator::Subdirectories : QDirIterator::NoIteratorFlags);
    QMap<QString, QDateTime> found;
    while (files.hasNext()) {
        const QFileInfo file = files.nextFileInfo();
        found.insert(file.filePath(), std::max(file.lastModified(), file.metadataChangeTime()));
    }
    return found;
}

class JUnitFiles : public CaseReader {
public:
    JUnitFiles(CaseSink sink, const QString& report)
        : CaseReader(std::move(sink)), m_report(report), m_before(reportsAt(report)),
          m_complaint(tr("It wrote no report to %1").arg(report)) {}

    void read(const LogLine& /*line*/) override {}

    void finish() override {
        UniqueNames names;
        const QMap<QString, QDateTime> now = reportsAt(m_report);
        for (const auto& [path, time] : now.asKeyValueRange()) {
            if (m_before.value(path) == time) {
                continue; // Left by an earlier run, or committed.
            }
            QFile file(path);
            JUnitCases read = file.open(QIODevice::ReadOnly)
                                  ? readJUnit(file)
                                  : JUnitCases{.problem = file.errorString()};
            for (CaseReport& one : read.cases) {
                one.result.id.name = names.take(one.result.id.name);
                deliver(one.result, one.printed);
            }
            if (!read.problem.isEmpty()) {
                m_state = ReportState::CutOff;
                m_complaint = tr("Its report %1 is not whole. %2").arg(path, read.problem);
            } else if (m_state == ReportState::Absent) {
                m_state = ReportState::Complete;
            }
        }
    }

    [[nodiscard]] ReportState state() const override { return m_state; }
    [[nodiscard]] QString complaint() const override { return m_complaint; }

private:
    QString m_report;
    QMap<QString, QDateTime> m_before;
    QString m_complaint;
    ReportState m_state = ReportState::Absent;
};

class JUnit : public Adapter {
public:
    JUnit() : Adapter({.reportDecides = true, .choosesCases = false, .resumes = false}) {}

    [[nodiscard]] std::unique_ptr<CaseReader> reader(const Entry& entry, const Command& command,
                                                     CaseSink sink) const override {
        return std::make_unique<JUnitFiles>(
            std::move(sink), QDir::cleanPath(QDir(command.directory).filePath(entry.report)));
    }
};

} // namespace

const Adapter& jUnitAdapter() {
    static const JUnit adapter;
    return adapter;
}

} // namespace shakedown
