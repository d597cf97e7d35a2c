#include "support/checklists.h"

#include "jobs/checklist/bundles.h"
#include "jobs/checklist/decisions.h"
#include "jobs/checklist/rounds.h"
#include "jobs/checklist/standing.h"
#include "process/files.h"

namespace shakedown {

Json shellCheck(const QString& name, const QString& script) {
    return {{"name", name}, {"command", {"sh", "-c", script}}};
}

Json manualCheck(const QString& name) {
    return {{"name", name}, {"manual", "Look at it."}};
}

Json namedEntry(const QString& name, Variables fields) {
    fields.insert("build_name", name);
    return fields;
}

Files withChecklist(const std::vector<Json>& entries, const std::vector<Json>& checks, Files files,
                    const Json& more) {
    Json checklist{{"format", 1}, {"name", "Release"}, {"matrix", entries}, {"checks", checks}};
    checklist.update(more);
    files["checklist.json"] = jsonText(checklist);
    return files;
}

QString checklistIn(const Scratch& repository) {
    return repository.path() + "/checklist.json";
}

QString runRound(const Scratch& repository, const QString& channel) {
    QString id = qa::startRound({.file = checklistIn(repository), .channel = channel}, {}).id;
    rerunOpenCells(id);
    return id;
}

void rerunOpenCells(const QString& round) {
    qa::runHere(round, qa::openWork(qa::recordedStanding(round).round), {}, {});
}

QString wordsOf(const QString& round) {
    QStringList lines;
    for (const qa::GridLine& line : qa::recordedStanding(round).grid.lines) {
        QStringList cells;
        for (const qa::GridCell& one : line.cells) {
            cells << wordFor(one);
        }
        lines << cells.join(' ');
    }
    return lines.join(", ");
}

QString detailsOf(const QString& round) {
    QStringList all;
    for (const qa::CellResult& result : qa::recordedStanding(round).round.results) {
        all << result.detail;
    }
    return all.join('\n');
}

qa::GridCell cellAt(const QString& round, qsizetype line, qsizetype check) {
    return qa::recordedStanding(round).grid.lines.value(line).cells.value(check);
}

void signAs(const QString& person, const QString& round) {
    qa::signOff(round, qa::recordedStanding(round).grid.evidence, person, {}, {});
}

Captured commandLine(const QStringList& arguments) {
    return capture({companionProgram("shakedown-cli"), arguments}, {}, 300);
}

QString OtherMachine::bundleOf(const Scratch& repository, const QString& channel) {
    const QString id = runRound(repository, channel);
    QString file = repository.path() + "/../" + id + ".shakedown";
    qa::exportBundle(id, file, {});
    return file;
}

ProgramShim::ProgramShim(const QString& program, const QString& script) {
    const QString head =
        QString("#!/bin/sh\nREAL='%1'\nHERE='%2'\n").arg(findProgram(program), m_folder.path());
    writeFile(file(program), (head + script + "\n").toUtf8());
    QFile::setPermissions(file(program), QFile::ReadOwner | QFile::ExeOwner);
}

} // namespace shakedown
