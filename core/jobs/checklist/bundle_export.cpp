#include "formats/json.h"
#include "jobs/checklist/bundle_format.h"
#include "jobs/checklist/bundle_secrets.h"
#include "jobs/checklist/bundles.h"
#include "jobs/project.h"
#include "model/text.h"
#include "process/files.h"
#include "store/round_codec.h"
#include "store/rounds.h"
#include "store/store.h"
#include "transfer/zip_writer.h"

#include <QFile>
#include <QSysInfo>

namespace shakedown::qa {
namespace bundle {
namespace {

class Packing {
public:
    Packing(const QString& file, std::stop_token stop)
        : m_file(file), m_zip(file), m_stop(std::move(stop)) {
        m_ownSecrets.learnFromEnvironment();
    }

    void addManifest(const char* kind, const QString& id) {
        const QString host = QSysInfo::machineHostName();
        addText(manifestName, jsonText({{"format", format},
                                        {"kind", kind},
                                        {"id", id},
                                        {"machine", host.isEmpty() ? tr("unnamed") : host}},
                                       2));
    }

    /// Returns what it hid.
    Secrets addRun(const QString& id, std::vector<Event> events) {
        std::get<RunStarted>(events.at(0)).request.project.clear();
        Secrets secrets = m_ownSecrets;
        secrets.learnFrom(events);
        QByteArray lines;
        for (const Event& event : events) {
            lines += lineOf(secrets.hiddenIn(encode(event)));
        }
        addText(eventsName(id), lines);
        QStringList logs = logsNamedBy(events).values();
        logs.sort();
        for (const QString& log : std::as_const(logs)) {
            if (isPlainLog(log)) {
                addFile(logName(id, log), runFolder(dataHome(), id) + '/' + log, &secrets);
            }
        }
        return secrets;
    }

    void addRound(const Round& own) {
        m_ownSecrets.learnFromPlan(own);
        Round round = withoutSecretsInPlan(own);
        round.request = {.channel = round.request.channel};
        round.home = {};
        round.jobs.clear();
        addRunsOf(round);
        QByteArray lines = lineOf({definitionKind, encodeDefinition(round)});
        for (const RoundRecord& record : recordsOf(round)) {
            lines += lineOf(encodeRecord(record));
        }
        addText(roundName, lines);
        for (const CellResult& result : std::as_const(round.results)) {
            for (const QString& name : result.screenshots) {
                if (isPlainName(name) && !m_sizes.contains(screenshotName(name))) {
                    addFile(screenshotName(name), roundFolder(dataHome(), round.id) + '/' + name,
                            nullptr);
                }
            }
        }
    }

    void finish() {
        addText(contentsName, jsonText(Json(m_sizes), 2));
        m_zip.commit();
    }

private:
    /// Also hides in the round's texts what it hides in those runs, whose output they quote.
    void addRunsOf(Round& round) {
        Store store(dataHome());
        QHash<QString, Secrets> byRun;
        QHash<QString, QString> details;
        for (CellResult& result : round.results) {
            if (!result.run.isEmpty() && !byRun.contains(result.run) && store.has(result.run)) {
                byRun.insert(result.run, addRun(result.run, store.wholeRecordOf(result.run)));
            }
            const QString hidden = byRun.value(result.run, m_ownSecrets).hiddenIn(result.detail);
            details.insert(std::exchange(result.detail, hidden), hidden);
        }
        for (Waiver& waiver : round.waivers) {
            // It covers a failure only while their details are equal.
            waiver.detail = details.value(waiver.detail, m_ownSecrets.hiddenIn(waiver.detail));
            waiver.reason = m_ownSecrets.hiddenIn(waiver.reason);
        }
        for (SignOff& signOff : round.signOffs) {
            signOff.remark = m_ownSecrets.hiddenIn(signOff.remark);
        }
    }

    QByteArray lineOf(const StoredEvent& record) {
        throwIfCancelled(m_stop);
        QByteArray line = (record.kind + ' ' + record.body + '\n').toUtf8();
        m_recordBytes += line.size();
        requireRoom(++m_records <= mostRecords && line.size() <= longestRecord &&
                        m_recordBytes <= mostRecordBytes,
                    tr("It has too many results."));
        return line;
    }

    void startEntry(const QString& name, qint64 size) {
        throwIfCancelled(m_stop);
        m_bytes += size;
        m_sizes.insert(name, size);
        requireRoom(m_bytes <= mostBytes && m_sizes.size() <= mostFiles,
                    tr("With %1 it would hold more than %2, or more than %3 files.")
                        .arg(name, bytesText(mostBytes), QString::number(mostFiles)));
        m_zip.startEntry(name, size);
    }

    void addText(const QString& name, const QByteArray& text) {
        startEntry(name, text.size());
        m_zip.write(text);
    }

    /// One that is gone is left out, and so is a link, which could lead to any file.
    void addFile(const QString& name, const QString& path, const Secrets* secrets) {
        if (const QFileInfo info(path); !info.isFile() || isLink(info)) {
            return;
        }
        if (secrets == nullptr) {
            addText(name, readFile(path));
            return;
        }
        QFile log(path);
        if (!log.open(QIODevice::ReadOnly)) {
            throwFileError(path, log.errorString());
        }
        const qint64 size = log.size(); // That of a run under way may still grow.
        startEntry(name, size);
        const bool whole = secrets->copyHiding(log, size, [this](QByteArrayView bytes) {
            throwIfCancelled(m_stop);
            m_zip.write(bytes);
        });
        if (!whole) {
            throwFileError(path, tr("It could not be read to its end."));
        }
    }

    void requireRoom(bool fits, const QString& why) const {
        if (!fits) {
            throw Error::blocked({.code = "bundle-too-large",
                                  .summary = tr("%1 would be too large to import.").arg(m_file),
                                  .evidence = {why},
                                  .remedy = tr("Clean the largest logs in Disk use, or export "
                                               "single runs.")});
        }
    }

    QString m_file;
    ZipWriter m_zip;
    std::stop_token m_stop;
    Secrets m_ownSecrets;
    QMap<QString, qint64> m_sizes;
    qint64 m_bytes = 0;
    qint64 m_records = 0;
    qint64 m_recordBytes = 0;
};

} // namespace
} // namespace bundle

void exportBundle(const QString& id, const QString& file, const std::stop_token& stop) {
    Rounds rounds(dataHome());
    const bool isRound = rounds.has(id);
    std::vector<Event> events;
    if (!isRound) {
        events = Store(dataHome()).wholeRecordOf(id);
    }
    bundle::Packing packing(file, stop);
    packing.addManifest(isRound ? "round" : "run", id);
    if (isRound) {
        packing.addRound(rounds.load(id));
    } else {
        packing.addRun(id, std::move(events));
    }
    packing.finish();
}

} // namespace shakedown::qa
