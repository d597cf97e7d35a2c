#include "options/signature_form.h"

#include "model/run_request.h"
#include "options/fields.h"
#include "options/form_table.h"
#include "options/recipe_tables.h"

namespace shakedown {

SignatureForm::SignatureForm(const Recipe& recipe) {
    const QStringList answers{tr("no"), tr("yes")};
    m_signatures = new FormTable(tr("Known failures"), "signatures",
                                 {{tr("Code"), 100},
                                  {tr("Pattern"), 190},
                                  {tr("Summary"), 190},
                                  {tr("Remedy"), 150},
                                  {tr("Advice"), 66, answers},
                                  {tr("Button"), 110},
                                  {tr("Defines"), 110},
                                  {tr("Variables"), 110},
                                  {tr("Jobs"), 50},
                                  {tr("Target"), 80},
                                  {tr("Title"), 110},
                                  {tr("After"), 100},
                                  {tr("Unless"), 100},
                                  {tr("Outlives case"), 100, answers}});
    for (const Signature& one : recipe.signatures) {
        const Fix& fix = one.fix;
        m_signatures->addRow({one.code, one.pattern, one.summary, one.remedy,
                              answers[one.advice ? 1 : 0], fix.title, pairsText(fix.defines),
                              pairsText(fix.environment), countText(fix.jobs), fix.target,
                              one.title, one.after, one.unless, answers[one.outlivesCase ? 1 : 0]});
    }
    setLayout(
        column({formPage({m_signatures,
                          formHint(tr("A failure with a line that matches the pattern, a regular "
                                      "expression, is grouped under its summary. "
                                      "A group such as (?<host>\\S+) fills {host} in the texts.")),
                          formHint(tr("Only code, pattern and summary are needed. A button runs "
                                      "again with its defines and variables, "
                                      "as NAME=VALUE, its jobs and its target."))})}));
}

void SignatureForm::writeTo(Recipe& recipe) const {
    enum {
        Code,
        Pattern,
        Summary,
        Remedy,
        Advice,
        Button,
        Defines,
        Environment,
        Jobs,
        OnTarget,
        Title,
        After,
        Unless,
        Outlives
    };
    for (const QStringList& cells : m_signatures->rows()) {
        const Fix fix{.title = cells[Button].trimmed(),
                      .defines = variablesIn(cells[Defines]),
                      .environment = variablesIn(cells[Environment]),
                      .jobs = static_cast<int>(
                          std::clamp<double>(numberIn(cells[Jobs], 0), -1, mostJobs + 1)),
                      .target = cells[OnTarget].trimmed()};
        if (fix.title.isEmpty() && fix != Fix()) {
            refuse(tr("Give the button of “%1” its text.").arg(cells[Code]));
        }
        recipe.signatures.push_back({cells[Code].trimmed(), cells[Pattern], cells[After],
                                     cells[Unless], cells[Title], cells[Summary], cells[Remedy],
                                     cells[Advice] == tr("yes"), cells[Outlives] == tr("yes"),
                                     fix});
    }
}

} // namespace shakedown
