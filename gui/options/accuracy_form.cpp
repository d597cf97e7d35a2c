#include "options/accuracy_form.h"

#include "model/text.h"
#include "options/fields.h"
#include "options/form_table.h"
#include "options/recipe_tables.h"

#include <QLocale>
#include <QProcess>

namespace shakedown {
namespace {

enum Field { Name, Words, Output, Against, Reference, Absolute, Relative, Timeout };

/// With every digit, so that saving the form changes no tolerance.
QString toleranceText(double tolerance) {
    return QString::number(tolerance, 'g', QLocale::FloatingPointShortest);
}

Tolerance toleranceIn(const QStringList& cells) {
    if (cells[Absolute].contains('%')) {
        refuse(tr("“%1” is a share. Put it under Relative.").arg(cells[Absolute]));
    }
    return {numberIn(cells[Absolute], 0),
            numberIn(cells[Relative], 0) / (cells[Relative].contains('%') ? 100 : 1)};
}

} // namespace

AccuracyForm::AccuracyForm(const Recipe& recipe)
    : m_checks(new FormTable(tr("Accuracy checks"), "accuracyChecks",
                             {{tr("Name"), 84},
                              {tr("Command")},
                              {tr("Output"), 130},
                              {tr("Against"), 78, allNames<ReferenceKind>()},
                              {tr("Reference file"), 124},
                              {tr("Absolute"), 76},
                              {tr("Relative"), 74},
                              {tr("Limit, s"), 68}})) {
    for (const RecipeAccuracy& check : recipe.accuracy) {
        m_checks->addRow({check.name, commandText(check.command), check.output,
                          nameOf(check.against), check.reference,
                          toleranceText(check.tolerance.absolute),
                          toleranceText(check.tolerance.relative), numberText(check.timeout)});
    }
    setLayout(column({formPage(
        {m_checks,
         formHint(tr("Output is the .npy, CSV or JSON file that the command writes. Leave it empty "
                     "if the command prints its numbers. For several models, write "
                     "${build}/out/*.npy and reference/*.npy.")),
         formHint(tr("Against file, the reference file has the right numbers. Against base or cpu, "
                     "the same command gives them on the base revision or on the CPU.")),
         formHint(tr("A value passes if it is off by at most absolute + relative × |reference|, "
                     "such as 1e-5 and 0.1%. With neither, it must be equal.")),
         formHint(commandHint())})}));
}

void AccuracyForm::writeTo(Recipe& recipe) const {
    for (const QStringList& cells : m_checks->rows()) {
        recipe.accuracy.push_back({.name = cells[Name].trimmed(),
                                   .command = QProcess::splitCommand(cells[Words]),
                                   .output = typedPath(cells[Output]),
                                   .against = fromName<ReferenceKind>(cells[Against].toStdString())
                                                  .value_or(ReferenceKind::File),
                                   .reference = typedPath(cells[Reference]),
                                   .tolerance = toleranceIn(cells),
                                   .timeout = numberIn(cells[Timeout], 0)});
    }
}

} // namespace shakedown
