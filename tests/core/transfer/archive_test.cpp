#include "core/transfer/samples.h"
#include "model/error.h"
#include "model/platform.h"
#include "process/files.h"
#include "support/suite.h"
#include "transfer/archive.h"

#include <QScopeGuard>

#include <clocale>

using namespace shakedown;

class ArchiveTest : public QObject {
    Q_OBJECT

    using As = Packed::As;

    static void addFormats() {
        QTest::addColumn<QString>("format");
        for (const char* format : {"zip", "7z", "tar", "tar.gz", "tar.bz2", "tar.xz", "tar.zst"}) {
            QTest::newRow(format) << QString(format);
        }
    }

    const QByteArray m_large = noise(600000);
    const TransferFolder m_folder;

    [[nodiscard]] QString out(const QString& name) const { return m_folder.path("out/" + name); }

private slots:
    void unpacksFilesFoldersAndLinks_data() { addFormats(); }

    void unpacksFilesFoldersAndLinks() {
        QFETCH(QString, format);
        const QByteArray archive =
            packed(format, {{"./", {}, As::Folder},
                            {"sdk/lib/libfoo.so", "libfoo.so.1", As::SymbolicLink},
                            {"sdk/lib/libfoo.so.1", "libfoo.so.1.2", As::SymbolicLink},
                            {"sdk/lib/libfoo.so.1.2", m_large},
                            {"sdk/bin/lib64", "../bin/../lib", As::SymbolicLink},
                            {"sdk/bin/tool", "#!", As::File, 0755},
                            {"sdk/none", {}, As::Folder, 0755},
                            {"sdk/a..b", {}}});
        QCOMPARE(m_folder.unpacked(archive).evidence, QStringList());
        QVERIFY(isArchive(m_folder.path("archive")));
        QCOMPARE(readFile(out("sdk/bin/lib64/libfoo.so")), m_large);
        QCOMPARE(readFile(out("sdk/a..b")), "");
        QVERIFY(QFileInfo(out("sdk/none")).isDir());
        QCOMPARE(QFileInfo(out("sdk/bin/tool")).lastModified().toSecsSinceEpoch(), packedTime);
        QCOMPARE(isLink(QFileInfo(out("sdk/lib/libfoo.so"))), !onWindows);
        QCOMPARE(QFileInfo(out("sdk/bin/tool")).isExecutable(), !onWindows);
        QVERIFY(!QFileInfo(out("sdk/a..b")).isExecutable());
    }

    void keepsNamesUnderTheCLocale_data() { addFormats(); }

    void keepsNamesUnderTheCLocale() {
        QFETCH(QString, format);
        const QString longName(40, u'語');
        const QByteArray archive = packed(format, {{longName, "long"},
                                                   {"é ž/日本.txt", "text"},
                                                   {"ü", "é ž/日本.txt", As::SymbolicLink}});
        const QByteArray before = std::setlocale(LC_ALL, nullptr);
        const auto restore = qScopeGuard([&] { std::setlocale(LC_ALL, before); });
        std::setlocale(LC_ALL, "C");
        QCOMPARE(m_folder.unpacked(archive).evidence, QStringList());
        QCOMPARE(readFile(out("é ž/日本.txt")), "text");
        QCOMPARE(readFile(out("ü")), "text");
        QCOMPARE(readFile(out(longName)), "long");
    }

    void aTruncatedArchiveFails_data() { addFormats(); }

    void aTruncatedArchiveFails() {
        QFETCH(QString, format);
        const QByteArray archive = packed(format, {{"a", m_large}, {"b", "text"}});
        // The last cut takes only the end mark of a tar, or a checksum.
        const qsizetype nearlyAll = archive.size() - (format == "tar" ? 1024 : 3);
        for (const qsizetype size : {qsizetype(0), qsizetype(20), archive.size() / 2, nearlyAll}) {
            QCOMPARE(m_folder.unpacked(archive.left(size)).code, "bad-archive");
        }
    }

    void aChangedByteFails() {
        for (const char* format : {"zip", "7z", "tar.gz", "tar.bz2", "tar.xz"}) {
            QByteArray archive = packed(format, {{"a", m_large}});
            archive[archive.size() / 2] ^= 1;
            QVERIFY2(m_folder.unpacked(archive).code == "bad-archive", format);
        }
    }

