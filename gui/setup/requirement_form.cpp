#include "setup/requirement_form.h"

namespace shakedown {
namespace {

constexpr std::array listedInstallers{Installer::Apt, Installer::Pacman, Installer::Winget,
                                      Installer::Conda};

QList<FormColumn> requirementColumns() {
    const QList<QStringList> when = conditionChoices();
    QList<FormColumn> columns{
        {QObject::tr("Name or amount"), 140},
        {QObject::tr("Kind"), 110, allNames<NeedKind>()},
        {QObject::tr("Version"), 100},
        {QObject::tr("Optional"), 70, {QObject::tr("no"), QObject::tr("yes")}},
        {QObject::tr("System"), 90, when[0]},
        {QObject::tr("Processor"), 85, when[1]},
        {QObject::tr("API"), 80, when[2]},
        {QObject::tr("Build type"), 95, when[3]},
        {QObject::tr("Instructions"), 160}};
    for (const Installer installer : listedInstallers) {
        columns << FormColumn{QObject::tr("In %1").arg(nameOf(installer)), 110};
    }
    return columns;
}

} // namespace

RequirementTable::RequirementTable(const QString& title, const QList<Requirement>& requirements)
    : FormTable(title, "requirements", requirementColumns()) {
    for (const Requirement& need : requirements) {
        QStringList cells{need.name + numberText(need.gigabytes), nameOf(need.kind), need.version,
                          need.optional ? QObject::tr("yes") : QObject::tr("no")};
        cells << wordsOf(need.when) << need.instructions;
        for (const Installer installer : listedInstallers) {
            cells << need.packages.value(installer);
        }
        addRow(cells);
    }
}

QList<Requirement> RequirementTable::requirements() {
    enum { Name, Kind, Version, Optional, When, Instructions = When + 4, Packages };
    QList<Requirement> all;
    for (const QStringList& cells : rows()) {
        const NeedKind kind = *fromName<NeedKind>(cells[Kind].toStdString());
        const bool amount = kind == NeedKind::Disk || kind == NeedKind::Memory;
        Requirement need{.kind = kind,
                         .name = amount ? QString() : cells[Name].trimmed(),
                         .version = cells[Version].trimmed(),
                         .gigabytes = amount ? numberIn(cells[Name], 0) : 0,
                         .when = conditionFrom(cells.mid(When, 4)),
                         .optional = cells[Optional] == QObject::tr("yes"),
                         .instructions = cells[Instructions].trimmed()};
        for (qsizetype i = 0; i < std::ssize(listedInstallers); ++i) {
            if (const QString names = cells[Packages + i].simplified(); !names.isEmpty()) {
                need.packages.insert(listedInstallers.at(i), names);
            }
        }
        all << need;
    }
    return all;
}

RequirementForm::RequirementForm(const Project& project, QWidget* parent)
    : SetupForm(project, tr("Requirements"), parent),
      m_table(new RequirementTable(tr("Your own requirements"), project.settings().requirements)) {
    const auto namesOfKind = [](NeedKind kind) {
        return QString("%1: %2.").arg(nameOf(kind), knownNames(kind).join(", "));
    };
    setContent(column(
        {m_table,
         formHint(tr("A version is 0.26.1, or a range such as >=3.9, <3.13. A row replaces the "
                     "repository's of the same name.")),
         formHint(QStringList{namesOfKind(NeedKind::Compiler), namesOfKind(NeedKind::Sdk),
                              namesOfKind(NeedKind::Setting)}
                      .join('\n'))}));
    resize(1000, 460);
}

void RequirementForm::writeTo(Recipe& own) {
    own.requirements = m_table->requirements();
}

} // namespace shakedown
