#include "preferences.h"

#include "jobs/project.h"
#include "model/platform.h"
#include "process/files.h"

#include <QSettings>

namespace shakedown::preferences {
namespace {

QSettings file() {
    return {dataHome() + "/window.ini", QSettings::IniFormat};
}

QString choicesKey(const QString& location) {
    return "choices/" + digestOf(location.toUtf8());
}

} // namespace

Theme theme() {
    return fromName<Theme>(file().value("theme").toString().toStdString()).value_or(Theme::System);
}

void setTheme(Theme theme) {
    file().setValue("theme", nameOf(theme));
}

QStringList recentProjects() {
    return file().value("recent").toStringList();
}

void addRecentProject(const QString& location) {
    QStringList recent = QStringList(location) + recentProjects();
    recent.removeDuplicates();
    file().setValue("recent", recent.mid(0, 8));
}

std::optional<RunRequest> lastChoices(const QString& location) {
    QSettings saved = file();
    saved.beginGroup(choicesKey(location));
    if (!saved.contains("target")) {
        return std::nullopt;
    }
    const QString base = saved.value("base").toString();
    return RunRequest{.project = location,
                      .ref = saved.value("ref").toString(),
                      .base = base.isEmpty() ? std::nullopt : std::optional(base),
                      .mergeBase = saved.value("mergeBase").toBool(),
                      .target = saved.value("target").toString(),
                      .filter = saved.value("filter").toString(),
                      .jobs = saved.value("jobs").toInt(),
                      .timeout = saved.value("timeout").toDouble(),
                      .recipeFile = saved.value("recipeFile").toString(),
                      .label = saved.value("label").toString(),
                      .lastStatus =
                          fromName<Status>(saved.value("lastStatus").toString().toStdString()),
                      .exact = saved.value("exact").toBool(),
                      .repetition = {.times = saved.value("repeat", 1).toInt(),
                                     .untilFailure = saved.value("untilFailure").toBool(),
                                     .retries = saved.value("retries").toInt(),
                                     .shuffle = saved.value("shuffle").toBool(),
                                     .seed = saved.value("seed").toInt()},
                      .gpuJobs = std::max(saved.value("gpuJobs").toInt(), 1),
                      .budget = saved.value("budget").toDouble(),
                      .targets = saved.value("targets").toStringList(),
                      .mergeInto = saved.value("mergeInto").toString(),
                      .baseTarget = saved.value("baseTarget").toString(),
                      .benchmarks = saved.value("benchmarks").toBool(),
                      .measureBudget = saved.value("measureBudget").toDouble(),
                      .timeBuild = saved.value("timeBuild").toBool(),
                      .coverage = saved.value("coverage").toBool()};
}

void setLastChoices(const RunRequest& request) {
    QSettings saved = file();
    saved.beginGroup(choicesKey(request.project));
    saved.setValue("ref", request.ref);
    saved.setValue("base", request.base.value_or(QString()));
    saved.setValue("mergeBase", request.mergeBase);
    saved.setValue("target", request.target);
    saved.setValue("targets", request.targets);
    saved.setValue("filter", request.filter);
    saved.setValue("jobs", request.jobs);
    saved.setValue("timeout", request.timeout);
    saved.setValue("recipeFile", request.recipeFile);
    saved.setValue("label", request.label);
    saved.setValue("lastStatus", request.lastStatus ? nameOf(*request.lastStatus) : "");
    saved.setValue("exact", request.exact);
    saved.setValue("repeat", request.repetition.times);
    saved.setValue("untilFailure", request.repetition.untilFailure);
    saved.setValue("retries", request.repetition.retries);
    saved.setValue("shuffle", request.repetition.shuffle);
    saved.setValue("seed", request.repetition.seed);
    saved.setValue("gpuJobs", request.gpuJobs);
    saved.setValue("budget", request.budget);
    saved.setValue("mergeInto", request.mergeInto);
    saved.setValue("baseTarget", request.baseTarget);
    saved.setValue("benchmarks", request.benchmarks);
    saved.setValue("measureBudget", request.measureBudget);
    saved.setValue("timeBuild", request.timeBuild);
    saved.setValue("coverage", request.coverage);
}

QString lastChecklist(const QString& location) {
    return file().value(choicesKey(location) + "/checklist").toString();
}

void setLastChecklist(const QString& location, const QString& checklist) {
    file().setValue(choicesKey(location) + "/checklist", checklist);
}

QString person() {
    return file().value("person", qEnvironmentVariable(onWindows ? "USERNAME" : "USER")).toString();
}

void setPerson(const QString& name) {
    file().setValue("person", name);
}

QByteArray layout(const QString& name) {
    return file().value("layout/" + name).toByteArray();
}

void setLayout(const QString& name, const QByteArray& state) {
    file().setValue("layout/" + name, state);
}

} // namespace shakedown::preferences
