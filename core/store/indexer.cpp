#include "store/indexer.h"

#include "model/text.h"
#include "store/database.h"

#include <QCryptographicHash>

namespace shakedown {
namespace {

QString linesOf(const QMap<QString, QString>& values) {
    QString lines;
    for (const auto& [name, value] : values.asKeyValueRange()) {
        lines += name + '=' + value + '\n';
    }
    return lines;
}

} // namespace

QString filedTarget(const QString& id, const QString& machine) {
    return machine.isEmpty() ? id : id + '@' + machine;
}

void Indexer::add(Database& database, const Event& event) {
    std::visit([this, &database](const auto& value) { this->index(database, value); }, event);
}

void Indexer::finish(Database& database, const RunFinished& end, const QString& sentence) const {
    database.run("UPDATE runs SET verdict = ?, sentence = ?, seconds = ? WHERE number = ?",
                 {nameOf(end.verdict), sentence, end.seconds, m_run});
}

void Indexer::index(Database& /*database*/, const RunStarted& event) {
    const RunRequest& request = event.request;
    m_setup = {{"defines", linesOf(request.defines)},
               {"environment", linesOf(request.environment)},
               {"recipe", request.recipeFile},
               {"timeout", QString::number(request.timeout)},
               {"coverage", request.coverage ? "on" : "off"}};
    if (!request.machine.isEmpty()) {
        m_setup.insert("machine", request.machine);
    }
}

void Indexer::index(Database& database, const Fact& fact) {
    if (fact.name == buildTypeFact) {
        database.run("UPDATE runs SET build_type = ? WHERE number = ?", {fact.value, m_run});
    }
    if (QStringList{buildTypeFact, variablesFact, "Defines", "Preset", "Test preset", "Toolchain",
                    "Target", pythonFact, ciJobFact}
            .contains(fact.name)) {
        addToSetup(database, fact.name, fact.value);
    }
    // With none, a run has the setup of those that were stored without this fact.
    if (fact.name == libraryFoldersFact && !fact.value.isEmpty()) {
        addToSetup(database, fact.name, fact.value);
    }
}

void Indexer::index(Database& database, const Target& target) {
    database.run(
        "UPDATE runs SET target = ?, hardware = ?, driver = ? WHERE number = ?",
        {filedTarget(target.id, m_setup.value("machine")), titleOf(target), target.driver, m_run});
    addToSetup(database, "device", QStringList{target.id, target.device, target.driver}.join('|'));
}

void Indexer::index(Database& database, const RevisionResolved& event) {
    const Revision& revision = event.revision;
    if (event.side == Side::Base) {
        database.run("UPDATE runs SET base = ? WHERE number = ?", {revision.name, m_run});
        return;
    }
    database.run(R"(UPDATE runs SET revision = ?, commit_id = ?, subject = ?, content = ?,
                    commit_time = ?, merged_into = ? WHERE number = ?)",
                 {revision.name, revision.commit, revision.subject, revision.content(),
                  revision.time.isValid() ? revision.time.toMSecsSinceEpoch() : QVariant(),
                  revision.merge ? revision.merge->into : QString(), m_run});
}

void Indexer::index(Database& database, const TestResult& test) {
    database.run("REPLACE INTO outcomes VALUES (?, ifnull(?, ''), ifnull(?, ''), ?, ?, ?)",
                 {m_run, test.id.entry, test.id.name, nameOf(test.status), test.seconds,
                  test.reason == Reason::Flaky});
}

void Indexer::index(Database& database, const CasesWithdrawn& event) {
    database.run("DELETE FROM outcomes WHERE run = ? AND entry = ?", {m_run, event.entry});
}

void Indexer::index(Database& database, const Benchmark& benchmark) {
    database.run("REPLACE INTO measurements VALUES (?, ?, ?, ?, ?, ?)",
                 {benchmark.name, m_run, benchmark.unit,
                  benchmark.head ? QVariant(*benchmark.head) : QVariant(),
                  benchmark.advisory ? QString() : nameOf(benchmark.better), benchmark.threshold});
}

void Indexer::index(Database& database, const RunResumed& /*event*/) {
    database.run("UPDATE runs SET verdict = 'running', sentence = NULL WHERE number = ?", {m_run});
}

void Indexer::index(Database& database, const DependencyUse& use) {
    addToSetup(database, "dependency " + use.name, dotted({use.choice, use.identity, use.root}));
}

void Indexer::addToSetup(Database& database, const QString& name, const QString& value) {
    if (m_setup.isEmpty()) {
        return;
    }
    m_setup.insert(name, value);
    const QByteArray digest =
        QCryptographicHash::hash(linesOf(m_setup).toUtf8(), QCryptographicHash::Sha1).toHex();
    database.run("UPDATE runs SET setup = ? WHERE number = ?", {QString(digest), m_run});
}

} // namespace shakedown
