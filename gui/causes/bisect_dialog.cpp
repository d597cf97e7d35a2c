#include "causes/bisect_dialog.h"

#include "git/lookups.h"
#include "jobs/triage.h"
#include "model/text.h"
#include "options/fields.h"
#include "run/repeat_requests.h"

#include <QFormLayout>

namespace shakedown {
namespace {

/// Where the run saw all to be well, or else its base. Empty if that would be its own revision.
QString likelyGoodEnd(const Run& run, const BisectGoal& goal, const Mirror& mirror) {
    const TestFinding* finding = run.findingOf({goal.entry, goal.name});
    if (finding != nullptr && !finding->goodCommit.isEmpty()) {
        return finding->goodCommit;
    }
    const std::optional<Revision> usual = usualBaseOf(run, mirror);
    const Revision base = run.base.value_or(usual.value_or(Revision()));
    if (base.commit == run.head.value_or(Revision()).content()) {
        return {};
    }
    return usual && usual->commit == base.commit ? usual->ref : base.commit;
}

/// The project's branches and tags, and the commits that lead up to the run's.
std::vector<Revision> revisionsBefore(const Run& run, const Mirror& mirror) {
    constexpr int mostCommits = 200;
    std::vector<Revision> revisions = mirror.revisions();
    std::erase_if(revisions, [](const Revision& one) { return one.kind == RevisionKind::Commit; });
    std::optional<Revision> commit =
        findRevision(mirror, run.head.value_or(Revision()).content() + "^");
    for (int count = 0; commit && count < mostCommits; ++count) {
        revisions.push_back(*commit);
        commit = findRevision(mirror, commit->commit + "^");
    }
    return revisions;
}

QString badEndText(const Revision& head) {
    const QString name = clipped(head.name, 40) + " ";
    return head.merge ? name + tr("%1 merged into %2")
                                   .arg(head.merge->head.left(7), clipped(head.merge->into, 40))
                      : name + head.shortCommit();
}

} // namespace

BisectDialog::BisectDialog(const Project& project, const Run& run, const BisectGoal& goal,
                           QWidget* parent)
    : QDialog(parent), m_request(bisectRequestFor(run, goal)) {
    setWindowTitle(tr("Bisect"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(480);
    const Revision head = run.head.value_or(Revision());
    m_good->setAccessibleName(tr("Good revision"));
    m_good->setAutoDefault(false);
    m_good->setNoChoiceName(tr("Choose…"));
    auto* form = new QFormLayout;
    form->addRow(tr("Bad"), newLabel(badEndText(head)));
    form->addRow(tr("Good"), m_good);
    form->addRow(tr("Tries"), filled(m_tries, "bisectTries", {},
                                     tr("Automatic: more for a test that fails rarely")));
    form->setRowVisible(m_tries, goal.kind == BisectGoal::Kind::Test);
    QPushButton* start = newButton(tr("Bisect"), "startBisect", "primary");
    QPushButton* cancel = newButton(tr("Cancel"), "cancelBisect");
    start->setDefault(true);
    setLayout(
        column({newParagraph(tr("Find the first commit where %1").arg(symptomOf(goal)), "strong"),
                formHint(tr("Both ends are checked first. It happens in Shakedown's workspace, and "
                            "can be cancelled and resumed.")),
                form, m_problem, row({Stretch(), cancel, start})},
               {16, 16, 16, 16}, 10));
    resize(minimumWidth(), heightForWidth(minimumWidth()));
    connect(start, &QPushButton::clicked, this, &BisectDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    start->setEnabled(false);
    m_loading.start(
        [project, run, goal](const std::stop_token& stop, auto&&) {
            const Mirror mirror = project.mirror(stop);
            return std::pair(revisionsBefore(run, mirror), likelyGoodEnd(run, goal, mirror));
        },
        [this, start](const std::pair<std::vector<Revision>, QString>& found) {
            m_good->setRevisions(found.first);
            m_good->setRef(m_good->ref().isEmpty() ? found.second : m_good->ref());
            start->setEnabled(true);
        },
        [this](const Diagnosis& why) { m_problem->say(why); });
}

void BisectDialog::accept() {
    try {
        if (m_good->ref().isEmpty()) {
            refuse(tr("Choose a revision at which all was well."));
        }
        m_request.repetition.times = countIn(m_tries, mostAttempts, 1);
        m_request.bisect->good = m_good->ref();
        QDialog::accept();
    } catch (const Error& error) {
        m_problem->say(error.diagnosis());
    }
}

} // namespace shakedown