    void readsEveryMemberOfAGzipFile() {
        const QByteArray two = packed("tar.gz", {{"a", "1"}}) + packed("tar.gz", {{"b", "2"}});
        QCOMPARE(m_folder.unpacked(two + QByteArray(1000, '\0')).evidence, QStringList());
        QCOMPARE(readFile(out("a")) + readFile(out("b")), "12");
    }

    void saysThatAnArchiveIsEncrypted() {
        const QByteArray archive = packed("zip", {{"a", "text"}}, "encryption=zipcrypt");
        QCOMPARE(m_folder.unpacked(archive).evidence, QStringList("It is encrypted."));
    }

    void aPageOrAProgramIsNoArchive() {
        const Diagnosis failure = m_folder.unpacked("\n<!DOCTYPE html><title>Sign in</title>");
        QCOMPARE(failure.code, "bad-archive");
        VERIFY_CONTAINS(failure.evidence.value(0), "web page");
        QVERIFY(!isArchive(m_folder.path("archive")));
        QVERIFY(!isArchive(QCoreApplication::applicationFilePath()));
        QVERIFY(!isArchive(m_folder.path("missing")));
    }

    void backslashesPartAZipsNames() {
        // They are put in afterwards, as the writer for Windows turns them into slashes.
        const QByteArray archive =
            packed("zip", {{"<dir>|", {}}, {"<dir>|a", "text"}}).replace("<dir>|", "a/dir\\");
        QCOMPARE(m_folder.unpacked(archive).evidence, QStringList());
        QCOMPARE(readFile(out("a/dir/a")), "text");
    }

    void onlyNuGetNamesArePercentDecoded() {
        const Packed library{"lib/libstdc%2B%2B%20%C3%A9.so", "text"};
        QCOMPARE(m_folder.unpacked(packed("zip", {library})).code, "");
        QCOMPARE(readFile(out(library.name)), "text");
        const QByteArray package = packed("zip", {library, {"a.nuspec"}, {"[Content_Types].xml"}});
        QCOMPARE(m_folder.unpacked(package).code, "");
        QCOMPARE(readFile(out("lib/libstdc++ é.so")), "text");
    }

    void aLaterEntryReplacesAnEarlierButNotItsHardLink() {
        const QByteArray archive = packed("tar", {{"a", "old"},
                                                  {"dir/hard", "./a", As::HardLink},
                                                  {"a", "new"},
                                                  {"b", "a", As::SymbolicLink},
                                                  {"b", "own"}});
        QCOMPARE(m_folder.unpacked(archive).evidence, QStringList());
        QCOMPARE(readFile(out("dir/hard")) + readFile(out("a")) + readFile(out("b")), "oldnewown");
    }

    void aNameCannotBeFileAndFolder() {
        QCOMPARE(m_folder.unpacked(packed("tar", {{"a"}, {"a/b"}})).code, "bad-archive");
        QCOMPARE(m_folder.unpacked(packed("tar", {{"a/b"}, {"a"}})).code, "bad-archive");
    }

    void whatWasLockedCanBeReadAndRemoved() {
        const QByteArray archive =
            packed("tar", {{"dir", {}, As::Folder, 0}, {"dir/a", "", As::File, 0}});
        QCOMPARE(m_folder.unpacked(archive).code, "");
        const auto usable = QFile::ReadOwner | QFile::WriteOwner;
        QVERIFY(QFile::permissions(out("dir/a")).testFlags(usable));
        QVERIFY(QFile::permissions(out("dir")).testFlags(usable | QFile::ExeOwner));
    }

    void reportsProgressAndCanBeCancelled() {
        const QByteArray archive = packed("tar.zst", {{"a", m_large}, {"b", "text"}});
        const TransferFolder folder;
        writeFile(folder.path("archive"), archive);
        makeFolder(folder.path("out"));
        std::stop_source source;
        const auto cancel = [&](const Progress&) {
            source.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, unpack(folder.path("archive"), folder.path("out"),
                                                   source.get_token(), cancel));
        QVERIFY(!QFile::exists(folder.path("out/b")));
        makeFolder(folder.path("whole"));
        QList<Progress> seen;
        unpack(folder.path("archive"), folder.path("whole"), {},
               [&](const Progress& progress) { seen << progress; });
        QVERIFY(seen.first().done < archive.size());
        QCOMPARE(seen.first().total, archive.size());
        QCOMPARE(seen.last().done, archive.size());
    }
};

SHAKEDOWN_SUITE(ArchiveTest)
#include "archive_test.moc"
