#include "jobs/checklist/bundle_reading.h"

#include "formats/json.h"
#include "jobs/checklist/bundle_faults.h"
#include "jobs/checklist/bundle_format.h"
#include "model/text.h"
#include "process/files.h"
#include "store/round_codec.h"
#include "transfer/archive.h"

#include <QDir>
#include <QStorageInfo>

namespace shakedown::qa::bundle {
namespace {

class Reading {
public:
    Reading(QString file, QString folder, std::stop_token stop)
        : m_file(std::move(file)), m_folder(std::move(folder)), m_stop(std::move(stop)) {}

    Contents all() {
        unpackAll();
        const Json manifest = jsonIn(manifestName);
        requireKnownFormat(member(manifest, "format"));
        compareWithContents();
        Contents contents{.machine = textOf(manifest, "machine").simplified().left(100)};
        const QString kind = textOf(manifest, "kind");
        if (contents.machine.isEmpty() || (kind != "run" && kind != "round")) {
            refuse(tr("Its manifest names no machine, or neither a run nor a round."));
        }
        if (kind == "run") {
            contents.runs.push_back(runIn(textOf(manifest, "id")));
        } else {
            contents.round = roundIn();
            for (const CellResult& result : std::as_const(contents.round->results)) {
                if (m_unread.contains(eventsName(result.run))) {
                    contents.runs.push_back(runIn(result.run));
                }
                takeScreenshots(result.screenshots);
            }
        }
        if (!m_unread.isEmpty()) {
            refuse(tr("Nothing in it refers to its file %1.").arg(*m_unread.cbegin()));
        }
        return contents;
    }

private:
    [[noreturn]] void refuse(const QString& why) const {
        throw Error::input({.code = "bad-bundle",
                            .summary = tr("%1 is not a whole Shakedown bundle.").arg(m_file),
                            .evidence = {clipped(why, 400)},
                            .remedy = tr("Export it again, and copy it unchanged.")});
    }

    void unpackAll() {
        if (!QFileInfo(m_file).isFile()) {
            throw Error::input(
                {.code = "bad-bundle", .summary = tr("There is no file %1.").arg(m_file)});
        }
        // It may not fill the disk, which would harm what is recorded.
        const qint64 available = QStorageInfo(m_folder).bytesAvailable();
        const qint64 room = available < 0 ? mostBytes : std::min(mostBytes, available / 2);
        UnpackAllowance allowance{room, mostFiles};
        try {
            unpack(m_file, m_folder, allowance, m_stop, [](const Progress&) {});
        } catch (const Error& error) {
            const Diagnosis& why = error.diagnosis();
            if (why.code == "disk-full") {
                throw;
            }
            if (why.code == "archive-too-large") {
                refuseAsTooLarge(tr("It holds more than %1, or more than %2 files.")
                                     .arg(bytesText(room), QString::number(mostFiles)));
            }
            refuse(why.code == "bad-archive" ? why.evidence.join(' ')
                                             : (QStringList(why.summary) + why.evidence).join(' '));
        }
        gatherFiles(m_folder);
    }

    [[noreturn]] void refuseAsTooLarge(const QString& why) const {
        throw Error::input({.code = "bad-bundle",
                            .summary = tr("%1 is too large to import.").arg(m_file),
                            .evidence = {why}});
    }

    void gatherFiles(const QString& folder) {
        for (const QFileInfo& info : entriesOf(folder)) {
            const QString name = QDir(m_folder).relativeFilePath(info.filePath());
            if (isLink(info)) {
                refuse(tr("Its file %1 is a link.").arg(name));
            }
            if (isRealFolder(info)) {
                gatherFiles(info.filePath());
            } else {
                m_unread << name;
                m_sizes.insert(name, info.size());
            }
        }
    }

    /// Its path. Each file may be taken once.
    QString take(const QString& name) {
        if (!m_unread.remove(name)) {
            refuse(tr("It lacks %1.").arg(name));
        }
        return m_folder + '/' + name;
    }

    Json jsonIn(const QString& name) {
        const QString path = take(name);
        Json json = m_sizes.value(name) > longestRecord ? Json() : parseJson(readFile(path));
        if (!json.is_object()) {
            refuse(tr("Its %1 cannot be read.").arg(name));
        }
        return json;
    }

