#include "options/coverage_form.h"

#include "options/fields.h"
#include "options/form_table.h"
#include "options/recipe_tables.h"

#include <QFormLayout>
#include <QProcess>

namespace shakedown {
namespace {

FormTable* pathTable(const QString& title, const char* name, const QStringList& paths) {
    auto* table = new FormTable(title, name, {{QObject::tr("Path")}});
    for (const QString& path : paths) {
        table->addRow({path});
    }
    return table;
}

QStringList pathsIn(FormTable& table) {
    QStringList paths;
    for (const QStringList& cells : table.rows()) {
        paths << cells.first().trimmed();
    }
    return paths;
}

} // namespace

CoverageForm::CoverageForm(const Recipe& recipe)
    : m_minimum(new QLineEdit), m_command(new QLineEdit),
      m_reports(
          pathTable(tr("lcov or Cobertura reports"), "coverageReports", recipe.coverage.reports)),
      m_exclusions(
          pathTable(tr("Files to leave out"), "coverageExclusions", recipe.coverage.exclusions)) {
    const std::optional<double>& minimum = recipe.coverage.changedMinimum;
    auto* form = new QFormLayout;
    form->addRow(tr("Changed lines to cover, %"),
                 filled(m_minimum, "coverageMinimum",
                        minimum ? QString::number(*minimum * 100) : QString(),
                        tr("No minimum. With one, such as 80, a run that covers fewer fails")));
    form->addRow(tr("Coverage command"),
                 filled(m_command, "coverageCommand", commandText(recipe.coverage.command),
                        tr("None. For example: ${python} -m pytest --cov --cov-report=xml")));
    setLayout(column({formPage(
        {form, m_reports,
         formHint(
             tr("With no report named, Shakedown makes a second, instrumented build of C and "
                "C++ and reads it with gcovr or llvm-cov. Otherwise it reads these, as written "
                "by the command or the tests. ") +
             commandHint()),
         m_exclusions,
         formHint(tr("A file or folder from the repository's top, where * is any text: tests, or "
                     "*_generated.cpp."))})}));
}

void CoverageForm::writeTo(Recipe& recipe) const {
    RecipeCoverage& coverage = recipe.coverage;
    coverage = {.command = QProcess::splitCommand(m_command->text()),
                .reports = pathsIn(*m_reports),
                .exclusions = pathsIn(*m_exclusions)};
    if (!coverage.command.isEmpty() && coverage.reports.isEmpty()) {
        refuse(tr("Under Coverage, add the report that the command writes."));
    }
    if (const QString text = m_minimum->text().trimmed(); !text.isEmpty()) {
        const double percent = numberIn(text, 0);
        if (percent < 0 || percent > 100) {
            refuse(tr("Under Coverage, “%1” is not a percentage from 0 to 100.").arg(text));
        }
        coverage.changedMinimum = percent / 100;
    }
}

} // namespace shakedown
