#include "core/transfer/samples.h"
#include "model/platform.h"
#include "process/files.h"
#include "support/suite.h"

using namespace shakedown;

// Every way out leads to the test's own folder, where "victim" lies beside "out".
class UnsafeArchiveTest : public QObject {
    Q_OBJECT

    using As = Packed::As;

    const TransferFolder m_folder;

    static Packed link(const QString& name, const QString& target) {
        return {name, target.toUtf8(), As::SymbolicLink};
    }

    static void row(const char* name, const QString& format, const QList<Packed>& entries) {
        QTest::addRow("%s, %s", name, qPrintable(format)) << packed(format, entries);
    }

private slots:
    void refusesWhatLeadsOutside_data() {
        QTest::addColumn<QByteArray>("archive");
        const QString victim = m_folder.path("victim");
        for (const char* format : {"zip", "7z", "tar.gz"}) {
            row("parent", format, {{"../victim", "x"}});
            row("parent further in", format, {{"a/../../victim", "x"}});
            row("folder", format, {{"../new", {}, As::Folder}});
            row("absolute", format, {{victim, "x"}});
            row("drive", format, {{"C:victim", "x"}});
            row("link", format, {link("a/b", "../../victim")});
            row("absolute link", format, {link("a", victim)});
            row("through a link", format, {link("a", ".."), {"a/victim", "x"}});
        }
        row("through a link inside", "tar", {{"b/c"}, link("a", "b"), {"a/d", "x"}});
        row("chain", "tar", {link("here", "."), link("up", "here/..")});
        row("chain, last first", "tar", {link("up", "a/b/root/.."), link("a/b/root", "../..")});
        row("link in a link", "tar", {link("a", "."), link("a/up", "..")});
        row("hard link", "tar", {{"a", "../victim", As::HardLink}, {"a", "x"}});
        row("absolute hard link", "tar", {{"a", victim.toUtf8(), As::HardLink}});
        row("hard link by a link", "tar", {link("up", ".."), {"a", "up/victim", As::HardLink}});
        row("link moved up", "tar", {link("a/b", "../victim"), {"c", "a/b", As::HardLink}});
        row("device", "tar", {{"a", {}, As::Device}});
        row("pipe", "tar", {{"a", {}, As::Pipe}});
        row("backslash", "zip", {{"a/..\\..\\victim", "x"}});
        row("NuGet", "zip", {{"%2E%2E%2Fvictim", "x"}, {"a.nuspec"}, {"[Content_Types].xml"}});
        row("NuGet null", "zip", {{"..%00/victim", "x"}, {"a.nuspec"}, {"[Content_Types].xml"}});
        if (onWindows) {
            row("backslash", "tar", {{"..\\victim", "x"}});
            row("padded parent", "zip", {{".. /victim", "x"}});
            row("stream", "zip", {{"file:stream", "x"}});
            row("device name", "zip", {{"a/Nul.txt", "x"}});
        }
    }

    void refusesWhatLeadsOutside() {
        QFETCH(QByteArray, archive);
        writeFile(m_folder.path("victim"), "untouched");
        QCOMPARE(m_folder.unpacked(archive).code, "unsafe-archive");
        QCOMPARE(readFile(m_folder.path("victim")), "untouched");
        QCOMPARE(entriesOf(m_folder.path(".")).size(), 3);
        QVERIFY(std::ranges::none_of(entriesOf(m_folder.path("out")), isLink));
    }

    void linksThatLoopOrDangleDoNoHarm() {
        const QByteArray archive = packed("tar", {link("a", "b"),
                                                  link("b", "a"),
                                                  link("c", "none"),
                                                  link("d/up", ".."),
                                                  link("d/here", "."),
                                                  {"d/e", "text"}});
        QCOMPARE(m_folder.unpacked(archive).evidence, QStringList());
        QCOMPARE(readFile(m_folder.path("out/d/e")), "text");
    }
};

SHAKEDOWN_SUITE(UnsafeArchiveTest)
#include "unsafe_archive_test.moc"