    void requireKnownFormat(const Json& number) const {
        if (!number.is_number_integer() || number.get<qint64>() < 1) {
            refuse(tr("Its manifest names no format."));
        }
        if (number.get<qint64>() > format) {
            throw Error::input({.code = "bad-bundle",
                                .summary = tr("A newer Shakedown wrote %1.").arg(m_file),
                                .evidence = {tr("Its format is %1, and this one reads format %2.")
                                                 .arg(QString::number(number.get<qint64>()),
                                                      QString::number(format))},
                                .remedy = tr("Update Shakedown on this machine.")});
        }
    }

    /// A zip's checksums cover its files' contents, but neither their names nor their number.
    void compareWithContents() {
        const Json listed = jsonIn(contentsName);
        for (const auto& [key, size] : listed.items()) {
            const QString name = QString::fromStdString(key);
            if (!size.is_number_unsigned() || m_sizes.value(name, -1) != size.get<qint64>()) {
                refuse(tr("Its file %1 is missing or has another size.").arg(name));
            }
        }
        for (const QString& name : std::as_const(m_unread)) {
            if (!listed.contains(name.toStdString())) {
                refuse(tr("Its file %1 is not in its list of contents.").arg(name));
            }
        }
    }

    void readRecords(const QString& name, const std::function<void(const StoredEvent&)>& read) {
        QFile file(take(name));
        if (!file.open(QIODevice::ReadOnly)) {
            throwFileError(file.fileName(), file.errorString());
        }
        m_recordBytes += file.size();
        for (qint64 number = 1; !file.atEnd(); ++number) {
            throwIfCancelled(m_stop);
            const QByteArray line = nextLineOf(file);
            if (++m_records > mostRecords || m_recordBytes > mostRecordBytes ||
                line.size() > longestRecord) {
                refuseAsTooLarge(tr("Its %1 has too many records, or too long a one.").arg(name));
            }
            const qsizetype gap = line.indexOf(' ');
            try {
                read({QString::fromUtf8(line.left(gap)), QString::fromUtf8(line.mid(gap + 1))});
            } catch (const Error& error) {
                refuse(
                    tr("Line %1 of its %2 cannot be read: %3")
                        .arg(QString::number(number), name, error.diagnosis().evidence.value(0)));
            }
        }
    }

    /// In pieces, as Qt sets aside at once all that it is allowed to read.
    static QByteArray nextLineOf(QFile& file) {
        QByteArray line;
        for (QByteArray piece = file.readLine(4096); !piece.isEmpty();
             piece = file.readLine(4096)) {
            line += piece;
            if (line.endsWith('\n') || line.size() > longestRecord) {
                break;
            }
        }
        return line;
    }

    CarriedRun runIn(const QString& id) {
        if (!isPlainName(id)) {
            refuse(tr("“%1” is no id of a run.").arg(id));
        }
        CarriedRun run{id};
        readRecords(eventsName(id),
                    [&run](const StoredEvent& stored) { run.events.push_back(decode(stored)); });
        if (const QString fault = faultOfRun(id, run.events); !fault.isEmpty()) {
            refuse(fault);
        }
        for (const QString& log : logsNamedBy(run.events)) {
            if (m_unread.remove(logName(id, log))) {
                run.logs << log;
            }
        }
        return run;
    }

    Round roundIn() {
        std::optional<Round> round;
        readRecords(roundName, [&round](const StoredEvent& stored) {
            if (round) {
                qa::apply(*round, decodeRecord(stored));
            } else {
                round = decodeDefinition(stored.kind == definitionKind ? stored.body : QString());
            }
        });
        Round whole = std::move(round).value_or(Round());
        if (const QString fault = faultOfRound(whole); !fault.isEmpty()) {
            refuse(fault);
        }
        return whole;
    }

    void takeScreenshots(const QStringList& names) {
        constexpr qint64 largestScreenshot = qint64(256) << 20;
        for (const QString& name : names) {
            QFile picture(m_folder + '/' + screenshotName(name));
            if (m_unread.remove(screenshotName(name)) &&
                (!picture.open(QIODevice::ReadOnly) || picture.read(4) != "\x89PNG" ||
                 picture.size() > largestScreenshot)) {
                refuse(tr("Its screenshot %1 is no PNG file, or too large a one.").arg(name));
            }
        }
    }

    QString m_file;
    QString m_folder;
    std::stop_token m_stop;
    QMap<QString, qint64> m_sizes;
    QSet<QString> m_unread;
    qint64 m_records = 0;
    qint64 m_recordBytes = 0;
};

} // namespace

Contents readBundle(const QString& file, const QString& folder, const std::stop_token& stop) {
    return Reading(file, folder, stop).all();
}

} // namespace shakedown::qa::bundle
