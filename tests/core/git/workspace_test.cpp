#include "git/workspace.h"
#include "jobs/project.h"
#include "process/files.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

struct Workspace {
    explicit Workspace(const QString& location) : project(location) {}

    Checkout switchTo(const QString& ref) const {
        const Mirror mirror = project.mirror();
        mirror.update();
        return checkOut(mirror, mirror.resolve(ref).content(), path({}));
    }

    [[nodiscard]] QString path(const QString& file) const {
        return QDir::cleanPath(project.workspace(Side::Head) + "/" + file);
    }

    [[nodiscard]] QString text(const QString& file) const {
        return QFileInfo(path(file)).isFile() ? readFile(path(file)) : "(absent)";
    }

    Project project;
};

} // namespace

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void switchingRewritesOnlyChangedFiles() {
        const Scratch repository(Files{{"same", "s"}, {"changed", "1"}});
        repository.branch("next", {{"changed", "2"}});
        const Workspace workspace(repository.path());
        const QString first = workspace.switchTo("main").generation;
        QCOMPARE(workspace.switchTo("main").generation, first);
        const QDateTime written = QFileInfo(workspace.path("same")).lastModified();
        QVERIFY(workspace.switchTo("next").generation != first);
        QCOMPARE(workspace.text("changed"), "2");
        QCOMPARE(QFileInfo(workspace.path("same")).lastModified(), written);
    }

    void whatARunLeftAmongTheSourcesIsUndone() {
        const Scratch repository(Files{{"a", "1"}, {"b", "2"}, {".gitignore", "*.gen"}});
        const Workspace workspace(repository.path());
        const QString first = workspace.switchTo("main").generation;
        writeFile(workspace.path("a"), "9");
        removePath(workspace.path("b"));
        writeFile(workspace.path("deep/x.gen"), "ignored");
        QVERIFY(workspace.switchTo("main").generation != first);
        QCOMPARE(workspace.text("a") + workspace.text("b"), "12");
        QVERIFY(!QFile::exists(workspace.path("deep")));
    }

    void changedAttributesApplyToUnchangedFiles() {
        const Scratch repository(Files{{"a.txt", "x\n"}});
        repository.branch("crlf", {{".gitattributes", "*.txt eol=crlf\n"}});
        const Workspace workspace(repository.path());
        workspace.switchTo("main");
        workspace.switchTo("crlf");
        QCOMPARE(workspace.text("a.txt"), "x\r\n");
        workspace.switchTo("main");
        QCOMPARE(workspace.text("a.txt"), "x\n");
    }

    void lineEndsAndEncodingsAreThoseOfTheUsersCheckout() {
        const Scratch repository(Files{{"a.txt", "x\n"}});
        const Workspace workspace(repository.path());
        workspace.switchTo("main");
        repository.git("config core.autocrlf true");
        workspace.switchTo("main");
        QCOMPARE(workspace.text("a.txt"), "x\r\n");
        repository.git("config --unset core.autocrlf");
        repository.commit({{".gitattributes", "*.rc working-tree-encoding=UTF-16LE-BOM\n"}});
        const QByteArray committed = QByteArray::fromHex("fffe7800");
        writeFile(repository.path() + "/a.rc", committed);
        repository.commit({});
        workspace.switchTo("main");
        QCOMPARE(workspace.text("a.txt"), "x\n");
        QCOMPARE(readFile(workspace.path("a.rc")), committed);
        const QByteArray edited = QByteArray::fromHex("fffe79007a00");
        writeFile(repository.path() + "/a.rc", edited);
        workspace.switchTo({});
        QCOMPARE(readFile(workspace.path("a.rc")), edited);
    }

    void gitDescribeWorksInIt() {
        const Scratch repository(Files{{"a", "1"}});
        repository.git("tag --annotate --message=One v1.0");
        const Workspace workspace(repository.path());
        workspace.switchTo("main");
        QCOMPARE(outputOf(workspace.path({}), "git", {"describe", "--dirty"}), "v1.0");
    }

    void submodulesFollowTheCommit() {
        const Scratch inner(Files{{"v", "inner"}});
        const Scratch library(Files{{"v", "1"}});
        library.git("submodule add", {inner.path(), "inner"});
        library.commit({});
        const Scratch repository(Files{{"a", "1"}});
        repository.git("tag without");
        repository.git("submodule add", {library.path(), "lib"});
        repository.commit({});
        repository.git("tag one");
        library.commit({{"v", "2"}});
        repository.git("submodule update --remote");
        repository.commit({});

        // A plain clone has none of the submodules' commits, so they are fetched.
        const Scratch clone(repository, {});
        for (const QString& location : {repository.path(), clone.path()}) {
            const Workspace workspace(location);
            QVERIFY(workspace.switchTo("main").files.contains("lib/inner/v"));
            QCOMPARE(workspace.text("lib/v") + workspace.text("lib/inner/v"), "2inner");
            workspace.switchTo("one");
            QCOMPARE(workspace.text("lib/v"), "1");
            workspace.switchTo("without");
            QVERIFY(!QFile::exists(workspace.path("lib")));
            workspace.switchTo({});
            QCOMPARE(workspace.text("lib/v"), "2");
        }
        repository.write({{"lib/v", "uncommitted"}});
        const auto before = repository.state();
        const Workspace workspace(repository.path());
        workspace.switchTo({});
        QCOMPARE(workspace.text("lib/v"), "uncommitted");
        QCOMPARE(repository.state(), before);
    }

    void aSubmoduleThatCannotBeFetchedIsAnError() {
        const Scratch repository(
            Files{{".gitmodules", "[submodule \"lib\"]\npath = lib\nurl = ../gone\n"}});
        repository.git("update-index --add --cacheinfo 160000," + QString(40, '1') + ",lib");
        repository.git("commit --message=Link");
        QCOMPARE(errorCodeOf([&] { Workspace(repository.path()).switchTo("main"); }),
                 "missing-submodule");
    }

    void shallowAndPartialClonesWork_data() {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("shallow") << QStringList{"--depth=1", "--no-single-branch"};
        QTest::newRow("no blobs") << QStringList{"--filter=blob:none"};
        QTest::newRow("no trees") << QStringList{"--filter=tree:0"};
    }

    void shallowAndPartialClonesWork() {
        QFETCH(QStringList, options);
        const Scratch origin(Files{{"dir/a", "1"}});
        origin.commit({{"dir/a", "2"}});
        origin.branch("other", {{"dir/a", "3"}});
        const Scratch clone(origin, options);
        const auto before = clone.state();
        const Workspace workspace(clone.path());
        workspace.switchTo("other");
        QCOMPARE(workspace.text("dir/a"), "3");
        origin.commit({{"dir/a", "4"}});
        workspace.project.mirror().fetch();
        workspace.switchTo("origin/main");
        QCOMPARE(workspace.text("dir/a"), "4");
        QVERIFY(workspace.project.mirror().revisions().size() > 3);
        QCOMPARE(clone.state(), before);
    }

    void lfsFilesHaveTheirContentOrTheNeedIsNamed() {
        const Scratch repository;
        repository.git("lfs install --local");
        repository.git("lfs track *.bin");
        repository.commit({{"weights.bin", "the real content"}});
        const auto before = repository.state();
        for (const QString& location : {repository.path(), repository.url()}) {
            const Workspace workspace(location);
            {
                const ScopedVariable noGit("PATH", "/nowhere");
                QCOMPARE(errorCodeOf([&] { workspace.switchTo("main"); }), "missing-tool");
            }
            workspace.switchTo("main");
            QCOMPARE(workspace.text("weights.bin"), "the real content");
            if (location == repository.path()) {
                QCOMPARE(repository.state(), before);
            }
        }
    }

    void aPathMayChangeBetweenFolderAndFile() {
        const Scratch repository(Files{{"s/v", "inside"}});
        repository.branch("file", {{"s", "a file"}});
        const Workspace workspace(repository.path());
        workspace.switchTo("main");
        workspace.switchTo("file");
        QCOMPARE(workspace.text("s"), "a file");
        workspace.switchTo("main");
        QCOMPARE(workspace.text("s/v"), "inside");
    }
};

SHAKEDOWN_SUITE(WorkspaceTest)
#include "workspace_test.moc"
